{#
    Each job's `last_recorded_at` before `until`, for the jobs that have run after `since`, oldest first.
    In a latest-only environment, only the `memory` still knows of the other jobs.
    Imported runs do not count, because other tools name jobs in other ways.
#}
{% macro _last_runs(history, since, until, memory={}) %}
    {% set is_run = hindsight._is_invocation_row() ~ ' and ' ~ hindsight._recorded_since(since) %}
    {% set sql %}
        select job_id, max(recorded_at) as last_recorded_at
        from (
            select job_id, recorded_at from {{ hindsight._environment_rows(history, is_run) }}
            where imported_from is null
            {%- if memory.exists %}
            union all
            select job_id, recorded_at from ({{ memory.copies }}) as copies
            where channel is null and recorded_at >= {{ hindsight._time_literal(since) }}
            {%- endif %}
        ) as runs
        where recorded_at < {{ hindsight._time_literal(until) }}
        group by job_id
        order by 2
    {% endset %}
    {% set jobs = [] %}
    {% for row in hindsight._query(sql) %}
        {% do jobs.append({'job_id': row.job_id, 'last_recorded_at': hindsight._time_text(row.last_recorded_at)}) %}
    {% endfor %}
    {{ return(jobs) }}
{% endmacro %}


{# Runs by hand have no job id, and are not expected to recur while jobs do. #}
{% macro _silent_among(jobs, until, hours) %}
    {% set silent = [] %}
    {% for job in jobs %}
        {% if job.last_recorded_at < hindsight._hours_before(until, hours) and (job.job_id or loop.last) %}
            {% do silent.append(job) %}
        {% endif %}
    {% endfor %}
    {{ return(silent) }}
{% endmacro %}


{# The jobs of the 30 days before a silence, or else the last that ran at all. #}
{% macro _expected_jobs(history, hours, now, memory={}) %}
    {% set month_before = hindsight._hours_before(now, 30 * 24 + hours) %}
    {% set since = [month_before, hindsight._time_text(history.latest.recorded_at)] | min %}
    {{ return(hindsight._last_runs(history, since, now, memory)) }}
{% endmacro %}


{# Without a memory. A window tells of each silence once, when it passes `hours`. A run's news tells of all. #}
{% macro _silent_jobs(history, hours, window) %}
    {% if not history.latest %}
        {{ return([]) }}
    {% endif %}

    {% set until = window.until if window else hindsight._clock() %}
    {% if window %}
        {% set jobs = hindsight._last_runs(history, hindsight._hours_before(window.since, hours), until) %}
    {% else %}
        {% set jobs = hindsight._expected_jobs(history, hours, until) %}
    {% endif %}

    {% set silent = [] %}
    {% for job in hindsight._silent_among(jobs, until, hours) %}
        {% do silent.append(dict(job, last_recorded_at=hindsight._iso_text(job.last_recorded_at))) %}
    {% endfor %}
    {{ return(silent) }}
{% endmacro %}


{# With a memory: a row for each job that is or was silent, judged like a node's. #}
{% macro _review_silences(history, memory, request) %}
    {% set rows = {} %}
    {% for row in (hindsight._query(memory.rows ~ " and resource_type = 'job'") if memory.version else []) %}
        {% do rows.update({row.job_id: row}) %}
    {% endfor %}
    {% if not request.silence_hours %}
        {{ return(rows.values() | list) }}
    {% endif %}

    {% set now = hindsight._clock() %}
    {% set jobs = hindsight._expected_jobs(history, request.silence_hours, now, memory) if history.latest else [] %}
    {% set never_ran = {'job_id': none, 'last_recorded_at': none} %}
    {% set silent = hindsight._silent_among(jobs, now, request.silence_hours) if history.latest else [never_ran] %}
    {% for job in silent if not rows.get(job.job_id, {}).get('told') %}
        {% do rows.update({job.job_id: hindsight._silence_row(job, 'silent')}) %}
    {% endfor %}

    {# Any job's run ends a silence that has no job id. #}
    {% for job in jobs + ([dict(jobs[-1], job_id=none)] if jobs else []) %}
        {% set row = rows.get(job.job_id, {}) %}
        {% set silent_since = hindsight._time_text(row.get('recorded_at')) or '' %}
        {% if row.get('told') and job.last_recorded_at > silent_since and job not in silent %}
            {% do rows.update({job.job_id: hindsight._silence_row(job, 'recovered')}) %}
        {% endif %}
    {% endfor %}
    {{ return(rows.values() | list) }}
{% endmacro %}


{% macro _silence_row(job, change) %}
    {{ return({
        'unique_id': 'job.' ~ hindsight._project() ~ '.' ~ (job.job_id or ''),
        'resource_type': 'job',
        'name': hindsight._job_name(job.job_id),
        'job_id': job.job_id,
        'status': 'success',
        'recorded_at': job.last_recorded_at,
        'owner': none,
        'message': none,
        'next_step': none,
        'run_id': none,
        'run_url': none,
        'resolution': 'passed',
        'change': change,
        'told': 'silent' if change == 'silent' else none,
        'is_different': true,
    }) }}
{% endmacro %}
