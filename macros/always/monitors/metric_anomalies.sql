{# Fails when an aggregate, such as sum(amount), is far from its usual value. #}
{% test metric_anomalies(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._monitor_sql('metric', model, kwargs) if execute }}
{% endtest %}
