{# The report's lists of what went wrong. Each is worst or newest first, and counts its full length in `total`. #}

{#
    The message of each day's worst result, unless that is a plain test's pass; of each node's latest warning; and of
    each result that `opened` an incident, by its seconds since the start. A node's equal messages are one row.
#}
{% macro _messages_sql(period) %}
    {% set listagg = hindsight._functions().listagg %}
    {% set is_shown = 'day_number >= 0 and (is_worst or opens)' %}
    {% set day = 'case when ' ~ is_shown ~ ' then ' ~ hindsight._number_as_text('day_number') ~ ' end' %}
    {% set seconds = hindsight._functions().datediff(period.start, 'executed_at', 'second') %}
    {% set counts = 'not is_partial_data and not ' ~ hindsight._is_failed_run() %}
    {% set has_words = '(' ~ hindsight._outcome() ~ " != 'pass' or coalesce(is_monitor, false))" %}
    {% set broken_ids = 'select unique_id from ' ~ period.described_rows ~ ' where ' ~ hindsight._is_broken() %}
    {% set is_needed = counts ~ ' and (' ~ has_words ~ ' or unique_id in (' ~ broken_ids ~ '))' %}
    select
        {{ hindsight._node_key('unique_id') }} as id,
        {{ listagg(day, "','") }} as days,
        {{ listagg('case when opens then ' ~ hindsight._number_as_text('run_second') ~ ' end', "','") }} as opened,
        max(case when is_last_warning then 1 else 0 end) as has_last_warning,
        message,
        status,
        count(*) over () as total,
        row_number() over (order by
            case status when 'pass' then 2 when 'skipped' then 1 else 0 end, max(day_number) desc, unique_id
        ) as place
    from (
        select
            unique_id,
            {{ period.day_number }} as day_number,
            cast({{ seconds }} as {{ hindsight._column_types().integer }}) as run_second,
            substr(coalesce(message, 'Blocked by ' || blocked_by), 1, {{ hindsight._message_limits().day + 1 }})
                as message,
            status,
            {{ hindsight._is_broken() }} and not coalesce(was_broken, false) as opens,
            executed_at >= {{ period.start }} and row_number() over (
                partition by unique_id, {{ period.day_number }}
                order by {{ hindsight._outcome_severity() }} desc, recency
            ) = 1 as is_worst,
            status = 'warn' and row_number() over (partition by unique_id, status order by recency) = 1
                as is_last_warning
        from ({{ hindsight._numbered_results(period.described_rows, is_needed) }}) as results
        where {{ has_words }}
    ) as runs
    where (is_worst or is_last_warning or opens) and message is not null
    group by unique_id, message, status
    order by place
    limit 15000
{% endmacro %}


{# The incidents of tests and models: one row for each node and owner. report/incidents.js reads `packed`. #}
{% macro _incidents_sql(period) %}
    {% set datediff = hindsight._functions().datediff %}
    {% set fields = [] %}
    {% for column in ['opened', 'resolved', 'broken_runs', 'seconds_to_resolve', 'code_changed'] %}
        {% do fields.append('coalesce(' ~ hindsight._number_as_text(column) ~ ", '')") %}
    {% endfor %}
    {% set integer = hindsight._column_types().integer %}
    {% set is_node = '(' ~ hindsight._is_test() ~ ' or ' ~ hindsight._is_model() ~ ')' %}
    with incidents as (
        select
            unique_id, owner, broken_runs, seconds_to_resolve,
            cast({{ datediff(period.start, 'opened_at', 'second') }} as {{ integer }}) as opened,
            cast({{ datediff(period.start, 'resolved_at', 'second') }} as {{ integer }}) as resolved,
            case when model_code_changed then 1 when not model_code_changed then 0 end as code_changed
        from ({{ hindsight._incidents(period.runs, is_node) }}) as all_incidents
        where resolved_at >= {{ period.start }} or (resolved_at is null and {{ period.is_active }})
    )
    select
        {{ hindsight._node_key('unique_id') }} as id,
        owner,
        {{ hindsight._functions().listagg(fields | join(" || ',' || "), "';'") }} as packed,
        count(*) over () as total,
        row_number() over (order by
            case when count(resolved) < count(*) then 0 else 1 end, max(opened) desc, unique_id
        ) as place
    from incidents
    group by unique_id, owner
    order by place
    limit 15000
{% endmacro %}


{#
    The latest failure of each node that has not recovered, and the type guard's stops and latest warnings.
    The status says what is a failure, because one that was imported from another tool has no category.
#}
{% macro _causes_sql(period) %}
    {% set is_finding = "(category = 'type_drift' or type_warnings != '') and executed_at >= " ~ period.start %}
    {% set is_open = 'is_broken and recency = 1' %}
    {% set counts = 'not is_partial_data and not ' ~ hindsight._is_failed_run() %}
    {% set is_listed = '(' ~ hindsight._is_broken() ~ " or type_warnings != '')" %}
    {% set has_cause = 'unique_id in (select unique_id from ' ~ period.described_rows ~ ' where ' ~ is_listed ~ ')' %}
    with causes as (
        select
            *,
            {{ hindsight._is_broken() }} as is_broken,
            row_number() over (partition by unique_id, {{ hindsight._is_broken() }} order by recency) as place
        from ({{ hindsight._numbered_results(period.described_rows, counts ~ ' and ' ~ has_cause) }}) as results
        where {{ is_listed }}
    )
    select
        {{ hindsight._node_key('causes.unique_id') }} as id,
        causes.unique_id,
        executed_at,
        case when is_broken then category else 'type_warning' end as category,
        {{ hindsight._outcome() }} as outcome,
        place = 1 and is_broken as is_latest,
        {% if period.inferred_on -%}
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
    {% if period.inferred_on -%}
    left join ({{ hindsight._broken_ephemerals_sql(period) }}) as ephemerals
        on causes.unique_id = ephemerals.unique_id and causes.is_inferred
    {% endif -%}
    where ({{ is_open }}) or ({{ is_finding }} and (place = 1 or is_broken))
    order by executed_at desc, id
    limit 5000
{% endmacro %}


{% macro _broken_ephemerals_sql(period) %}
    {% set kinds = hindsight._kinds_of(hindsight._run_fact_columns() + ['unique_id', 'status']) %}
    {% set since = hindsight._time_literal(hindsight._hours_before(period.inferred_on ~ ' 00:00:00', 30 * 24)) %}
    {% set builds = hindsight._environment_rows(period.history, 'executed_at >= ' ~ since) %}
    {% set rows %}
        (
            select {{ kinds | join(', ') }} from {{ hindsight._environment_rows(period.history, 'is_inferred') }}
            union all
            {{ hindsight._ephemeral_passes(builds, kinds) }}
        ) as results
    {% endset %}
    select unique_id, broken_since as blocking_since
    from ({{ hindsight._node_states(rows, period.is_active) }}) as states
{% endmacro %}


{% macro _failed_runs_sql(period) %}
    select
        {{ hindsight._node_key('unique_id') }} as id,
        name, executed_at, category, next_step, is_open,
        substr(message, 1, {{ hindsight._message_limits().cause + 1 }}) as message,
        status,
        count(*) over () as total
    from ({{ hindsight._job_runs(period.all_rows) }}) as runs
    where {{ hindsight._is_failed_run() }} and (executed_at >= {{ period.start }} or (is_open and name is not null))
    order by is_open desc, executed_at desc
    limit 100
{% endmacro %}
