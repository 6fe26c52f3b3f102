{#
    When dbt parses a generic test, it finds the macro by name alone, and loads only that macro and those that it
    mentions. So ours could hide Elementary's tests of the same names, which would lose their configs and refs.
#}
{% macro _mention_namesakes() %}
    {% if false %}
        {% do elementary.test_volume_anomalies() %}
        {% do elementary.test_freshness_anomalies() %}
        {% do elementary.test_schema_changes() %}
    {% endif %}
{% endmacro %}
