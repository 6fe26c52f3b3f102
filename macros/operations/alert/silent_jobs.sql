{#
    A job is silent once it has recorded nothing for `hours`. Runs by hand have no job id, and are not expected to
    recur while jobs do. So their state stands for all runs. A silence ends only with a newer run.
#}
{% macro _silence_states(history, moment, before, hours) %}
    {% if not hours %}
        {{ return([]) }}
    {% endif %}

    {% set jobs = hindsight._last_runs(history, moment, hours) if history.latest else [{'recorded_at': none}] %}
    {% set any_job = [{'recorded_at': jobs[-1].recorded_at, 'is_excused': jobs[-1].job_id}] if jobs else [] %}
    {% set states = [] %}
    {% for job in jobs | selectattr('job_id') | list + any_job %}
        {% set unique_id = 'job.' ~ hindsight._project() ~ '.' ~ (job.job_id or '') %}
        {% set time = hindsight._time_text(job.recorded_at) or '' %}
        {% set is_silent = time < hindsight._hours_before(moment.time, hours) and not job.is_excused %}
        {% if is_silent or time > (hindsight._time_text(before.get(unique_id, {}).get('recorded_at')) or '') %}
            {% do states.append({
                'unique_id': unique_id,
                'resource_type': 'job',
                'name': hindsight._job_name(job.job_id),
                'job_id': job.get('job_id'),
                'status': 'success',
                'recorded_at': job.recorded_at,
                'concern': 'silent' if is_silent else none,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}


{#
    Each job's last run, oldest first: those of the 30 days before a silence, or else the last that ran at all.
    In a latest-only environment, only the memory still knows of the other jobs.
    Imported runs do not count, because other tools name jobs in other ways.
#}
{% macro _last_runs(history, moment, hours) %}
    {% set month_before = hindsight._hours_before(moment.time, 30 * 24 + hours) %}
    {% set since = [month_before, hindsight._time_text(history.latest.recorded_at)] | min %}
    {% set is_run = hindsight._is_invocation_row() ~ ' and ' ~ hindsight._recorded_since(since) %}
    {% set sql %}
        select job_id, max(recorded_at) as recorded_at
        from (
            select job_id, recorded_at from {{ hindsight._environment_rows(history, is_run) }}
            where imported_from is null and {{ moment.known or 'true' }}
            {%- if moment.memory.copies %}
            union all
            select job_id, recorded_at from ({{ moment.memory.copies }}) as copies
            where channel is null and recorded_at >= {{ hindsight._time_literal(since) }}
            {%- endif %}
        ) as runs
        group by job_id
        order by 2
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}
