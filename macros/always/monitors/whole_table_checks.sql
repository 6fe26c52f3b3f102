{# The checks of anomalies, against its earlier runs. One scan counts its rows and their values. #}
{% macro _readings_of_whole_table(monitor, table, watched, before) %}
    {% set counts = ['count(*) as all_rows'] %}
    {% for name in watched %}
        {% do counts.append('count(' ~ hindsight._quote(name) ~ ') as filled_' ~ loop.index0) %}
    {% endfor %}
    {% set totals = hindsight._query('select ' ~ counts | join(', ') ~ ' from ' ~ table)[0] %}

    {% set missing = 'no column ' ~ monitor.missing_default if monitor.missing_default else 'no timestamp_column' %}
    {% set why = 'all its recent rows came at once' if monitor.timestamp_column else 'it has ' ~ missing %}
    {% set monitor = dict(monitor, timestamp_column=none) %}
    {% set calendar = hindsight._monitor_calendar(monitor) %}
    {% set readings = {} %}
    {% if 'volume' in monitor.checks %}
        {% set part = dict(monitor, kind='volume', rows='max(all_rows)') %}
        {% set counted = '(select ' ~ totals.all_rows | int ~ ' as all_rows) as counted' %}
        {% set judged = hindsight._judged_table(part, calendar, counted) %}
        {% set worst = hindsight._query(hindsight._worst_periods(part, calendar, judged)) | first or none %}
        {% set reading = hindsight._verdict(part, calendar, worst, before.get('volume')) %}
        {% do reading.update(message=reading.message ~ ' (the whole table, as ' ~ why ~ ')') %}
        {% do readings.update(volume=reading) %}
    {% endif %}
    {% if watched %}
        {% set reading = hindsight._nulls_of_whole_table(monitor, calendar, watched, totals, before.get('nulls')) %}
        {% do readings.update(nulls=reading) %}
    {% endif %}
    {{ return(readings) }}
{% endmacro %}


{# Each column's share of nulls, against its last usual one. A share that has risen becomes usual after a week. #}
{% macro _nulls_of_whole_table(monitor, calendar, watched, totals, last) %}
    {% set before = last.memory if last else {} %}
    {% set rows = totals.all_rows | int %}
    {% if not rows %}
        {% set status = {'status': 'no-op'} if last and last.status != 'pass' else {} %}
        {{ return(dict(status, message='not judged, because there are no rows to judge', memory=before)) }}
    {% endif %}

    {% set margin = [monitor.limits.min_null_change, 3 / rows] | max %}
    {% set memory = {} %}
    {% set risen = [] %}
    {% for name in watched %}
        {% set share = (1 - totals['filled_' ~ loop.index0] | int / rows) | round(6) %}
        {% set known = before.get(name, {'usual': share}) %}
        {% set since = known.get('risen_since', calendar.now) %}
        {% set has_risen = share > known.usual + margin + 0.000001 and calendar.now < since + 7 * 86400 %}
        {% do risen.append({'name': name, 'share': share, 'high': known.usual + margin}) if has_risen %}
        {% do memory.update({name: dict(known, risen_since=since) if has_risen else {'usual': share}}) %}
    {% endfor %}
    {% if not risen %}
        {% set calm = 'no column has more nulls than usual' if before else 'still learning, from 0 of 1 run' %}
        {{ return({'message': calm, 'memory': memory}) }}
    {% endif %}

    {% set risen = risen | sort(attribute='share', reverse=true) %}
    {% set names = risen | map(attribute='name') | list %}
    {% set part = dict(monitor, kind='null', column_name=names[0], other_columns=names[1:]) %}
    {% set worst = {
        'observed_value': risen[0].share, 'expected_low': 0, 'expected_high': risen[0].high,
        'unusual_count': 1, 'period_number': 0, 'past_periods': 0,
    } %}
    {{ return(dict(hindsight._reading(part, calendar, worst), memory=memory)) }}
{% endmacro %}
