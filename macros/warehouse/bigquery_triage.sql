{% macro bigquery__hindsight_bills_by_column() %}
    {{ return(true) }}
{% endmacro %}

{# A window cannot be partitioned by a float. #}
{% macro bigquery__hindsight_partition_key(expression) %}
    {{ return(hindsight._any_as_text(expression)) }}
{% endmacro %}
