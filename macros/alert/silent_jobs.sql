{#
    The jobs that have recorded nothing for `hours`. A window tells of each silence once, when it passes
    that length. Without one, a job is told of for 30 days, or for ever if no job at all has run since.
#}
{% macro _silent_jobs(history, hours, window) %}
    {% if not history.latest %}
        {{ return([] if window else [{'job_id': none, 'last_recorded_at': none}]) }}
    {% endif %}

    {% set until = window.until if window else hindsight._clock() %}
    {% set since = window.since if window else hindsight._hours_before(until, 30 * 24) %}
    {% set sql %}
        select job_id, last_recorded_at from (
            select job_id, max(recorded_at) as last_recorded_at, max(max(recorded_at)) over () as newest
            from {{ history.table }}
            where {{ hindsight._in_environment(history.environment) }}
                and {{ hindsight._is_invocation_row() }}
                and recorded_at < {{ hindsight._time_literal(until) }}
            group by job_id
        ) as jobs
        where last_recorded_at < {{ hindsight._time_literal(hindsight._hours_before(until, hours)) }}
            and (
                last_recorded_at >= {{ hindsight._time_literal(hindsight._hours_before(since, hours)) }}
                {% if not window %}or last_recorded_at = newest{% endif %}
            )
            -- Runs by hand have no job id, and are not expected to recur while jobs do.
            and (job_id is not null or last_recorded_at = newest)
        order by last_recorded_at
    {% endset %}

    {% set jobs = [] %}
    {% for row in hindsight._query(sql) %}
        {% do jobs.append({'job_id': row.job_id, 'last_recorded_at': hindsight._iso_text(row.last_recorded_at)}) %}
    {% endfor %}
    {{ return(jobs) }}
{% endmacro %}
