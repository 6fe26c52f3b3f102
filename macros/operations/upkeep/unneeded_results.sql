{#
    A query for the results in `rows` (one environment's) that can go without changing a figure that the marts then
    show. Each node keeps all its results from some run on, so what is left of its story has no gaps.
    Each step reads only the one before, for the warehouses that expand a CTE at each use.
#}
{% macro _unneeded_results(rows, cutoff) %}
{%- set graph_runs = hindsight._text_literals(hindsight._runs_with_needed_graphs(rows, cutoff)) or "''" -%}
{%- set flaky = hindsight._flaky_rule() -%}
{%- set usual = hindsight._usual_value_rule() -%}
{%- set this_node = 'partition by unique_id' -%}
{{ hindsight._results_for_pruning(rows, cutoff) }},

judged as (

    select
        *,
        is_recent or (holds_graph and invocation_id in ({{ graph_runs }})) as is_held,
        is_run and not is_test and not is_broken and recency > 1 and execution_seconds is not null
            and workload = first_value(workload) over ({{ this_node }} order by recency rows unbounded preceding)
            as is_comparable,
        is_measured and is_run and (is_test or not is_broken) as is_learned_from

    from results

),

counted as (

    select
        *,
        count(case when is_comparable then 1 end)
            over ({{ this_node }} order by recency rows unbounded preceding) as comparable_runs,
        max(case when is_learned_from then executed_second end) over ({{ this_node }}) - executed_second as learned_ago,
        count(case when is_test and is_recent_change then 1 end) over ({{ this_node }}) as recent_changes,
        count(case when is_recent_warning then 1 end) over ({{ this_node }}) as recent_warnings,
        min(case when is_held then ran_at end) over ({{ this_node }}) as first_held_at,
        count(case when is_held or makes_node_stay then 1 end) over ({{ this_node }}) > 0 as is_node_kept

    from judged

),

dated as (

    select
        *,
        dense_rank() over ({{ this_node }}, is_learned_from order by {{ hindsight._nearest_days('learned_ago') }}) - 1
            as learned_days_ago

    from counted

),

-- The node's oldest run that a figure reads.
needs as (

    select
        *,
        max(case
            when is_run and (
                recency = 1
                or ran_at >= first_held_at
                or (is_comparable and comparable_runs <= {{ hindsight._usual_duration_window() }})
                or (is_learned_from and learned_days_ago <= {{ usual.run_days }})
                or (is_learned_from and learned_ago < {{ usual.days + 1 }} * 86400)
                or ((recent_changes >= {{ flaky.changes }} or recent_warnings > 0) and recency <= {{ flaky.runs }})
            ) then recency
        end) over ({{ this_node }}) as needed_recency

    from dated

),

-- An incident that this run is part of, or ends, stays whole, with the good run before it.
starts as (

    select
        *,
        min(case
            when not is_run or is_broken then null
            when recency > needed_recency then recency
            when recency = needed_recency and not coalesce(was_broken, false) then recency
        end) over ({{ this_node }}) as start_recency

    from needs

),

kept_runs as (

    select *, is_held or (is_node_kept and is_run and recency <= coalesce(start_recency, recency)) as is_kept
    from starts

),

-- Skips and partial runs stay if they are among the runs that do.
kept as (

    select *, min(case when is_kept then ran_at end) over ({{ this_node }}) as first_kept_at
    from kept_runs

)

select invocation_id || unique_id as result_key, executed_at
from kept
where not is_kept and (is_run or first_kept_at is null or ran_at < first_kept_at)
{%- endmacro %}


{# The ids of the runs whose graphs say which of the nodes that stay are active. #}
{% macro _runs_with_needed_graphs(rows, cutoff) %}
    {% set sql %}
        {{ hindsight._results_for_pruning(rows, cutoff) }}
        select distinct latest_invocation_id, job_invocation_id from results where makes_node_stay
    {% endset %}
    {% set ids = [] %}
    {% for pair in hindsight._query(hindsight._warehouse('large_query')(sql)) %}
        {% do ids.extend([pair.latest_invocation_id, pair.job_invocation_id]) %}
    {% endfor %}
    {{ return(ids | select | unique | list) }}
{% endmacro %}


{# The start of a query, up to the CTE `results`. A node stays in the marts if it is recent, or broken and active. #}
{% macro _results_for_pruning(rows, cutoff) %}
{#- Whole days, so that no day's rate changes; and never those of the 30-day figures. -#}
{%- set last_needed = [cutoff, hindsight._hours_before(hindsight._clock(), 30 * 24)] | min -%}
{%- set boundary = hindsight._time_literal(last_needed[:10] ~ ' 00:00:00') -%}
with

described as (

    select
        unique_id,
        invocation_id,
        executed_at,
        execution_seconds,
        recency,
        was_broken,
        {{ hindsight._warehouse_time() }} as ran_at,
        {{ hindsight._is_recent_change() }} as is_recent_change,
        status = 'warn' and recency <= {{ hindsight._flaky_rule().runs }} as is_recent_warning,
        recorded_at >= {{ boundary }} as is_recent,
        {{ hindsight._is_invocation_row() }} as holds_graph,
        {{ hindsight._is_test() }} as is_test,
        {{ hindsight._is_broken() }} as is_broken,
        {{ hindsight._is_counted_run() }} as is_run,
        {{ hindsight._workload() }} as workload,
        {{ hindsight._warehouse('epoch_seconds')('executed_at') }} as executed_second,
        coalesce(is_monitor, false) or ({{ hindsight._reports_size() }} and rows_affected is not null) as is_measured

    from ({{ hindsight._numbered_results(rows, 'true') }}) as numbered_results

),

results as (

    select
        described.*,
        states.latest_invocation_id,
        states.job_invocation_id,
        is_recent or (is_run and recency = 1 and is_broken and states.is_active) as makes_node_stay

    from described
    inner join ({{ hindsight._active_nodes(rows) }}) as states on described.unique_id = states.unique_id

)
{%- endmacro %}
