{# What a monitor found, for _keep_reading. `worst` is a row of _worst_periods, or none if nothing was judged. #}
{% macro _reading(monitor, calendar, worst) %}
    {% if not worst or (worst.observed_value is none and not worst.unusual_count) %}
        {{ return({'message': hindsight._unjudged_text(monitor, calendar)}) }}
    {% endif %}

    {% set reading = {'is_unusual': worst.unusual_count > 0} %}
    {% for name in ['observed_value', 'expected_low', 'expected_high'] %}
        {# NaN and infinity have no place in JSON. #}
        {% set is_number = modules.re.match('-?[0-9]', worst[name] | string) %}
        {% do reading.update({name: worst[name] | float if is_number else none}) %}
    {% endfor %}

    {% set parts = [
        hindsight._observed_text(monitor, reading.observed_value),
        hindsight._period_text(monitor, calendar, worst.period_number | int),
        hindsight._group_text(monitor, worst),
    ] %}
    {% set usual = hindsight._usual_text(monitor, calendar, reading, worst.past_periods | int) %}
    {% set count = hindsight._number_text(worst.unusual_count) %}
    {% set others = ' (the worst of ' ~ count ~ ' unusual values)' if worst.unusual_count > 1 else '' %}
    {% if monitor.other_columns %}
        {% set others = ' (more nulls also in ' ~ hindsight._list_text(monitor.other_columns, 5) ~ ')' %}
    {% endif %}
    {% set observation = parts | select | join(' ') %}
    {{ return(dict(reading, observation=observation, message=observation ~ '; ' ~ usual ~ others)) }}
{% endmacro %}


{% macro _unjudged_text(monitor, calendar) %}
    {% set is_today_ignored = hindsight._format_seconds(calendar.now, '%Y-%m-%d') in monitor.ignore_dates %}
    {% set is_ignored = calendar.last in calendar.ignored if monitor.timestamp_column else is_today_ignored %}
    {% if is_ignored %}
        {{ return('not judged, because that time is ignored') }}
    {% elif monitor.kind == 'null' %}
        {{ return('not judged, because there are no rows to judge') }}
    {% endif %}
    {{ return(calendar.no_rows_text ~ '; still learning') }}
{% endmacro %}


{% macro _observed_text(monitor, value) %}
    {% set text = hindsight._value_text(monitor.kind, value) %}
    {{ return({
        'volume': text ~ (' row' if value == 1 else ' rows'),
        'metric': hindsight._one_line(monitor.metric, 80) ~ ' was ' ~ text,
        'null': text ~ ' of ' ~ monitor.column_name ~ ' was null',
        'freshness': 'the newest row is ' ~ text ~ ' old',
    }[monitor.kind]) }}
{% endmacro %}


{% macro _period_text(monitor, calendar, number) %}
    {% if monitor.kind == 'freshness' or not monitor.timestamp_column %}
        {{ return(none) }}
    {% endif %}

    {% set formats = {
        'hour': 'on %a %d %b at %H:00',
        'day': 'on %a %d %b',
        'week': 'in the week of %a %d %b',
        'month': 'in %b %Y',
    } %}
    {% set text = hindsight._format_seconds(calendar.starts[number], formats[calendar.period]) %}
    {{ return(modules.re.sub(' 0(?=[0-9] )', ' ', text)) }}
{% endmacro %}


{# A group's value is the user's data, so it is named only where messages may hold data. #}
{% macro _group_text(monitor, worst) %}
    {% if not monitor.groups %}
        {{ return(none) }}
    {% elif hindsight._setting('hindsight_store_messages') != 'full' %}
        {{ return('for one ' ~ monitor.groups | map(attribute='name') | join(' and ')) }}
    {% endif %}

    {% set texts = [] %}
    {% for group in monitor.groups %}
        {% set value = worst[group.key ~ '_text'] %}
        {% do texts.append(group.name ~ ' ' ~ hindsight._one_line('null' if value is none else value, 80)) %}
    {% endfor %}
    {{ return('for ' ~ texts | join(' and ')) }}
{% endmacro %}


{% macro _usual_text(monitor, calendar, reading, past_periods) %}
    {% if reading.expected_low is none %}
        {% set needed = calendar.needed if monitor.timestamp_column else hindsight._usual_value_rule().needed %}
        {% set unit = calendar.period if monitor.timestamp_column else 'run' %}
        {% if past_periods >= needed and monitor.min_rows %}
            {% set rows = hindsight._count_text(monitor.min_rows, 'row') %}
            {{ return('not judged, because it usually has fewer than ' ~ rows) }}
        {% elif past_periods >= needed %}
            {{ return('still learning, because the times to compare with are ignored') }}
        {% endif %}
        {{ return('still learning, from ' ~ past_periods ~ ' of ' ~ hindsight._count_text(needed, unit)) }}
    {% endif %}

    {% set high = hindsight._value_text(monitor.kind, reading.expected_high) %}
    {% if monitor.kind == 'freshness' %}
        {{ return('usual at this time is up to ' ~ high) }}
    {% endif %}
    {{ return('usual is ' ~ hindsight._value_text(monitor.kind, reading.expected_low) ~ ' to ' ~ high) }}
{% endmacro %}


{% macro _value_text(kind, value) %}
    {% if value is none %}
        {{ return('not a number') }}
    {% elif kind == 'null' %}
        {{ return(hindsight._decimal_text((value * 100) | round(1)) ~ '%') }}
    {% elif kind != 'freshness' %}
        {{ return(hindsight._decimal_text(value)) }}
    {% endif %}

    {% for unit, seconds, shown_from in [('day', 86400, 3), ('hour', 3600, 1)] if value >= shown_from * seconds %}
        {% set count = (value / seconds) | round(1) %}
        {{ return(hindsight._decimal_text(count) ~ ' ' ~ unit ~ ('' if count == 1 else 's')) }}
    {% endfor %}
    {{ return(hindsight._count_text((value / 60) | int, 'minute')) }}
{% endmacro %}


{# "1,200", "12.35", "0.001234" #}
{% macro _decimal_text(number) %}
    {% set rounded = number | round(2 if number | abs >= 1 else 6) %}
    {% if rounded | abs >= 1000 or rounded == rounded | int %}
        {{ return(hindsight._number_text(rounded | round)) }}
    {% endif %}
    {{ return(modules.re.sub('0+$', '', '%.6f' | format(rounded))) }}
{% endmacro %}
