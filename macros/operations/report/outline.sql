{#
    A query for the nodes of which the period's rows do not tell everything. It reads narrow columns of the whole
    history, and sorts none of it. For each such node:

    `is_active`        As in the marts.
    `needs_older_runs` Whether its figures rest on runs from before `month_before`.
    `is_only_compared` Whether it ran in the period before, and has a row on the page only if it is a broken test.
    `inferred_on`      For an ephemeral model: the last day on which it failed to compile.
    `last_run_on`      The day of its latest run, if that is before the period.
    `good_on`          For a node that has been broken since its last good run before the period: that run's day.
    `opened_on`        The day on which that node then broke, if that is before the period too.
#}
{% macro _outline_sql(history, start, earlier_start, month_before) %}
    {% set rows = hindsight._environment_rows(history) %}
    {% set is_good_run = 'is_evaluated and not is_broken' %}
    with
    results as (
        select
            unique_id, execution_seconds,
            {#- An inferred result is no run. Without its times, it counts in none of the figures below. #}
            case when is_inferred is null then history.executed_at end as executed_at,
            case when is_inferred is null then {{ hindsight._warehouse_time('history.executed_at') }} end as ran_at,
            case when is_inferred then history.executed_at end as inferred_at,
            {{ hindsight._workload() }} as workload,
            {{ hindsight._is_test() }} as is_test,
            {{ hindsight._is_failed_run() }} as is_job,
            {{ hindsight._is_evaluated() }} as is_evaluated,
            {{ hindsight._is_broken() }} as is_broken
        from {{ rows }}
        where not is_partial_data
    ),
    workloads as (
        select
            unique_id,
            is_test,
            is_job,
            min(executed_at) as first_at,
            max(executed_at) as last_at,
            max(inferred_at) as inferred_at,
            max(case when is_evaluated then executed_at end) as last_evaluated_at,
            max(case when is_evaluated then ran_at end) as latest_ran_at,
            max(case when is_broken then ran_at end) as broken_ran_at,
            max(case when {{ is_good_run }} and executed_at < {{ start }} then ran_at end) as good_ran_at,
            count(case
                when executed_at < {{ month_before }} then null
                when is_test and is_evaluated then 1
                when {{ is_good_run }} then execution_seconds
            end) as usable_runs,
            max(max(case when is_evaluated then ran_at end)) over (partition by unique_id) as node_ran_at
        from results
        group by unique_id, is_test, is_job, workload
    ),
    nodes as (
        select
            unique_id,
            is_test,
            is_job,
            min(first_at) as first_at,
            {% for column in ['last_at', 'inferred_at', 'last_evaluated_at', 'latest_ran_at', 'good_ran_at'] -%}
            max({{ column }}) as {{ column }},
            {% endfor -%}
            max(broken_ran_at) = max(latest_ran_at) as is_broken,
            max(broken_ran_at) >= coalesce(max(good_ran_at), max(broken_ran_at)) as has_broken,
            min(case when latest_ran_at = node_ran_at then usable_runs end) as usable_runs
        from workloads
        group by unique_id, is_test, is_job
    ),
    judged as (
        select
            nodes.*,
            active.is_active,
            last_at >= {{ start }} or is_job or (active.is_active and (not is_test or is_broken)) as is_shown,
            case
                when is_test then {{ hindsight._flaky_rule().runs }}
                else {{ hindsight._usual_duration_window() + 1 }}
            end as needed_runs
        from nodes
        inner join ({{ hindsight._active_nodes(rows, hindsight._graph_rows(history, rows)) }}) as active
            on nodes.unique_id = active.unique_id
    ),
    earlier as (
        select unique_id, executed_at, {{ hindsight._warehouse_time() }} as ran_at
        from {{ rows }}
        where executed_at < {{ start }} and {{ hindsight._is_counted_run() }}
    ),
    {#- The days of the runs that the page describes. From its last good run on, all of a node's runs are broken. #}
    dated as (
        select
            judged.unique_id, is_active, is_shown, is_test, has_broken, usable_runs < needed_runs as lacks_runs,
            first_at, last_at, last_evaluated_at, inferred_at,
            max(case when ran_at = latest_ran_at then executed_at end) as last_run_at,
            max(case when ran_at = good_ran_at then executed_at end) as good_at,
            min(case when good_ran_at is null or ran_at > good_ran_at then executed_at end) as opened_at
        from judged
        left join earlier on judged.unique_id = earlier.unique_id and ran_at >= coalesce(good_ran_at, ran_at)
        group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
    ),
    outline as (
        select
            unique_id,
            is_active,
            last_at >= {{ month_before }} or last_evaluated_at is null or last_evaluated_at < last_at
                as is_recent_or_skipped,
            is_shown and first_at < {{ month_before }}
                and (lacks_runs or (has_broken and coalesce(good_at, first_at) < {{ month_before }}))
                as needs_older_runs,
            last_at < {{ start }} and last_evaluated_at >= {{ earlier_start }} and (is_test or not is_active)
                as is_only_compared,
            cast(case when is_active then inferred_at end as date) as inferred_on,
            cast(case when is_shown or last_evaluated_at >= {{ earlier_start }} then last_run_at end as date)
                as last_run_on,
            cast(case when is_shown and has_broken then good_at end as date) as good_on,
            cast(case when is_shown then opened_at end as date) as opened_on
        from dated
    )
    select *
    from outline
    where (is_recent_or_skipped and not is_active)
        or needs_older_runs
        or coalesce(inferred_on, last_run_on, good_on, opened_on) is not null
{% endmacro %}
