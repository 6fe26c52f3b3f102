{# A monitor's sentence, which it left when its SQL was rendered, and that of its last run if that one differs. #}
{% macro _print_readings(node) %}
    {% set reading = hindsight._state('monitor readings').get(node.unique_id) %}
    {% set now = reading.columns.message if reading else none %}
    {% if now %}
        {% do print('Now: ' ~ now) %}
    {% endif %}

    {% set last = hindsight._recent_results([node.unique_id]).get(node.unique_id) %}
    {% if hindsight._found_failures(last) and last.message and last.message != now %}
        {% do print('At ' ~ hindsight._minute_text(last.executed_at) ~ ': ' ~ last.message) %}
    {% endif %}
{% endmacro %}
