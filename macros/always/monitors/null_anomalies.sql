{# Fails when a column's share of nulls is far from its usual one. #}
{% test null_anomalies(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._monitor_sql('null', model, kwargs) if execute }}
{% endtest %}
