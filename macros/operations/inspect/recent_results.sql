{# What history says of a test and its neighbours. It only adds to the answer, so without it they return nothing. #}

{# The "from ... where" of the recent results of these nodes, or none if history cannot be read. #}
{% macro _recent_history(unique_ids) %}
    {% set staging = hindsight._staging_node() %}
    {% if not staging or not unique_ids %}
        {{ return(none) }}
    {% endif %}

    {% set table = hindsight._history_table(staging) %}
    {% set inspection = hindsight._inspection() %}
    {% if 'can_read_history' not in inspection %}
        {% do inspection.update({'can_read_history': hindsight._may('select', table)}) %}
    {% endif %}
    {% if not inspection.can_read_history %}
        {{ return(none) }}
    {% endif %}

    from {{ table }}
    where executed_at >= {{ hindsight._time_literal(hindsight._hours_before(hindsight._clock(), 30 * 24)) }}
        and {{ hindsight._in_environment(hindsight._environment()) }}
        and {{ hindsight._is_evaluated() }}
        and unique_id in ({{ hindsight._text_literals(unique_ids) }})
{% endmacro %}


{# For each of the nodes that ran lately, its latest `status`, `failures`, `message`, `executed_at`, `invocation_id`. #}
{% macro _recent_results(unique_ids) %}
    {% set history = hindsight._recent_history(unique_ids) %}
    {% if not history %}
        {{ return({}) }}
    {% endif %}

    {% set sql %}
        select unique_id, status, failures, message, executed_at, invocation_id
        from (
            select
                unique_id, status, failures, message, executed_at, invocation_id,
                row_number() over (partition by unique_id order by executed_at desc) as recency
            {{ history }}
        ) as results
        where recency = 1
    {% endset %}
    {% set results = hindsight._query(sql) %}
    {{ return(dict(zip(results | map(attribute='unique_id') | list, results))) }}
{% endmacro %}


{% macro _found_failures(result) %}
    {{ return(true if result and result.status in ['fail', 'warn'] else false) }}
{% endmacro %}


{# Those of the nodes that were in the test's latest run. #}
{% macro _ran_with_test(test_id, unique_ids) %}
    {% set result = hindsight._recent_results([test_id]).get(test_id) %}
    {% if not result %}
        {{ return([]) }}
    {% endif %}

    {% set in_run = ' and invocation_id = ' ~ hindsight._text_literal(result.invocation_id) %}
    {% set rows = hindsight._query('select unique_id ' ~ hindsight._recent_history(unique_ids) ~ in_run) %}
    {{ return(rows | map(attribute='unique_id') | list) }}
{% endmacro %}
