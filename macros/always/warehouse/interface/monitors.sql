{# What the monitors ask of a warehouse. #}

{# Sends any settings that keep a monitor's query quick. They must last only for the test. Returns nothing. #}
{% macro default__hindsight_prepare_for_monitor() %}
{% endmacro %}

{# epoch_seconds in whole days, for a warehouse that has a quicker way to them. #}
{% macro default__hindsight_epoch_days(expression) -%}
    floor({{ hindsight._warehouse('epoch_seconds')(expression) }} / 86400.0)
{%- endmacro %}

{# SQL that is true if the value is a date, and false if it is a timestamp. #}
{% macro default__hindsight_is_date(expression) -%}
    length(cast({{ expression }} as {{ hindsight._column_types().text }})) = 10
{%- endmacro %}

{#
    A constant for a date such as 2026-01-31. Compared with a bare date or timestamp, it lets partitions be skipped.
    Text takes the type of the column beside it.
#}
{% macro default__hindsight_date_literal(text) -%}
    '{{ text }}'
{%- endmacro %}

{# `rows`, a from-clause item with a row for each whole number from `first` to `last`, and the number's `value`. #}
{% macro default__hindsight_numbers_between(first, last) %}
    {% set rows = 'generate_series(' ~ first ~ ', ' ~ last ~ ') as numbers (number)' %}
    {{ return({'rows': rows, 'value': 'numbers.number'}) }}
{% endmacro %}

{# SQL that is true if the adapter cannot have given this rows_affected for a table that it did not count. #}
{% macro default__hindsight_is_real_row_count(expression) -%}
    {{ expression }} is not null
{%- endmacro %}
