{# What a monitor knows of the dbt command that renders it. #}

{% macro _is_test_run() %}
    {{ return(flags.WHICH in ['build', 'test', 'retry']) }}
{% endmacro %}


{# `compile` and `docs generate` render tests too. #}
{% macro _monitors_read_data() %}
    {{ return(hindsight._is_test_run() or flags.WHICH in ['show', 'run-operation']) }}
{% endmacro %}


{# dbt adds an ephemeral model's SQL only after the test is rendered, so a monitor cannot query one by itself. #}
{% macro _is_ephemeral_input(table) %}
    {{ return('__dbt__cte__' in table | string) }}
{% endmacro %}


{# The test's node. Inside a generic test, `model` is the tested table instead. #}
{% macro _monitor_node() %}
    {{ return(hindsight._state('inspection').get('node') or model) }}
{% endmacro %}


{# `reading` has the `message`, and values for the history's columns. dbt itself would print only a count. #}
{% macro _keep_reading(reading) %}
    {% set node = hindsight._monitor_node() %}
    {% set is_unusual = reading.pop('is_unusual', false) %}
    {% set kept = {'columns': reading, 'is_unusual': is_unusual} %}
    {% do hindsight._state('monitor readings').update({node.unique_id: kept}) %}
    {% if is_unusual and hindsight._is_test_run() and hindsight._setting('hindsight_triage') %}
        {% set tested_id = hindsight._tested_id(node) %}
        {% do hindsight._say(hindsight._short_name(tested_id or node.unique_id) ~ ': ' ~ reading.message) %}
    {% endif %}
{% endmacro %}
