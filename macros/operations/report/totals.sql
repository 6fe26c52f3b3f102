{# Each day's totals, which also count the nodes that the page leaves out. The period before has negative days. #}
{% macro _trend_sql(period) %}
    {% set is_test = hindsight._is_test() %}
    {% set is_model = hindsight._is_model() %}
    select days.*, count(*) over () as total, rhythm.*
    from (
        {% for rows in [period.rows, period.rows_before] %}
            {{ 'union all' if not loop.first }}
            select
                {{ period.day_number }} as day_number,
                is_day_pruned is not null as is_pruned,
                count(case when {{ is_test }} and {{ hindsight._outcome() }} = 'pass' then 1 end) as passed,
                count(case when {{ is_test }} and {{ hindsight._is_evaluated() }} then 1 end) as evaluated,
                count(case when {{ is_test }} and not {{ hindsight._is_evaluated() }} then 1 end) as skipped,
                count(case when {{ is_model }} and {{ hindsight._is_evaluated() }} then 1 end) as builds,
                count(case when {{ is_model }} and {{ hindsight._is_broken() }} then 1 end) as failed_builds
            from {{ rows }}
            where not is_partial_data and is_inferred is null
            group by 1, 2
        {% endfor %}
    ) as days
    cross join ({{ hindsight._rhythm_sql(period.history) }}) as rhythm
{% endmacro %}


{#
    The newest run that recorded results, and the longest pause that is usual: the third longest of the month before.
    So a job may rest at weekends, and one or two outages do not become the norm. In a job's first days, that
    pause would be one between the commands of a single night, so there is none yet.
#}
{% macro _rhythm_sql(history) %}
    {% set datediff = hindsight._functions().datediff %}
    {% set is_recent = hindsight._recorded_since(hindsight._hours_before(history.latest.recorded_at, 30 * 24)) %}
    {% set days_needed = 4 %}
    select
        max(recorded_at) as newest_at,
        case
            when sum(pause_seconds) >= {{ days_needed }} * 86400
                and count(distinct cast(recorded_at as date)) >= {{ days_needed }}
                then max(case when place = 3 then pause_seconds end)
        end as usual_pause_seconds
    from (
        select *, row_number() over (order by coalesce(pause_seconds, 0) desc) as place
        from (
            select recorded_at, {{ datediff('previous_at', 'recorded_at', 'second') }} as pause_seconds
            from (
                select recorded_at, lag(recorded_at) over (order by recorded_at) as previous_at
                from {{ hindsight._environment_rows(history, is_recent) }}
                where {{ hindsight._is_invocation_row() }} and not {{ hindsight._is_failed_run() }}
                    and not is_partial_data
            ) as runs
        ) as pauses
    ) as ranked
{% endmacro %}
