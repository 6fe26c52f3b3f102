{#
    The warehouse's own macro hindsight_NAME, or else the default. The folder interface/ has each default, and says what
    it must return. warehouses/other/required.sql has those without one, and traits.sql the plain facts.
#}
{% macro _warehouse(name) %}
    {# dbt resolves each "adapter.dispatch(...)" when it parses, and there the name must be a literal. #}
    {% set same_adapter = adapter %}
    {{ return(same_adapter.dispatch('hindsight_' ~ name, 'hindsight')) }}
{% endmacro %}


{# Short names for what is asked all over the package. #}
{% macro _is_supported() %}
    {{ return(hindsight._warehouse('is_supported')()) }}
{% endmacro %}

{% macro _column_types() %}
    {{ return(hindsight._warehouse('column_types')()) }}
{% endmacro %}

{% macro _functions() %}
    {{ return(hindsight._warehouse('functions')()) }}
{% endmacro %}

{% macro _text_literal(text) %}
    {{ return(hindsight._warehouse('text_literal')(text)) }}
{% endmacro %}

{% macro _quote(name) %}
    {{ return(hindsight._warehouse('quote')(name)) }}
{% endmacro %}

{% macro _days_ago(days) %}
    {{ return(hindsight._warehouse('days_ago')(days)) }}
{% endmacro %}

{% macro _may(right, table) %}
    {{ return(hindsight._warehouse('may')(right, table)) }}
{% endmacro %}

{% macro _begin_ddl(table, create_schema) %}
    {{ return(hindsight._warehouse('begin_ddl')(table, create_schema)) }}
{% endmacro %}

{% macro _try_commit(statements) %}
    {% set failure = hindsight._warehouse('commit')(statements) %}
    {{ return(failure if failure is mapping else none) }}
{% endmacro %}
