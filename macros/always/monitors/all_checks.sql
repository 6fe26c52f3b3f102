{#
    The checks of anomalies, for a table with a time column. One scan condenses it to a row for each day, or for each
    quarter of an hour, which lies in one period in every zone. The other monitors' queries then run on those rows.
#}
{% macro _readings_by_period(monitor, table, watched, before) %}
    {% set on_slices = dict(
        monitor,
        timestamp_column='newest_time',
        stored_time={'column': 'newest_time'},
        rows='sum(slice_rows)',
        groups=[{'sql': 'column_number', 'key': 'group_1'}],
        group_keys='group_1'
    ) %}
    {% set parts = {
        'volume': dict(on_slices, kind='volume'),
        'freshness': dict(on_slices, kind='freshness', recent_periods=1, in_whole_periods=not monitor.is_load_time),
        'nulls': dict(on_slices, kind='null', direction='spike', nulls='sum(null_rows)'),
    } %}
    {% set calendars = {} %}
    {% set selects = [] %}
    {% for check, part in parts.items() if check != 'nulls' or watched %}
        {% do calendars.update({check: hindsight._monitor_calendar(part)}) %}
        {% set rows = 'null_counts' if check == 'nulls' else 'slices' %}
        {% set judged = hindsight._judged_query(part, calendars[check], rows) %}
        {% set worst = hindsight._worst_periods(part, calendars[check], judged, limit=100) %}
        {% do selects.append("select '" ~ check ~ "' as check_name, worst.* from (" ~ worst ~ ') as worst') %}
    {% endfor %}
    {% set steps = hindsight._slice_steps(monitor, calendars, table, watched) %}
    {% set rows = hindsight._query(steps ~ selects | join('\nunion all\n')) | sort(attribute='place') %}

    {% set worsts = {} %}
    {% for row in rows if row.place == 1 %}
        {% do worsts.update({row.check_name: row}) %}
    {% endfor %}
    {% set holiday = hindsight._as_a_holiday(monitor, table, calendars.volume, worsts) %}
    {% set names = [] %}
    {% for row in rows if row.check_name == 'nulls' and (row.place == 1 or row.place <= row.unusual_count) %}
        {% do names.append(watched[row.group_1_text | int]) %}
    {% endfor %}
    {% do parts.nulls.update(column_name=names | first or none, other_columns=(names | unique | list)[1:]) %}

    {% set readings = {} %}
    {% for check, calendar in calendars.items() if check in monitor.checks %}
        {% set part = dict(parts[check], groups=[]) %}
        {% set reading = hindsight._verdict(part, calendar, worsts.get(check), before.get(check)) %}
        {% if holiday and reading.is_unusual and check != 'nulls' %}
            {% set reading = dict(holiday, memory=reading.memory) %}
        {% elif check == 'freshness' and check not in worsts and calendar.last not in calendar.ignored %}
            {% do reading.update(is_unusual=true, message=calendar.no_rows_text) %}
            {% do reading.update(advice='if it is no longer loaded, set checks: [schema]') %}
        {% endif %}
        {% do readings.update({check: reading}) %}
    {% endfor %}

    {# A table that each load replaces has no past of its own, unless it has just lost it. #}
    {% set has_one_period = rows and rows | map(attribute='most_filled') | max == 1 %}
    {% if has_one_period and not readings.values() | selectattr('lost') | list %}
        {% set recent = hindsight._roughly_between(monitor, calendars.volume.starts[0], calendars.volume.now) %}
        {% set recent_rows = '(select * from ' ~ table ~ ' where ' ~ recent ~ ') as recent_rows' %}
        {% do readings.update(hindsight._readings_of_whole_table(monitor, recent_rows, watched, before)) %}
    {% endif %}
    {{ return(readings) }}
{% endmacro %}


{# A usual reading, if last year explains the volume. To explain a stall, it must explain each period of it. #}
{% macro _as_a_holiday(monitor, table, calendar, worsts) %}
    {% set volume = worsts.get('volume', {}) %}
    {% set is_stalled = worsts.get('freshness', {}).unusual_count %}
    {% set odd_periods = calendar.last - (volume.last_usual_period or 0) | int if is_stalled else 0 %}
    {% if not volume.unusual_count or odd_periods > calendar.needed %}
        {{ return(none) }}
    {% endif %}

    {% set plain = dict(monitor, kind='volume', recent_periods=[monitor.recent_periods, odd_periods] | max) %}
    {% set longer = hindsight._monitor_calendar(plain) %}
    {% set worst = hindsight._allowing_for_last_year(plain, longer, table).get('worst', volume) %}
    {{ return(none if worst.unusual_count else hindsight._reading(plain, longer, worst)) }}
{% endmacro %}


{# The CTEs `slices`, and `null_counts`, which has a row for each period and watched column. #}
{% macro _slice_steps(monitor, calendars, table, watched) -%}
{%- set calendar = calendars.volume -%}
{%- set start = calendars.values() | map(attribute='starts.0') | min - (monitor.delay + 1) * calendar.seconds -%}
{%- set needs_hours = monitor.is_load_time or monitor.period == 'hour' or monitor.time_zone != 'UTC' -%}
{%- set numbers = hindsight._warehouse('numbers_between')(0, watched | length - 1) -%}
with

slices as (

    select
        0 as column_number,
        max({{ monitor.timestamp_column }}) as newest_time,
        {% for name in watched -%}
        count({{ hindsight._quote(name) }}) as filled_{{ loop.index0 }},
        {% endfor -%}
        count(*) as slice_rows

    from {{ table }}
    where {{ hindsight._roughly_between(monitor, start, calendar.now) }}
    {% if needs_hours -%}
    group by floor({{ hindsight._warehouse('epoch_seconds')(monitor.timestamp_column) }} / 900.0)
    {%- else -%}
    group by {{ hindsight._warehouse('epoch_days')(monitor.timestamp_column) }}
    {%- endif %}

){% if watched %},

period_counts as (

    select
        max(newest_time) as newest_time,
        {% for name in watched -%}
        sum(filled_{{ loop.index0 }}) as filled_{{ loop.index0 }},
        {% endfor -%}
        sum(slice_rows) as slice_rows

    from slices
    group by {{ hindsight._period_number(dict(monitor, timestamp_column='newest_time'), calendar) }}

),

null_counts as (

    select
        {{ numbers.value }} as column_number,
        newest_time,
        slice_rows,
        slice_rows - case {{ numbers.value }}
            {% for name in watched -%}
            when {{ loop.index0 }} then filled_{{ loop.index0 }}
            {% endfor -%}
        end as null_rows

    from period_counts, {{ numbers.rows }}

)
{%- endif %}

{% endmacro %}
