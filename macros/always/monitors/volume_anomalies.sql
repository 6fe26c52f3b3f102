{# Fails when a period has far fewer or far more rows than usual. #}
{% test volume_anomalies(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._monitor_sql('volume', model, kwargs) if execute }}
{% endtest %}
