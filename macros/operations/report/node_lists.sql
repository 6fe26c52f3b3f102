{# The report's tests and models. Each list is worst first, and counts its full length in `total`. See period.sql. #}

{% macro _tests_sql(period) %}
    {% set latest = [
        'name', 'resource_type', 'model_name', 'source_name', 'tested_unique_id', 'is_monitor', 'generic_name', 'owner',
        'tags', 'tested_tags', 'status', 'age_seconds', 'muted_until', 'mute_reason',
    ] %}
    with tests as ({{ hindsight._report_states(period, hindsight._is_test(), latest) }})
    select
        {{ hindsight._node_key('tests.unique_id') }} as id,
        {{ hindsight._naming_columns() }},
        case when is_monitor then generic_name end as monitor,
        case when is_monitor then tests.unique_id end as monitor_id,
        owner, tags, tested_tags, failing_since as broken_since, is_flaky, recent_warnings, is_active,
        is_active and status = 'warn' as is_warning,
        case when status = 'warn' then age_seconds end as warning_age_seconds,
        {{ hindsight._mute_columns('tests') }},
        count(*) over () as total,
        count(failing_since) over () as total_broken
    from tests
    where last_at >= {{ period.start }} or failing_since is not null
    order by case when failing_since is null then 1 else 0 end, is_active desc, is_warning desc, is_flaky desc,
        recent_failures desc, tests.name, id
    limit 10000
{% endmacro %}


{% macro _models_sql(period) %}
    {% set latest = [
        'model_name', 'resource_type', 'materialization', 'relation_name', 'owner', 'tags', 'muted_until',
        'mute_reason', 'status', 'execution_seconds',
    ] %}
    with
    models as ({{ hindsight._report_states(period, hindsight._is_model(), latest) }}),
    typical as ({{ hindsight._typical_durations(period.runs) }}),
    coverage as (
        select tested_unique_id, {{ hindsight._functions().listagg('tested_column', "','") }} as tested_columns
        from (
            select distinct tested_unique_id, lower(column_name) as tested_column
            from {{ hindsight._environment_rows(period.history, hindsight._is_coverage()) }}
        ) as recent_tests
        group by tested_unique_id
    )
    select
        {{ hindsight._node_key('models.unique_id') }} as id,
        model_name as name,
        resource_type as kind,
        materialization, relation_name, owner, tags, is_active,
        {{ hindsight._is_evaluated() }} as has_run,
        failing_since as broken_since,
        case when {{ hindsight._is_evaluated() }} then execution_seconds end as last_seconds,
        typical_seconds,
        {{ hindsight._is_slower_than_usual('models', 'typical') }} as is_slower_than_usual,
        last_rows, typical_rows,
        coalesce(has_unusual_rows, false) as has_unusual_rows,
        tested_unique_id is not null as is_tested,
        tested_columns,
        {{ hindsight._mute_columns('models') }},
        count(*) over () as total,
        count(failing_since) over () as total_broken
    from models
    left join typical on models.unique_id = typical.unique_id
    left join coverage on models.unique_id = coverage.tested_unique_id
    left join ({{ hindsight._table_sizes(period.runs) }}) as sizes on models.unique_id = sizes.unique_id
    where is_active or last_at >= {{ period.start }}
    order by case when failing_since is null then 1 else 0 end, is_active desc, recent_failures desc,
        is_slower_than_usual desc, is_tested, model_name
    limit 5000
{% endmacro %}


{# The nodes' states, with `failing_since` for those that are active. Skips before the period do not count. #}
{% macro _report_states(period, is_of_kind, latest) %}
    {% set in_period = 'executed_at >= ' ~ period.start %}
    {% set counts = '(' ~ in_period ~ ' or ' ~ hindsight._is_evaluated() ~ ')' %}
    {% set condition = is_of_kind ~ ' and is_inferred is null and ' ~ counts %}
    {% set figures = {
        'last_at': 'max(executed_at)',
        'recent_failures': hindsight._count_where(in_period ~ ' and ' ~ hindsight._is_broken()),
        'is_active': period.is_active,
    } %}
    select *, case when is_active then broken_since end as failing_since
    from ({{ hindsight._node_states(period.runs, condition, latest, figures) }}) as states
{% endmacro %}


{# What the filters need to know of the nodes that only count in the comparison with the period before. #}
{% macro _only_compared_sql(period) %}
    {% set condition %}
        executed_at < {{ period.start }} and {{ hindsight._is_counted_run() }}
        and ({{ hindsight._is_test() }} or {{ hindsight._is_model() }})
        and {{ hindsight._is_among(period.only_compared) }}
    {% endset %}
    {% set latest = [
        'name', 'resource_type', 'model_name', 'source_name', 'tested_unique_id', 'owner', 'tags', 'tested_tags',
    ] %}
    select unique_id, {{ hindsight._naming_columns() }}, owner, tags, tested_tags, {{ hindsight._is_test() }} as is_test
    from ({{ hindsight._node_states(period.described_rows, condition, latest) }}) as states
{% endmacro %}


{% macro _naming_columns() -%}
    name,
    nullif(resource_type, 'test') as kind,
    coalesce(model_name, source_name) as model,
    case when model_name is null and source_name is not null then 'source' end as subject_kind,
    {{ hindsight._node_key('tested_unique_id') }} as subject_id
{%- endmacro %}


{% macro _mute_columns(alias) -%}
    {{ hindsight._while_muted(alias, 'muted_until') }} as muted_until,
    {{ hindsight._while_muted(alias, 'mute_reason') }} as mute_reason
{%- endmacro %}
