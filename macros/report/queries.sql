{# The report's queries. Each list is worst first, and counts its full length in `total`. See period.sql. #}

{% macro _recent_test_runs(period) -%}
    (select *, {{ hindsight._outcome() }} as outcome from {{ period.rows }}) as test_runs
    where {{ hindsight._is_test() }} and not is_partial_data
{%- endmacro %}


{% macro _outcome_severity() -%}
    case outcome when 'error' then 4 when 'fail' then 3 when 'warn' then 2 when 'pass' then 1 else 0 end
{%- endmacro %}


{% macro _tests_sql(period) %}
    {% set text = hindsight._column_types().text %}
    {# A cell is its day, the letter of its worst outcome and, for several runs, "evaluated.passed;". #}
    {% set cell %}
        cast(day_number as {{ text }})
        || substr('spwfe', worst + 1, 1)
        || case when evaluated > 1 then cast(evaluated as {{ text }}) else '' end
        || case when evaluated > 1 and worst > 1 then '.' || cast(passed as {{ text }}) else '' end
        || case when evaluated > 1 then ';' else '' end
    {% endset %}
    with
    cells as (
        select
            unique_id,
            {{ period.day_number }} as day_number,
            max({{ hindsight._outcome_severity() }}) as worst,
            count(case when outcome != 'skipped' then 1 end) as evaluated,
            count(case when outcome = 'pass' then 1 end) as passed
        from {{ hindsight._recent_test_runs(period) }}
        group by 1, 2
    ),
    grid as (
        select
            unique_id,
            {{ dbt.listagg(cell, "''") }} as cells,
            {{ hindsight._share('sum(passed)', 'sum(evaluated)') }} as rate
        from cells
        group by unique_id
    ),
    runs as (
        select *, {{ hindsight._run_position('unique_id, is_evaluated') }}
        from {{ period.runs }}
        where {{ hindsight._is_test() }}
    ),
    figures as (
        select
            unique_id,
            {% for column in ['name', 'model_name', 'source_name', 'owner', 'tags'] -%}
            {{ hindsight._as_last_evaluated(column) }} as {{ column }},
            {% endfor -%}
            {{ hindsight._broken_since() }} as failing_since,
            count(case when {{ hindsight._is_recent_change() }} then 1 end) >= {{ hindsight._flaky_rule().changes }}
                as is_flaky,
            {{ period.is_active }} as is_active
        from runs
        group by unique_id
    ),
    tests as (select *, case when is_active then failing_since end as broken_since from figures)
    select
        {{ hindsight._node_key('tests.unique_id') }} as id,
        substr(name, 1, 200) as name,
        coalesce(model_name, source_name) as model,
        owner, tags, rate, cells, broken_since, is_flaky, is_active,
        count(*) over () as total,
        count(broken_since) over () as total_broken,
        count(case when is_flaky and is_active then 1 end) over () as total_flaky
    from tests
    left join grid on tests.unique_id = grid.unique_id
    where cells is not null or broken_since is not null
    order by case when broken_since is null then 1 else 0 end, is_active desc, is_flaky desc, coalesce(rate, 1),
        tests.name, id
    limit 10000
{% endmacro %}


{# The message behind each cell that is no pass. #}
{% macro _messages_sql(period) %}
    select id, day_number, message, status, count(*) over () as total
    from (
        select
            {{ hindsight._node_key('unique_id') }} as id,
            {{ period.day_number }} as day_number,
            substr(coalesce(message, 'Blocked by ' || blocked_by), 1, 500) as message,
            status,
            {{ hindsight._outcome_severity() }} as severity,
            row_number() over (
                partition by unique_id, {{ period.day_number }}
                order by {{ hindsight._outcome_severity() }} desc, executed_at desc
            ) as place
        from {{ hindsight._recent_test_runs(period) }}
            and outcome != 'pass'
            and (message is not null or blocked_by is not null)
    ) as runs
    where place = 1
    order by case when severity = 0 then 1 else 0 end, day_number desc, id
    limit 15000
{% endmacro %}


{% macro _trend_sql(period) %}
    select
        {{ period.day_number }} as day_number,
        count(case when outcome = 'pass' then 1 end) as passed,
        count(case when outcome != 'skipped' then 1 end) as evaluated
    from {{ hindsight._recent_test_runs(period) }} and is_day_pruned is null
    group by 1
{% endmacro %}


{% macro _incidents_sql(period) %}
    with
    runs as (
        select
            *,
            {{ hindsight._run_position('unique_id') }},
            {{ hindsight._present_owner('unique_id') }} as present_owner,
            {{ hindsight._resolution_of_run('unique_id') }} as resolution,
            lag(checksum) over (partition by unique_id order by {{ hindsight._run_order() }}) as previous_checksum
        from {{ period.runs }}
        where {{ hindsight._is_test() }} and is_evaluated
    ),
    changes as (select *, {{ hindsight._next_change('unique_id') }} from runs where {{ hindsight._changes_state() }}),
    incidents as (
        select
            unique_id, name, model_name, source_name,
            case when next_change_at is null then present_owner else owner end as owner,
            executed_at as opened_at,
            next_change_at as resolved_at,
            runs_until_change as broken_runs,
            {{ hindsight._seconds_to_resolve('changes') }} as seconds_to_resolve,
            checksum != previous_checksum as model_code_changed
        from changes
        where is_broken
            and (next_change_at >= {{ period.start }} or (next_change_at is null and {{ period.is_active }}))
    )
    select
        {{ hindsight._node_key('unique_id') }} as id,
        substr(name, 1, 200) as name,
        coalesce(model_name, source_name) as model,
        owner, opened_at, resolved_at, broken_runs, seconds_to_resolve, model_code_changed,
        count(*) over () as total,
        count(seconds_to_resolve) over () as total_resolved,
        avg(seconds_to_resolve) over () as total_mean_seconds
    from incidents
    order by case when resolved_at is null then 0 else 1 end, opened_at desc, id
    limit 1000
{% endmacro %}


{% macro _models_sql(period) %}
    with
    ordered_runs as (
        select
            *,
            {{ hindsight._run_position('unique_id') }},
            {{ hindsight._last_workload('unique_id') }} as last_workload
        from {{ period.runs }}
        where {{ hindsight._is_model() }} and is_evaluated and {{ period.is_active }}
    ),
    runs as (select *, run_count - run_number + 1 as recency from ordered_runs),
    models as (
        select
            unique_id,
            {% for column in ['model_name', 'resource_type', 'owner', 'tags'] -%}
            max(case when recency = 1 then {{ column }} end) as {{ column }},
            {% endfor -%}
            max(case when recency = 1 then execution_seconds end) as last_seconds,
            {{ hindsight._broken_since() }} as failing_since
        from runs
        group by unique_id
    ),
    typical as ({{ hindsight._typical_durations('runs', 'unique_id') }}),
    coverage as (
        select distinct tested_unique_id
        from {{ hindsight._environment_rows(period.history, hindsight._is_coverage()) }}
    )
    select
        {{ hindsight._node_key('models.unique_id') }} as id,
        model_name as name,
        model_name as model,
        resource_type, owner, tags,
        failing_since as broken_since,
        last_seconds, typical_seconds,
        {{ hindsight._is_slower_than_usual('models', 'typical') }} as is_slower_than_usual,
        tested_unique_id is not null as is_tested,
        count(*) over () as total,
        count(failing_since) over () as total_broken
    from models
    left join typical on models.unique_id = typical.unique_id
    left join coverage on models.unique_id = coverage.tested_unique_id
    order by case when failing_since is null then 1 else 0 end, is_slower_than_usual desc, is_tested, model_name
    limit 5000
{% endmacro %}


{# The latest failure of each node that is broken or failed in the period, and all that the type guard stopped in it. #}
{% macro _causes_sql(period) %}
    select
        id, executed_at, category, next_step, place = 1 as is_latest, message,
        case when category in ('test_failure', 'unit_test_failure') then 'fail' else 'error' end as status,
        count(*) over () as total
    from (
        select
            {{ hindsight._node_key('unique_id') }} as id,
            executed_at,
            category,
            substr(message, 1, 1000) as message,
            substr(next_step, 1, 1000) as next_step,
            row_number() over (partition by unique_id order by executed_at desc, invocation_id desc) as place
        from {{ period.described_rows }}
        where category is not null and not is_partial_data
    ) as causes
    where place = 1 or (category = 'type_drift' and executed_at >= {{ period.start }})
    order by executed_at desc, id
    limit 5000
{% endmacro %}
