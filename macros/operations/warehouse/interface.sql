{# What only the operations ask of a warehouse. Its own macros are in its operations.sql. #}

{# What to send for a query of many steps over much history: `sql`, after any settings that speed it up. #}
{% macro _large_query(sql) %}
    {{ return(adapter.dispatch('hindsight_large_query', 'hindsight')(sql)) }}
{% endmacro %}

{# The statement that stops the table from expiring, or none if it does not expire. #}
{% macro _statement_to_stop_expiry(table) %}
    {{ return(adapter.dispatch('hindsight_statement_to_stop_expiry', 'hindsight')(table)) }}
{% endmacro %}

{# Statements that merge the table's many small files, or an empty list if there is no need. #}
{% macro _statements_to_compact(table) %}
    {{ return(adapter.dispatch('hindsight_statements_to_compact', 'hindsight')(table)) }}
{% endmacro %}

{# The statement with which an administrator makes a schema for the target's role. #}
{% macro _statement_to_give_schema(schema) %}
    {{ return(adapter.dispatch('hindsight_statement_to_give_schema', 'hindsight')(schema)) }}
{% endmacro %}

{# SQL for a timestamp with a zone, or text that ends in an offset, as the stored timestamp type in UTC. #}
{% macro _instant_as_utc(expression) %}
    {{ return(adapter.dispatch('hindsight_instant_as_utc', 'hindsight')(expression)) }}
{% endmacro %}

{# The same for a timestamp or text without a zone, which is the local time of `zone`, such as Europe/Berlin. #}
{% macro _local_time_as_utc(expression, zone) %}
    {{ return(adapter.dispatch('hindsight_local_time_as_utc', 'hindsight')(expression, zone)) }}
{% endmacro %}

{# SQL that is true if a value of any type, or its being null, differs among the rows of `window`: "over (...)". #}
{% macro _varies(expression, window) %}
    {{ return(adapter.dispatch('hindsight_varies', 'hindsight')(expression, window)) }}
{% endmacro %}

{# SQL to partition and sort a window by, so that rows with equal values of any type come together. #}
{% macro _partition_key(expression) %}
    {{ return(adapter.dispatch('hindsight_partition_key', 'hindsight')(expression)) }}
{% endmacro %}
