{# Fails when a table's volume, freshness, columns or nulls are unusual. One fault gives one failing row. #}
{% test anomalies(model) %}
    {{ config(severity='warn') }}
    {{ hindsight._anomalies_sql(model, kwargs) if execute }}
{% endtest %}


{#
    The `memory` that it leaves has the table's `columns`, and for each check its own last verdict. The values in the
    history are those of the volume, whichever check speaks.
#}
{% macro _anomalies_sql(table, arguments) %}
    {% do hindsight._require_support() %}
    {% set monitor = hindsight._read_monitor('all', arguments) %}
    {% set columns = hindsight._table_columns(table, needed_by='anomalies') %}
    {% if not hindsight._monitors_read_data() %}
        {{ return(hindsight._text_rows(['check_name', 'message'], [])) }}
    {% endif %}

    {% set monitor = hindsight._with_time_column(monitor, table, columns) %}
    {% set last = hindsight._last_verdict(monitor) %}
    {% set before = last.memory if last else {} %}
    {% set schema = hindsight._schema_reading(before.get('columns'), columns) if 'schema' in monitor.checks else {} %}
    {# A check that starts again must not end a warning before it has judged. #}
    {% set inherited = dict(last, observed_value=none, memory={}) if last else none %}
    {% set verdicts = dict({'volume': inherited, 'freshness': inherited, 'nulls': inherited}, **before) %}
    {% set readings = hindsight._data_readings(monitor, table, columns, verdicts) %}

    {% set memory = dict(before, scope=monitor.scope, columns=columns) %}
    {% do memory.pop('is_schema_change', none) %}
    {% do memory.update(is_schema_change=true) if schema.is_unusual %}
    {% for check, reading in readings.items() if 'memory' in reading %}
        {% set status = 'warn' if reading.is_unusual else reading.status or 'pass' %}
        {% set value = reading.get('observed_value') %}
        {% do memory.update({check: {'status': status, 'observed_value': value, 'memory': reading.memory}}) %}
    {% endfor %}

    {# A stall also lowers the volume, and a part of a load has other nulls than all of it. #}
    {% set faults = [['schema', schema.message]] if schema.is_unusual else [] %}
    {% set unusual = ['freshness', 'volume', 'nulls'] | select('in', readings) | list %}
    {% for check in unusual if readings[check].is_unusual %}
        {% set advice = readings.get('volume', {}).get('advice') or readings[check].advice %}
        {% do faults.append([check, [readings[check].message, advice] | select | join('; ')]) if loop.first %}
    {% endfor %}

    {% set unproven = readings.values() | selectattr('status') | list %}
    {% set calm = (unproven + readings.values() | list + [schema]) | first %}
    {% set whole = dict(readings.get('volume', {}), memory=memory, advice=none, is_unusual=faults | length > 0) %}
    {% do whole.pop('status', none) %}
    {% do whole.update(status='no-op') if unproven and not faults %}
    {% do whole.update(
        message=faults | map('last') | join('; also, ') or calm.message,
        removed_columns=schema.get('removed_columns')
    ) %}
    {% do hindsight._keep_reading(whole) %}
    {{ return(hindsight._text_rows(['check_name', 'message'], faults)) }}
{% endmacro %}


{# A reading for each check of the table's rows, by its name. #}
{% macro _data_readings(monitor, table, columns, before) %}
    {% set left_out = [] %}
    {% for name in monitor.except_columns %}
        {% do left_out.append(hindsight._stored_column(name, columns)) %}
    {% endfor %}
    {% set watched = columns | reject('in', left_out) | list if 'nulls' in monitor.checks else [] %}

    {% if monitor.checks == ['schema'] %}
        {{ return({}) }}
    {% elif monitor.checks == ['nulls'] and not watched %}
        {% do hindsight._fail('except_columns leaves no column for checks: [nulls] to watch.') %}
    {% elif monitor.unreadable %}
        {{ return({'volume': monitor.unreadable}) }}
    {% elif hindsight._is_partial_run() %}
        {{ return({'volume': {'message': 'not judged, because this run has only part of the data'}}) }}
    {% endif %}

    {% do hindsight._warehouse('prepare_for_monitor')() %}
    {% set read = hindsight._readings_by_period if monitor.timestamp_column else hindsight._readings_of_whole_table %}
    {{ return(read(monitor, table, watched, before)) }}
{% endmacro %}
