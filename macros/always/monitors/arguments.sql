{#
    A monitor's arguments, checked and with their defaults. `kind` is volume, metric, null, freshness, or all.
    _with_time_column completes it.
#}
{% macro _read_monitor(kind, given) %}
    {% set test = 'anomalies' if kind == 'all' else kind ~ '_anomalies' %}
    {% set with_defaults = ['sensitivity', 'ignore_dates', 'time_zone', 'delay'] %}
    {% set shared = ['timestamp_column', 'period', 'min_rows', 'usual_from', 'column_name'] + with_defaults %}
    {% set own = {
        'volume': ['group_by', 'recent_periods', 'direction', 'count_column'],
        'metric': ['group_by', 'recent_periods', 'direction', 'metric'],
        'null': ['group_by', 'recent_periods', 'direction'],
        'freshness': ['group_by'],
        'all': ['checks', 'except_columns', 'recent_periods'],
    } %}
    {% do hindsight._check_monitor_arguments(test, given, shared + own[kind]) %}

    {% set all_checks = ['volume', 'freshness', 'nulls', 'schema'] %}
    {% set rules = {
        'column_name': {'kind': 'text'},
        'timestamp_column': {'kind': 'text'},
        'count_column': {'kind': 'text'},
        'metric': {'kind': 'text'},
        'period': {'kind': 'choice', 'choices': ['hour', 'day', 'week', 'month'], 'default': 'day'},
        'recent_periods': {'kind': 'integer', 'min': 1, 'max': 168, 'default': 1},
        'direction': {'kind': 'choice', 'choices': ['both', 'drop', 'spike'], 'default': 'both'},
        'min_rows': {'kind': 'integer', 'min': 0, 'default': 0},
        'usual_from': {'kind': 'dates', 'default': []},
        'checks': {'kind': 'list', 'default': all_checks},
        'except_columns': {'kind': 'list', 'default': []},
    } %}
    {% set node = hindsight._monitor_node() %}
    {% set subject = hindsight._graph_node(hindsight._tested_id(node)) %}
    {% set monitor = {'kind': kind, 'test': test, 'given': given, 'subject': subject, 'rows': 'count(*)'} %}
    {% for name, rule in rules.items() %}
        {% do monitor.update({name: hindsight._read_value(name, given.get(name), rule)}) %}
    {% endfor %}
    {% for name in with_defaults %}
        {% set setting = 'hindsight_' ~ name %}
        {% set value = hindsight._node_setting(setting, subject) if given.get(name) is none
            else hindsight._read_value(name, given[name], hindsight._settings()[setting]) %}
        {% do monitor.update({name: value}) %}
    {% endfor %}
    {% if kind in ['volume', 'freshness', 'all'] and not monitor.timestamp_column %}
        {% do monitor.update(timestamp_column=monitor.column_name) %}
    {% endif %}

    {% for check in monitor.checks or [none] %}
        {% do hindsight._read_value('checks', check, {'kind': 'choice', 'choices': all_checks, 'required': true}) %}
    {% endfor %}

    {% set groups = hindsight._read_groups(given.get('group_by')) %}
    {% do monitor.update(
        checks=monitor.checks | map('lower') | unique | list,
        groups=groups,
        group_keys=groups | map(attribute='key') | join(', ') or 'only_group',
        usual_from=hindsight._seconds_of(monitor.usual_from | max) if monitor.usual_from else none,
        limits=hindsight._sensitivity_limits(monitor.sensitivity),
        where=node.config.where or ''
    ) %}
    {{ return(monitor) }}
{% endmacro %}


{% macro _check_monitor_arguments(test, given, names) %}
    {# For each of Elementary's arguments, ours and an example, or else none and what to do. #}
    {% set ours = {
        'time_bucket': ('period', 'day'),
        'detection_period': ('recent_periods', '2'),
        'backfill_days': ('recent_periods', '2'),
        'detection_delay': ('delay', '1'),
        'anomaly_sensitivity': ('sensitivity', 'low'),
        'ignore_small_changes': ('sensitivity', 'low'),
        'anomaly_direction': ('direction', 'drop'),
        'anomaly_exclude_metrics': ('ignore_dates', '[2026-12-25]'),
        'dimensions': ('group_by', '[country]'),
        'event_timestamp_column': ('timestamp_column', 'ordered_at'),
        'update_timestamp_column': ('timestamp_column', 'loaded_at'),
        'exclude_prefix': ('except_columns', '[shipped_at]'),
        'exclude_regexp': ('except_columns', '[shipped_at]'),
        'training_period': ('usual_from', '2026-03-01'),
        'days_back': ('usual_from', '2026-03-01'),
        'where_expression': (none, 'Write config: {where: ...}.'),
        'column_anomalies': (none, 'Use null_anomalies or metric_anomalies.'),
        'seasonality': (none, 'Leave it out: weekdays are always allowed for.'),
        'fail_on_zero': (none, 'Leave it out: no rows at all is unusual for a busy table.'),
    } %}
    {% for key in given if key not in names %}
        {% set name, example = ours.get(key, (key, none)) %}
        {% if not name %}
            {% set hint = example %}
        {% elif name in names %}
            {% set hint = 'The nearest is ' ~ name ~ ', as in "' ~ name ~ ': ' ~ example ~ '".' %}
        {% elif test == 'anomalies' and name in ['group_by', 'direction', 'count_column'] %}
            {% set hint = 'For ' ~ name ~ ', use volume_anomalies.' %}
        {% else %}
            {% set hint = hindsight._spelling_hint(key, names) if names else 'It takes none.' %}
        {% endif %}
        {% do hindsight._fail(test ~ ' has no argument "' ~ hindsight._typed_name(key) ~ '". ' ~ hint) %}
    {% endfor %}
{% endmacro %}


{% macro _check_monitor_needs(monitor) %}
    {% set needs_freshness = monitor.given.get('checks') and 'freshness' in monitor.checks %}
    {% if monitor.kind == 'metric' and '(' not in (monitor.metric or '') %}
        {% do hindsight._fail('metric_anomalies needs metric, an aggregate such as sum(amount).') %}
    {% elif monitor.kind == 'null' and not monitor.column_name %}
        {% do hindsight._fail('null_anomalies needs a column. Put it under one, or give it column_name.') %}
    {% elif not monitor.timestamp_column and (monitor.kind == 'freshness' or needs_freshness) %}
        {% do hindsight._fail(monitor.test ~ ' needs timestamp_column, the time at which a row was loaded.') %}
    {% endif %}

    {% set of_periods = ['group_by', 'period', 'recent_periods', 'delay', 'min_rows'] %}
    {% for name in of_periods if monitor.given.get(name) and not monitor.timestamp_column %}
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


{#
    A value is unusual beyond `drop_errors` or `spike_errors` times the usual error of the forecast, and only if it
    is also off by the share `min_drop`, or `min_spike` for a count or an age. A series that often jumps must be
    off by up to `max_jump`. A share of nulls must move by `min_null_change`, and a whole table's value by the share
    `min_table_change`. A load may be `late_hours` late, or a quarter of that if its feed is punctual.
#}
{% macro _sensitivity_limits(sensitivity) %}
    {% set position = ['low', 'medium', 'high'].index(sensitivity) %}
    {{ return({
        'drop_errors': [2.8, 2.0, 1.7][position],
        'spike_errors': [3.5, 2.9, 2.3][position],
        'min_drop': [0.4, 0.2, 0.12][position],
        'max_jump': [0.4, 0.4, 0.2][position],
        'min_spike': [0.8, 0.6, 0.25][position],
        'min_null_change': [0.05, 0.02, 0.005][position],
        'min_table_change': [0.4, 0.2, 0.05][position],
        'late_hours': [6, 2, 0.5][position],
    }) }}
{% endmacro %}
