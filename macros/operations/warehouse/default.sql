{# The defaults of interface.sql in this folder. #}

{% macro default__hindsight_large_query(sql) %}
    {{ return(sql) }}
{% endmacro %}

{% macro default__hindsight_statement_to_stop_expiry(table) %}
    {{ return(none) }}
{% endmacro %}

{% macro default__hindsight_statements_to_compact(table) %}
    {{ return([]) }}
{% endmacro %}

{% macro default__hindsight_statement_to_give_schema(schema) -%}
    create schema {{ schema }}
{%- endmacro %}

{% macro default__hindsight_instant_as_utc(expression) -%}
    (cast({{ expression }} as timestamp with time zone) at time zone 'UTC')
{%- endmacro %}

{% macro default__hindsight_local_time_as_utc(expression, zone) %}
    {% set local_time = 'cast(' ~ expression ~ ' as timestamp)' %}
    {% set instant = local_time ~ ' at time zone ' ~ hindsight._text_literal(zone) %}
    {{ return(local_time if zone == 'UTC' else hindsight._instant_as_utc(instant)) }}
{% endmacro %}

{% macro default__hindsight_varies(expression, window) -%}
    {%- set text = hindsight._any_as_text(expression) -%}
    min({{ text }}) {{ window }} != max({{ text }}) {{ window }}
        or count({{ text }}) {{ window }} not in (0, count(*) {{ window }})
{%- endmacro %}

{% macro default__hindsight_partition_key(expression) %}
    {{ return(expression) }}
{% endmacro %}
