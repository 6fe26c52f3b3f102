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


{#
    Leaves a `reading` for the recorder and for triage. It has the `message`, and may have `advice`, `is_unusual`, a
    `status`, values for the history's columns, the `memory` for the next run, and `removed_columns`.
    dbt itself would print only a count.
#}
{% macro _keep_reading(reading) %}
    {% set node = hindsight._monitor_node() %}
    {% set tested_id = hindsight._tested_id(node) %}
    {% set columns = {'message': [reading.message, reading.advice] | select | join('; ')} %}
    {% for name in ['status', 'observed_value', 'expected_low', 'expected_high'] if name in reading %}
        {% do columns.update({name: reading[name]}) %}
    {% endfor %}
    {% do columns.update(observed_columns=tojson(reading.memory)) if 'memory' in reading %}
    {% set kept = {'columns': columns, 'is_unusual': reading.get('is_unusual', false)} %}
    {% do hindsight._state('monitor readings').update({node.unique_id: kept}) %}
    {% do hindsight._state('removed columns').update({tested_id: reading.removed_columns}) if reading.removed_columns %}

    {% if reading.is_unusual and hindsight._is_test_run() and hindsight._setting('hindsight_triage') %}
        {% do hindsight._say(hindsight._short_name(tested_id) ~ ': ' ~ columns.message) %}
    {% endif %}
{% endmacro %}
