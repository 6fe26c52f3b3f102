{#
    A query for the source's results in the chosen environments, with the facts of their runs and a `verdict`:
    new, stored, or unreadable. A result can be there twice, if the source has it twice.
    An imported run of which prune has left only some results `is_thinned`, and is new again.
#}
{% macro _judged_results(plan) %}
    {% set rows = hindsight._stored_rows(plan.history) %}
    {% set statuses = ['pass', 'success', 'warn', 'skipped', 'no-op', 'reused'] + hindsight._broken_statuses() %}
    select
        runs.*,
        {%- for name in hindsight._source_result_columns() if name != 'invocation_id' %}
        results.{{ name }},
        {%- endfor %}
        stored_runs.is_thinned,
        case
            when runs.invocation_id is null or runs.recorded_at is null or results.node_key is null then 'unreadable'
            when coalesce(results.status, '') not in ({{ hindsight._text_literals(statuses) }}) then 'unreadable'
            when not stored_runs.is_thinned or others.stored_key is not null then 'stored'
            else 'new'
        end as verdict
    from ({{ plan.origin.results | join('\nunion all\n') }}) as results
    inner join (
        select
            *,
            {{ hindsight._environment_of_target(plan.targets) }} as environment,
            {{ hindsight._warehouse('epoch_seconds')('recorded_at') }} as recorded_second
        from ({{ hindsight._source_invocations(plan.origin) }}) as invocations
    ) as runs on coalesce(results.invocation_id, '') = coalesce(runs.invocation_id, '')
    left join (
        select
            invocation_id as stored_id,
            count(*) = count(case when {{ hindsight._is_left_by_prune(plan) }} then 1 end) as is_thinned
        from {{ rows }}
        group by invocation_id
    ) as stored_runs on runs.invocation_id = stored_runs.stored_id
    left join ({{ hindsight._results_of_other_tools(plan.origin, rows) }}) as others
        on {{ hindsight._is_same_result(plan.origin) }}
    where runs.environment is not null
{% endmacro %}


{% macro _is_left_by_prune(plan) -%}
    is_day_pruned and imported_from = {{ hindsight._text_literal(plan.origin.name) }}
{%- endmacro %}


{% macro _stored_rows(history) %}
    {% set table = history.table if history.catalog_entry.columns else '(select 1 as one) as nothing' %}
    {% set condition = hindsight._in_project() if history.catalog_entry.columns else 'false' %}
    {{ return(hindsight._history_rows(table, history.catalog_entry, condition)) }}
{% endmacro %}


{#
    store_test_results stores no invocation id. Its result is the same as another tool's, for the same test, if it was
    written after that run began, and within this many seconds of its end.
#}
{% macro _same_run_seconds() %}
    {{ return(600) }}
{% endmacro %}


{# Each stored result is listed in three time slots, so that the join is on equal values. #}
{% macro _results_of_other_tools(origin, rows) %}
    {% set is_old_macro = "coalesce(imported_from, '') = 'store_test_results'" %}
    select distinct
        environment as stored_environment,
        {{ origin.test_key }} as stored_key,
        started_at as stored_start,
        {{ hindsight._warehouse('epoch_seconds')('recorded_at') }} as stored_second,
        floor({{ hindsight._warehouse('epoch_seconds')('recorded_at') }} / {{ hindsight._same_run_seconds() }})
            + step as time_slot
    from {{ rows }}
    cross join (select -1 as step union all select 0 as step union all select 1 as step) as steps
    where resource_type = 'test' and {{ 'not' if origin.name == 'store_test_results' }} ({{ is_old_macro }})
{% endmacro %}


{% macro _is_same_result(origin) %}
    {% set is_old_macro = origin.name == 'store_test_results' %}
    runs.environment = others.stored_environment
        and results.test_key = others.stored_key
        and floor(runs.recorded_second / {{ hindsight._same_run_seconds() }}) = others.time_slot
        and abs(runs.recorded_second - others.stored_second) <= {{ hindsight._same_run_seconds() }}
        and runs.started_at {{ '>=' if is_old_macro else '<=' }} others.stored_start
{% endmacro %}


{#
    What there is to import, with a row for each node and environment: `new`, `stored` and `unreadable`. `matches` has
    the nodes of the first two, by node key.
#}
{% macro _survey_source(plan) %}
    {% set sql %}
        select
            verdict,
            environment,
            node_key,
            count(distinct invocation_id) as results,
            count(*) as source_rows,
            count(case when is_thinned then 1 end) as thinned_rows,
            min(recorded_at) as first_at,
            max(recorded_at) as last_at,
            max(case when not is_partial_data then started_at end) as last_started_at
        from ({{ hindsight._judged_results(plan) }}) as judged
        group by verdict, environment, node_key
    {% endset %}
    {% set rows = hindsight._query(hindsight._warehouse('large_query')(sql)) if plan.targets.environments else [] %}

    {% set keys = rows | rejectattr('verdict', 'equalto', 'unreadable') | map(attribute='node_key') %}
    {% set describe = plan.origin.describe %}
    {% set matches = describe(keys | unique(case_sensitive=true) | list) %}
    {% set wanted = rows | selectattr('node_key', 'in', matches) | list %}
    {{ return({
        'new': wanted | selectattr('verdict', 'equalto', 'new') | list,
        'stored': wanted | selectattr('verdict', 'equalto', 'stored') | list,
        'unreadable': rows | selectattr('verdict', 'equalto', 'unreadable') | list,
        'matches': matches,
    }) }}
{% endmacro %}


{% macro _surveyed_environments(rows) %}
    {{ return(rows | map(attribute='environment') | unique(case_sensitive=true) | sort) }}
{% endmacro %}
