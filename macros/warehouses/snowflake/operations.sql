{# Snowflake, for operations/warehouse/interface.sql. #}

{% macro snowflake__hindsight_instant_as_utc(expression) -%}
    cast(convert_timezone('UTC', cast({{ expression }} as timestamp_tz)) as timestamp_ntz)
{%- endmacro %}

{% macro snowflake__hindsight_local_time_as_utc(expression, zone) %}
    {% set local_time = 'cast(' ~ expression ~ ' as timestamp_ntz)' %}
    {% set converted = 'convert_timezone(' ~ hindsight._text_literal(zone) ~ ", 'UTC', " ~ local_time ~ ')' %}
    {{ return(local_time if zone == 'UTC' else converted) }}
{% endmacro %}
