{% macro _unsupported_reason() %}
    {{ return(
        'the ' ~ adapter.type() ~ ' adapter is not supported (DuckDB, Postgres, Snowflake and BigQuery are,'
        ~ ' and with dbt 1, Trino, Databricks and Spark).'
    ) }}
{% endmacro %}


{% macro _require_support() %}
    {% if not hindsight._is_supported() %}
        {% do hindsight._fail(hindsight._unsupported_reason()) %}
    {% endif %}
{% endmacro %}
