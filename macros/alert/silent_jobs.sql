{# Each job's `last_recorded_at` before `until`, for the jobs that have run after `since`, oldest first. #}
{% macro _last_runs(history, since, until) %}
    {% set sql %}
        select job_id, max(recorded_at) as last_recorded_at
        from {{ history.table }}
        where {{ hindsight._in_environment(history.environment) }}
            and {{ hindsight._is_invocation_row() }}
            and {{ hindsight._recorded_since(since) }}
            and recorded_at < {{ hindsight._time_literal(until) }}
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
{% macro _expected_jobs(history, hours, now) %}
    {% set since = hindsight._hours_before(now, 30 * 24 + hours) %}
    {{ return(hindsight._last_runs(history, [since, hindsight._time_text(history.latest.recorded_at)] | min, now)) }}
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
        {% do rows.update({row.job_id: dict(row, last_told=row.told)}) %}
    {% endfor %}
    {% if not request.silence_hours %}
        {{ return(rows.values() | list) }}
    {% endif %}

    {% set now = hindsight._clock() %}
    {% set jobs = hindsight._expected_jobs(history, request.silence_hours, now) %}
    {% set silent = hindsight._silent_among(jobs, now, request.silence_hours) %}
    {% for job in jobs %}
        {% set row = rows.get(job.job_id, {}) %}
        {% set has_run_since = row and job.last_recorded_at > hindsight._time_text(row.recorded_at) %}
        {% if job in silent and not row.get('told') %}
            {% do rows.update({job.job_id: hindsight._silence_row(job, row, 'silent')}) %}
        {% elif job not in silent and row.get('told') and has_run_since %}
            {% do rows.update({job.job_id: hindsight._silence_row(job, row, 'recovered')}) %}
        {% endif %}
    {% endfor %}
    {{ return(rows.values() | list) }}
{% endmacro %}


{% macro _silence_row(job, remembered, change) %}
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
        'last_told': remembered.get('told'),
        'told': 'silent' if change == 'silent' else none,
        'is_different': true,
    }) }}
{% endmacro %}
