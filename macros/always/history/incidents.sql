{#
    The one query for incidents, among the history's `rows` that meet `condition`. An incident is a node's broken
    results in a row. While it is open, it belongs to the node's present owner. A downgrade is no fix, so it has no
    seconds_to_resolve.
#}
{% macro _incidents(rows, condition) -%}
{%- set previous = hindsight._resolution_facts() + ['checksum'] -%}
{%- set is_counted = hindsight._is_counted_run() ~ ' and ' ~ condition -%}
{%- set seconds = hindsight._functions().datediff('opened_at', 'resolved_at', 'second') -%}
select
    *,
    case when resolved_at is null then present_owner else first_owner end as owner,
    case
        when resolution != 'downgraded' then cast(greatest({{ seconds }}, 0) as {{ hindsight._column_types().integer }})
    end as seconds_to_resolve

from (
    select
        project_name,
        environment,
        unique_id,
        {% for column in ['name', 'model_name', 'source_name'] -%}
        max(case when opens then {{ column }} end) as {{ column }},
        {% endfor -%}
        max(case when opens then owner end) as first_owner,
        max(case when recency = 1 then owner end) as present_owner,
        max(case when opens then executed_at end) as opened_at,
        max(case when resolves then executed_at end) as resolved_at,
        max(case when resolves then {{ hindsight._resolution() }} end) as resolution,
        count(case when not resolves then 1 end) as broken_runs,
        max(blocked_count) as blocked_count,
        max(case
            when opens and checksum != previous_checksum then 1
            when opens and checksum = previous_checksum then 0
        end) = 1 as model_code_changed

    from (
        select
            *,
            not coalesce(was_broken, false) as opens,
            not {{ hindsight._is_broken() }} as resolves,
            -- The results of one incident, and the one that resolves it, have as many good ones from there on.
            recency - failures_since as passes_since

        from ({{ hindsight._numbered_results(rows, is_counted, previous) }}) as numbered_results
        where {{ hindsight._is_broken() }} or was_broken
    ) as incident_results
    group by project_name, environment, unique_id, passes_since
) as incidents
{%- endmacro %}


{% macro _resolution_facts() %}
    {{ return(['status', 'warn_if', 'error_if', 'age_seconds']) }}
{% endmacro %}


{#
    How a result that is not broken ends an incident: passed, below_threshold or downgraded. The `previous_` columns
    have the facts of the last broken result. dbt reports no failures for a pass, whatever limit it is under.
#}
{% macro _resolution() -%}
    case
        when age_seconds < previous_age_seconds and status = 'warn' then 'below_threshold'
        when age_seconds < previous_age_seconds then 'passed'
        when status != 'warn' and (warn_if != previous_warn_if or error_if != previous_error_if) and warn_if != '!= 0'
            then 'downgraded'
        when status != 'warn' then 'passed'
        when error_if != previous_error_if or (severity = 'warn' and previous_status = 'fail') then 'downgraded'
        else 'below_threshold'
    end
{%- endmacro %}
