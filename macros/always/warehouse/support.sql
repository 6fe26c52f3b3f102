{% macro _unsupported_reason() %}
    {{ return(
        'the ' ~ adapter.type() ~ ' adapter is not supported (DuckDB, Postgres, Snowflake, BigQuery and Trino are).'
    ) }}
{% endmacro %}


{% macro _require_support() %}
    {% if not hindsight._is_supported() %}
        {% do hindsight._fail(hindsight._unsupported_reason()) %}
    {% endif %}
{% endmacro %}
