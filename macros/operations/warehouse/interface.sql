{# What only the operations ask of a warehouse. Its own macros are in its operations.sql. #}

{# What to send for a query of many steps over much history: `sql`, after any settings that speed it up. #}
{% macro default__hindsight_large_query(sql) %}
    {{ return(sql) }}
{% endmacro %}

{# The statement that stops the table from expiring, or none if it does not expire. #}
{% macro default__hindsight_statement_to_stop_expiry(table) %}
    {{ return(none) }}
{% endmacro %}

{# Statements that merge the table's many small files, or an empty list if there is no need. #}
{% macro default__hindsight_statements_to_compact(table) %}
    {{ return([]) }}
{% endmacro %}

{# The statement with which an administrator makes a schema for the target's role. #}
{% macro default__hindsight_statement_to_give_schema(schema) -%}
    create schema {{ schema }}
{%- endmacro %}

{# SQL for a timestamp with a zone, or text that ends in an offset, as the stored timestamp type in UTC. #}
{% macro default__hindsight_instant_as_utc(expression) -%}
    (cast({{ expression }} as timestamp with time zone) at time zone 'UTC')
{%- endmacro %}

{# The same for a timestamp or text without a zone, which is the local time of `zone`, such as Europe/Berlin. #}
{% macro default__hindsight_local_time_as_utc(expression, zone) %}
    {% set local_time = 'cast(' ~ expression ~ ' as timestamp)' %}
    {% set instant = local_time ~ ' at time zone ' ~ hindsight._text_literal(zone) %}
    {{ return(local_time if zone == 'UTC' else hindsight._warehouse('instant_as_utc')(instant)) }}
{% endmacro %}

{# SQL that is true if a value of any type, or its being null, differs among the rows of `window`: "over (...)". #}
{% macro default__hindsight_varies(expression, window) -%}
    {%- set text = hindsight._warehouse('any_as_text')(expression) -%}
    min({{ text }}) {{ window }} != max({{ text }}) {{ window }}
        or count({{ text }}) {{ window }} not in (0, count(*) {{ window }})
{%- endmacro %}

{# SQL to partition and sort a window by, so that rows with equal values of any type come together. #}
{% macro default__hindsight_partition_key(expression) %}
    {{ return(expression) }}
{% endmacro %}
