{# What history says of a test and its neighbours. It only adds to the answer, so without it they return nothing. #}

{# A from-clause item for the recent results of these nodes, or none if history cannot be read. #}
{% macro _recent_history(unique_ids) %}
    {% set history = hindsight._readable_history() if unique_ids else none %}
    {% set condition %}
        executed_at >= {{ hindsight._time_literal(hindsight._hours_before(hindsight._clock(), 30 * 24)) }}
        and {{ hindsight._is_evaluated() }} and {{ hindsight._is_one_of(unique_ids) }}
    {% endset %}
    {{ return(hindsight._environment_rows(history, condition) if history else none) }}
{% endmacro %}


{# Each of the nodes that ran lately, with its latest result. Runs on partial data count, since they replace tables. #}
{% macro _recent_results(unique_ids) %}
    {% set rows = hindsight._recent_history(unique_ids) %}
    {% if not rows %}
        {{ return({}) }}
    {% endif %}

    {% set sql %}
        select unique_id, status, failures, message, executed_at, invocation_id, ran_at
        from (
            select
                *,
                {{ hindsight._warehouse_time() }} as ran_at,
                row_number() over (partition by unique_id order by {{ hindsight._newest_first() }}) as recency
            from {{ rows }}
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

    {% set in_run = ' where invocation_id = ' ~ hindsight._text_literal(result.invocation_id) %}
    {% set rows = hindsight._query('select unique_id from ' ~ hindsight._recent_history(unique_ids) ~ in_run) %}
    {{ return(rows | map(attribute='unique_id') | list) }}
{% endmacro %}
