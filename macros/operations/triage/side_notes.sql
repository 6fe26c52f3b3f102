{# What a reader of triage must know although it did not fail this command: warnings, and earlier failures. #}

{# The nodes of the project whose last result, in the 30 days up to the invocation, is a failure. #}
{% macro _earlier_failures(history, invocation) %}
    {% set past = hindsight._past(history, invocation.environment, invocation) %}
    {% set rows = past.rows ~ ' and ' ~ hindsight._is_counted_run() %}
    {% set this_invocation = hindsight._environment_rows(history, hindsight._is_of_invocation(invocation)) %}
    {% set sql %}
        select unique_id, name, model_name, source_name, resource_type
        from (
            select *, row_number() over (partition by unique_id order by {{ hindsight._run_order('desc') }}) as recency
            from {{ rows }} and unique_id in (select unique_id from {{ rows }} and {{ hindsight._is_broken() }})
        ) as runs
        where recency = 1 and {{ hindsight._is_broken() }} and not {{ hindsight._is_failed_run() }}
            and unique_id not in (select unique_id from {{ this_invocation }} where {{ hindsight._is_counted_run() }})
        order by unique_id
    {% endset %}

    {% set failures = [] %}
    {% for row in hindsight._query(sql) %}
        {% set nodes = {'source': graph.sources, 'unit_test': graph.unit_tests}.get(row.resource_type, graph.nodes) %}
        {% do failures.append(row) if nodes is not defined or row.unique_id in nodes %}
    {% endfor %}
    {{ return(failures) }}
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
