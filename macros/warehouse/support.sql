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


{% macro _require_fit_catalog(history_table) %}
    {% set unfitness = hindsight._why_catalog_is_unfit(history_table) %}
    {% if unfitness %}
        {% do hindsight._fail(unfitness) %}
    {% endif %}
{% endmacro %}
