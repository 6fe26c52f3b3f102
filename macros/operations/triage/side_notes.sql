{# What a reader of triage must know although it did not fail this command: warnings, and earlier failures. #}

{# The active nodes that are broken by another invocation's result, as of this one. It looks back 30 days. #}
{% macro _earlier_failures(history, invocation) %}
    {% set month = hindsight._executed_between(hindsight._hours_before(invocation.recorded_at, 30 * 24), invocation) %}
    {% set is_known = hindsight._stored_until(invocation.stored_time) %}
    {% set rows = hindsight._environment_rows(history, month ~ ' and ' ~ is_known) %}
    {% set condition %}
        {{ hindsight._is_counted_run() }} and not {{ hindsight._is_failed_run() }}
        and unique_id in (select unique_id from {{ rows }} where {{ hindsight._is_broken() }})
    {% endset %}
    {% set latest = ['name', 'model_name', 'source_name', 'resource_type', 'invocation_id', 'is_switchable'] %}
    {% set sql %}
        select * from ({{ hindsight._node_states(rows, condition, latest) }}) as states
        where broken_since is not null and invocation_id != {{ hindsight._text_literal(invocation.invocation_id) }}
        order by unique_id
    {% endset %}

    {% set failures = hindsight._query(sql) %}
    {{ return(failures | rejectattr('unique_id', 'in', hindsight._removed_ids(history, rows, failures)) | list) }}
{% endmacro %}


{% macro _calm_headline(invocation, warnings, earlier) %}
    {{ return([
        'nothing failed' ~ (' on part of the data' if invocation.is_partial_data else ''),
        hindsight._count_text(warnings | length, 'warning') if warnings else none,
        hindsight._number_text(earlier | length) ~ ' still failing from before' if earlier else none,
    ] | select | join(', ')) }}
{% endmacro %}


{# Paragraphs. `show` is the macro that writes each of users' texts. #}
{% macro _side_notes(warnings, earlier, show) %}
    {% set lines = ['Warnings:'] %}
    {% for row in warnings[:20] %}
        {% set reason = row.type_warnings or hindsight._lateness_text(row) or row.message %}
        {% do lines.append('- ' ~ show(hindsight._cause_name(row)) ~ (': ' ~ show(reason) if reason else '')) %}
    {% endfor %}
    {% if warnings[20:] %}
        {% do lines.append('- ... and ' ~ hindsight._number_text(warnings[20:] | length) ~ ' more.') %}
    {% endif %}

    {{ return([
        lines | join('\n') if warnings else none,
        hindsight._names_line('Still failing from before, and not run by this command', earlier, show),
    ] | select | list) }}
{% endmacro %}
