{# A monitor's arguments, checked and with their defaults. `kind` is volume, metric, null or freshness. #}
{% macro _read_monitor(kind, given) %}
    {% set test = kind ~ '_anomalies' %}
    {% set shared = ['timestamp_column', 'period', 'group_by', 'sensitivity', 'ignore_dates', 'time_zone'] %}
    {% set own = {
        'volume': ['recent_periods', 'direction', 'count_column'],
        'metric': ['recent_periods', 'direction', 'metric'],
        'null': ['recent_periods', 'direction'],
        'freshness': [],
    } %}
    {% do hindsight._check_monitor_arguments(test, given, shared + own[kind] + ['column_name']) %}

    {% set rules = {
        'column_name': {'kind': 'text'},
        'timestamp_column': {'kind': 'text'},
        'count_column': {'kind': 'text'},
        'metric': {'kind': 'text'},
        'period': {'kind': 'choice', 'choices': ['hour', 'day', 'week', 'month'], 'default': 'day'},
        'recent_periods': {'kind': 'integer', 'min': 1, 'max': 168, 'default': 1},
        'direction': {'kind': 'choice', 'choices': ['both', 'drop', 'spike'], 'default': 'both'},
        'sensitivity': {'kind': 'choice', 'choices': ['low', 'medium', 'high'], 'default': 'medium'},
        'time_zone': {'kind': 'text', 'default': 'UTC'},
    } %}
    {% set monitor = {'kind': kind, 'test': test} %}
    {% for name, rule in rules.items() %}
        {% do monitor.update({name: hindsight._read_value(name, given.get(name), rule)}) %}
    {% endfor %}
    {% if kind in ['volume', 'freshness'] and not monitor.timestamp_column %}
        {% do monitor.update(timestamp_column=monitor.column_name) %}
    {% endif %}
    {% do monitor.update(
        groups=hindsight._read_groups(given.get('group_by')),
        ignore_dates=hindsight._read_dates(given.get('ignore_dates')),
        time_zone=hindsight._read_time_zone(monitor.time_zone),
        limits=hindsight._sensitivity_limits(monitor.sensitivity)
    ) %}
    {% do hindsight._check_monitor_needs(monitor, given) %}
    {{ return(monitor) }}
{% endmacro %}


{% macro _check_monitor_arguments(test, given, names) %}
    {% for key in given if key not in names %}
        {% set hint = hindsight._spelling_hint(key, names) if names else 'It takes none.' %}
        {% do hindsight._fail(test ~ ' has no argument "' ~ hindsight._typed_name(key) ~ '". ' ~ hint) %}
    {% endfor %}
{% endmacro %}


{% macro _check_monitor_needs(monitor, given) %}
    {% if monitor.kind == 'metric' and '(' not in (monitor.metric or '') %}
        {% do hindsight._fail('metric_anomalies needs metric, an aggregate such as sum(amount).') %}
    {% elif monitor.kind == 'null' and not monitor.column_name %}
        {% do hindsight._fail('null_anomalies needs a column. Put it under one, or give it column_name.') %}
    {% elif monitor.kind == 'freshness' and not monitor.timestamp_column %}
        {% do hindsight._fail('freshness_anomalies needs timestamp_column, the time at which a row was loaded.') %}
    {% endif %}

    {% for name in ['group_by', 'period', 'recent_periods'] if given.get(name) and not monitor.timestamp_column %}
        {% do hindsight._fail(
            name ~ ' needs timestamp_column, a date or timestamp. Without it, ' ~ monitor.test
            ~ ' compares the whole table with its earlier runs.'
        ) %}
    {% endfor %}
{% endmacro %}


{# Each group's `sql`, its `name` in the failing rows, and the `key` that it has until then. #}
{% macro _read_groups(value) %}
    {% set items = [] if value is none else value %}
    {% if value is string %}
        {% set items = [value] %}
    {% endif %}
    {% if items is mapping or items is not iterable or items | reject('string') | list %}
        {% do hindsight._fail('group_by takes a column, an expression or a list of them, but got "' ~ value ~ '".') %}
    {% endif %}

    {% set identifier = '(?!\\d)\\w+|"[^"]+"|`[^`]+`' %}
    {% set groups = [] %}
    {% set expressions = hindsight._split_at_outer_commas(items | join(','), '([{', ')]}') %}
    {% for item in expressions | map('trim') | select | unique(case_sensitive=true) %}
        {% set key = 'group_' ~ loop.index %}
        {% set aliased = modules.re.findall('(?is)^(.+)\\sas\\s+(' ~ identifier ~ ')$', item) %}
        {% if aliased %}
            {% do groups.append({'sql': aliased[0][0], 'name': aliased[0][1], 'key': key}) %}
        {% else %}
            {% set is_column = modules.re.match('^(?:' ~ identifier ~ ')$', item) %}
            {% do groups.append({'sql': item, 'name': item if is_column else key, 'key': key}) %}
        {% endif %}
        {% if groups[-1].name | lower in ['period_start', 'observed_value', 'expected_low', 'expected_high'] %}
            {% do hindsight._fail(
                'group_by cannot give a column called ' ~ groups[-1].name ~ ', because the failing rows have one.'
                ~ ' Write "' ~ groups[-1].sql ~ ' as another_name".'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}


{% macro _read_dates(value) %}
    {# YAML can turn a date into an object. #}
    {% set is_list = value is not none and value is iterable and value is not string and value is not mapping %}
    {% set texts = value | map('string') | list if is_list else (value or '') | string %}
    {% set dates = hindsight._read_value('ignore_dates', texts, {'kind': 'list', 'default': []}) %}
    {% for date in dates if not (modules.re.match('^\\d{4}-\\d\\d-\\d\\d$', date) and hindsight._is_real_date(date)) %}
        {% do hindsight._fail('ignore_dates takes dates such as 2026-12-25, but got "' ~ date ~ '".') %}
    {% endfor %}
    {{ return(dates) }}
{% endmacro %}


{% macro _read_time_zone(name) %}
    {% if name | upper == 'UTC' %}
        {{ return('UTC') }}
    {% elif modules.pytz.all_timezones is not defined %}
        {# dbt 2.0 cannot list them, and raises its own error. #}
        {{ return(name) }}
    {% endif %}

    {% for zone in modules.pytz.all_timezones if zone | lower == name | lower | replace(' ', '_') %}
        {{ return(zone) }}
    {% endfor %}
    {% do hindsight._fail('time_zone takes a name such as Europe/Berlin, but got "' ~ name ~ '".') %}
{% endmacro %}


{#
    A value is unusual beyond `drop_errors` or `spike_errors` times the usual error of the forecast, and only if it
    is also off by the share `min_drop`, or `min_spike` for a count or an age. A share of nulls must move by
    `min_null_change`, and a whole table's value by the share `min_table_change`. A load may be `late_hours` late,
    or a quarter of that if its feed is punctual.
#}
{% macro _sensitivity_limits(sensitivity) %}
    {% set position = ['low', 'medium', 'high'].index(sensitivity) %}
    {{ return({
        'drop_errors': [2.8, 2.15, 1.8][position],
        'spike_errors': [3.5, 2.9, 2.3][position],
        'min_drop': [0.4, 0.27, 0.15][position],
        'min_spike': [0.8, 0.6, 0.25][position],
        'min_null_change': [0.05, 0.02, 0.005][position],
        'min_table_change': [0.4, 0.2, 0.05][position],
        'late_hours': [6, 2, 0.5][position],
    }) }}
{% endmacro %}
