{# Whether a stored result is that of one of the package's monitors. #}
{% macro _is_monitor() -%}
    coalesce(is_monitor, false)
{%- endmacro %}


{# The statuses of a monitor that has run, without an error. #}
{% macro _verdict_statuses() %}
    {{ return(['pass', 'warn', 'fail', 'no-op']) }}
{% endmacro %}


{#
    Gives a monitor's row the values and the sentence that the monitor left. An error keeps dbt's message.
    A monitor that has judged nothing since it found something unusual leaves the status no-op, so that it stays so.
#}
{% macro _add_reading(row) %}
    {% do row.update({'is_monitor': true}) %}
    {% if row.status in hindsight._verdict_statuses() %}
        {% do row.update(hindsight._state('monitor readings').get(row.unique_id, {})) %}
        {% do row.update({'message': none}) if not hindsight._setting('hindsight_store_messages') %}
    {% endif %}
{% endmacro %}
