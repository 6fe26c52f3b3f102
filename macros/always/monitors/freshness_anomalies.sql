{# Fails when the newest row is older than is usual at this time of the week. #}
{% test freshness_anomalies(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._monitor_sql('freshness', model, kwargs) if execute }}
{% endtest %}
