{# The statuses of a monitor that has run, without an error. #}
{% macro _verdict_statuses() %}
    {{ return(['pass', 'warn', 'fail', 'no-op']) }}
{% endmacro %}


{#
    Gives a monitor's row the values and the sentence that the monitor left. An error keeps dbt's message.
    A monitor that has judged nothing since it found something unusual leaves the status no-op, so that it stays so.
#}
{% macro _add_reading(row, name) %}
    {% set reading = hindsight._state('monitor readings').get(row.unique_id) %}
    {% do row.update({'is_monitor': true, 'generic_name': name}) %}
    {# A passing monitor gives dbt the same SQL each time, which dbt may reuse. It has read the table all the same. #}
    {% if row.status == 'reused' and reading and not reading.is_unusual %}
        {% do row.update({'status': 'pass'}) %}
    {% endif %}
    {% if row.status in hindsight._verdict_statuses() %}
        {% do row.update(reading.columns) if reading %}
        {% do row.update({'message': none}) if not hindsight._setting('hindsight_store_messages') %}
    {% endif %}
{% endmacro %}


{# The name of the package's monitor that a test is, or none. A singular test is one if it calls one. #}
{% macro _monitor_name(test) %}
    {% set generic = test.test_metadata %}
    {% if generic %}
        {{ return(generic.name if generic.namespace == 'hindsight' else none) }}
    {% endif %}
    {{ return(modules.re.findall('hindsight\\.test_(\\w+)\\(', test.raw_code or '') | first or none) }}
{% endmacro %}
