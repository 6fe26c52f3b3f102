{# The report's lists of what went wrong. Each is worst or newest first, and counts its full length in `total`. #}

{#
    The message behind each day that is no pass, and that of each node's latest warning, which need not be its day's
    worst result. A node's days that share a message are one row.
#}
{% macro _messages_sql(period) %}
    {% set day = 'case when is_worst then ' ~ hindsight._number_as_text('day_number') ~ ' end' %}
    select
        {{ hindsight._node_key('unique_id') }} as id,
        {{ dbt.listagg(day, "','") }} as days,
        max(case when is_last_warning then 1 else 0 end) as has_last_warning,
        message,
        status,
        count(*) over () as total
    from (
        select
            unique_id,
            {{ period.day_number }} as day_number,
            substr(coalesce(message, 'Blocked by ' || blocked_by), 1, {{ hindsight._message_limits().day + 1 }})
                as message,
            status,
            executed_at >= {{ period.start }} and row_number() over (
                partition by unique_id, {{ period.day_number }}
                order by {{ hindsight._outcome_severity() }} desc, executed_at desc
            ) = 1 as is_worst,
            status = 'warn' and row_number() over (
                partition by unique_id, status order by {{ hindsight._run_order('desc') }}
            ) = 1 as is_last_warning
        from {{ period.described_rows }}
        where {{ hindsight._outcome() }} != 'pass' and not is_partial_data and not {{ hindsight._is_failed_run() }}
    ) as runs
    where (is_worst or is_last_warning) and message is not null
    group by unique_id, message, status
    order by case when status = 'skipped' then 1 else 0 end, max(day_number) desc, id
    limit 15000
{% endmacro %}


{# The incidents of tests and models: one row for each node and owner. report/incidents.js reads `packed`. #}
{% macro _incidents_sql(period) %}
    {% set fields = [] %}
    {% for column in ['opened', 'resolved', 'broken_runs', 'seconds_to_resolve', 'code_changed'] %}
        {% do fields.append('coalesce(' ~ hindsight._number_as_text(column) ~ ", '')") %}
    {% endfor %}
    {% set integer = hindsight._column_types().integer %}
    with
    runs as (
        select
            *,
            {{ hindsight._run_position('unique_id') }},
            {{ hindsight._present_owner('unique_id') }} as present_owner,
            {{ hindsight._resolution_of_run('unique_id') }} as resolution,
            lag(checksum) over (partition by unique_id order by {{ hindsight._run_order() }}) as previous_checksum
        from {{ period.runs }}
        where ({{ hindsight._is_test() }} or {{ hindsight._is_model() }}) and is_evaluated
    ),
    changes as (select *, {{ hindsight._next_change('unique_id') }} from runs where {{ hindsight._changes_state() }}),
    incidents as (
        select
            unique_id,
            case when next_change_at is null then present_owner else owner end as owner,
            cast({{ dbt.datediff(period.start, 'executed_at', 'second') }} as {{ integer }}) as opened,
            cast({{ dbt.datediff(period.start, 'next_change_at', 'second') }} as {{ integer }}) as resolved,
            runs_until_change as broken_runs,
            {{ hindsight._seconds_to_resolve('changes') }} as seconds_to_resolve,
            case when checksum != previous_checksum then 1 when checksum = previous_checksum then 0 end as code_changed
        from changes
        where is_broken
            and (next_change_at >= {{ period.start }} or (next_change_at is null and {{ period.is_active }}))
    )
    select
        {{ hindsight._node_key('unique_id') }} as id,
        owner,
        {{ dbt.listagg(fields | join(" || ',' || "), "';'") }} as packed,
        count(*) over () as total
    from incidents
    group by unique_id, owner
    order by case when count(resolved) < count(*) then 0 else 1 end, max(opened) desc, id
    limit 15000
{% endmacro %}


{#
    The latest failure of each node that has not recovered, and the type guard's stops and latest warnings.
    The status says what is a failure, because one that was imported from another tool has no category.
#}
{% macro _causes_sql(period) %}
    {% set is_finding = "(category = 'type_drift' or type_warnings != '') and executed_at >= " ~ period.start %}
    {% set is_open = 'place = 1 and is_broken and (last_passed_at is null or last_passed_at <= executed_at)' %}
    with
    last_passes as (
        select unique_id, max(executed_at) as last_passed_at
        from {{ period.rows }}
        where {{ hindsight._is_counted_run() }} and not {{ hindsight._is_broken() }}
        group by unique_id
    ),
    causes as (
        select
            *,
            {{ hindsight._is_broken() }} as is_broken,
            row_number() over (
                partition by unique_id, {{ hindsight._is_broken() }} order by {{ hindsight._run_order('desc') }}
            ) as place
        from {{ period.described_rows }}
        where ({{ hindsight._is_broken() }} or type_warnings != '')
            and not is_partial_data and not {{ hindsight._is_failed_run() }}
    )
    select
        {{ hindsight._node_key('causes.unique_id') }} as id,
        causes.unique_id,
        executed_at,
        case when is_broken then category else 'type_warning' end as category,
        {{ hindsight._outcome() }} as outcome,
        place = 1 and is_broken as is_latest,
        {% if period.has_inferred -%}
        blocking_since, model_name, owner, tags, {{ hindsight._mute_columns('causes') }},
        {% endif -%}
        case when {{ is_open }} then next_step end as next_step,
        blocked_count, affected_exposures, changed_upstream, passed_git_sha, git_sha, production_note,
        backup_relation, max_loaded_at, age_seconds, type_warnings,
        {{ hindsight._node_key('symptom_of') }} as symptom_of,
        substr(case when is_broken then message end, 1, {{ hindsight._message_limits().cause + 1 }}) as message,
        status,
        count(*) over () as total
    from causes
    left join last_passes on causes.unique_id = last_passes.unique_id
    {% if period.has_inferred -%}
    left join ({{ hindsight._blocking_ephemerals_sql(period) }}) as ephemerals
        on causes.unique_id = ephemerals.unique_id and causes.is_inferred
    {% endif -%}
    where ({{ is_open }}) or ({{ is_finding }} and (place = 1 or is_broken))
    order by executed_at desc, id
    limit 5000
{% endmacro %}


{#
    dbt has no result for an ephemeral model that compiles. So one that failed is broken for as long as it is why an
    active node's latest result is a skip, and has been since it first failed after those nodes last ran.
#}
{% macro _blocking_ephemerals_sql(period) %}
    {% set rows = hindsight._environment_rows(period.history, 'not is_partial_data and ' ~ period.is_active) %}
    with
    nodes as (
        select
            unique_id,
            max(executed_at) as last_at,
            max(case when {{ hindsight._is_evaluated() }} then executed_at end) as last_run_at
        from {{ rows }}
        where is_inferred is null
        group by unique_id
    ),
    blocked as (
        select ',' || blocked_by || ',' as blockers, max(last_run_at) as last_run_at
        from {{ period.described_rows }}
        inner join nodes on history.unique_id = nodes.unique_id and history.executed_at = nodes.last_at
        where blocked_by is not null and not is_partial_data
        group by blocked_by
    ),
    failures as (
        select unique_id, executed_at, max(last_run_at) as last_run_at
        from {{ rows }}
        cross join blocked
        where is_inferred and replace(blockers, ',' || unique_id || ',', '') != blockers
        group by unique_id, executed_at
    )
    select unique_id, min(executed_at) as blocking_since
    from failures
    where last_run_at is null or executed_at > last_run_at
    group by unique_id
{% endmacro %}


{# Runs that died before any hook. As in alerts, the job's next recorded run recovers one, or any if it has no job. #}
{% macro _failed_runs_sql(period) %}
    {% set is_good_run = hindsight._is_invocation_row() ~ ' and not ' ~ hindsight._is_failed_run() %}
    with
    jobs as (
        select job_id as good_job_id, max(recorded_at) as last_good_at
        from {{ hindsight._environment_rows(period.history, is_good_run) }}
        group by job_id
    ),
    failed_runs as (
        select
            history.*,
            case when job_id is null then any_job.last_good_at else jobs.last_good_at end as recovered_by
        from {{ period.described_rows }}
        left join jobs on job_id = good_job_id
        cross join (select max(last_good_at) as last_good_at from jobs) as any_job
        where {{ hindsight._is_failed_run() }}
    )
    select
        {{ hindsight._node_key('unique_id') }} as id,
        name, executed_at, category, next_step,
        coalesce(recovered_by <= recorded_at, true) as is_open,
        substr(message, 1, {{ hindsight._message_limits().cause + 1 }}) as message,
        status,
        count(*) over () as total
    from failed_runs
    where executed_at >= {{ period.start }} or coalesce(recovered_by <= recorded_at, true)
    order by is_open desc, executed_at desc
    limit 100
{% endmacro %}
