{# The report's tests and models. Each list is worst first, and counts its full length in `total`. See period.sql. #}

{% macro _tests_sql(period) %}
    {% set described_by = [
        'name', 'resource_type', 'model_name', 'source_name', 'tested_unique_id', 'monitor_name', 'owner', 'tags',
        'tested_tags', 'status', 'age_seconds', 'muted_until', 'mute_reason',
    ] %}
    with
    runs as (
        select *, {{ hindsight._run_position('unique_id, is_evaluated') }}
        from {{ period.runs }}
        where {{ hindsight._is_test() }}
    ),
    figures as (
        select
            unique_id,
            {% for column in described_by -%}
            {{ hindsight._as_last_evaluated(column) }} as {{ column }},
            {% endfor -%}
            {{ hindsight._broken_since() }} as failing_since,
            count(case when {{ hindsight._is_recent_change() }} then 1 end) >= {{ hindsight._flaky_rule().changes }}
                as is_flaky,
            max(executed_at) as last_at,
            count(case when is_broken and executed_at >= {{ period.start }} then 1 end) as recent_failures,
            {{ period.is_active }} as is_active
        from runs
        where run_count - run_number < {{ hindsight._flaky_rule().runs }} or {{ hindsight._changes_state() }}
        group by unique_id
    ),
    tests as (select *, case when is_active then failing_since end as broken_since from figures)
    select
        {{ hindsight._node_key('tests.unique_id') }} as id,
        {{ hindsight._naming_columns() }},
        case when monitor_name like '%anomalies' then monitor_name end as monitor,
        owner, tags, tested_tags, broken_since, is_flaky, is_active,
        is_active and status = 'warn' as is_warning,
        case when status = 'warn' then age_seconds end as warning_age_seconds,
        {{ hindsight._mute_columns('tests') }},
        count(*) over () as total,
        count(broken_since) over () as total_broken
    from tests
    where last_at >= {{ period.start }} or broken_since is not null
    order by case when broken_since is null then 1 else 0 end, is_active desc, is_warning desc, is_flaky desc,
        recent_failures desc, tests.name, id
    limit 10000
{% endmacro %}


{% macro _models_sql(period) %}
    {% set described_by = [
        'model_name', 'resource_type', 'materialization', 'relation_name', 'owner', 'tags', 'muted_until',
        'mute_reason',
    ] %}
    with
    ordered_runs as (
        select
            *,
            {{ hindsight._run_position('unique_id, is_evaluated') }},
            {{ hindsight._last_workload('unique_id, is_evaluated') }} as last_workload
        from {{ period.runs }}
        where {{ hindsight._is_model() }}
    ),
    runs as (select *, case when is_evaluated then run_count - run_number + 1 end as recency from ordered_runs),
    figures as (
        select
            unique_id,
            {% for column in described_by -%}
            {{ hindsight._as_last_evaluated(column) }} as {{ column }},
            {% endfor -%}
            max(case when recency = 1 then execution_seconds end) as last_seconds,
            count(recency) > 0 as has_run,
            {{ hindsight._broken_since() }} as broken_at,
            max(executed_at) as last_at,
            count(case when is_broken and executed_at >= {{ period.start }} then 1 end) as recent_failures,
            {{ period.is_active }} as is_active
        from runs
        group by unique_id
    ),
    models as (select *, case when is_active then broken_at end as failing_since from figures),
    typical as ({{ hindsight._typical_durations('runs', 'unique_id') }}),
    coverage as (
        select tested_unique_id, {{ dbt.listagg('tested_column', "','") }} as tested_columns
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
        materialization, relation_name, owner, tags, is_active, has_run,
        failing_since as broken_since,
        last_seconds, typical_seconds,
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
    left join ({{ hindsight._table_sizes(period.rows_with_past) }}) as sizes on models.unique_id = sizes.unique_id
    where is_active or last_at >= {{ period.start }}
    order by case when failing_since is null then 1 else 0 end, is_active desc, recent_failures desc,
        is_slower_than_usual desc, is_tested, model_name
    limit 5000
{% endmacro %}


{# What the filters need to know of the nodes that only count in the comparison with the period before. #}
{% macro _only_compared_sql(period) %}
    select
        unique_id,
        {{ hindsight._naming_columns() }},
        owner, tags, tested_tags,
        {{ hindsight._is_test() }} as is_test
    from (
        select
            unique_id, name, resource_type, model_name, source_name, tested_unique_id, owner, tags, tested_tags,
            row_number() over (partition by unique_id order by {{ hindsight._run_order('desc') }}) as recency
        from {{ period.described_rows }}
        where executed_at < {{ period.start }} and {{ hindsight._is_counted_run() }}
            and ({{ hindsight._is_test() }} or {{ hindsight._is_model() }})
            and {{ hindsight._is_among(period.only_compared) }}
    ) as runs
    where recency = 1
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
