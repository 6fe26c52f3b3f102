{#
    The checks of anomalies, for a table with a time column. One scan condenses it to a row for each quarter of an hour,
    which lies in one period in every zone. The other monitors' queries then run on those rows, in the same statement.
#}
{% macro _readings_by_period(monitor, table, watched, before) %}
    {% set on_slices = dict(
        monitor,
        timestamp_column='newest_time',
        stored_time={'column': 'newest_time'},
        is_sliced=true,
        rows='sum(slice_rows)',
        groups=[{'sql': 'column_number', 'key': 'group_1'}],
        group_keys='group_1'
    ) %}
    {% set parts = {
        'volume': dict(on_slices, kind='volume'),
        'freshness': dict(on_slices, kind='freshness', recent_periods=1, in_whole_days=not monitor.is_load_time),
        'nulls': dict(on_slices, kind='null', direction='spike', nulls='sum(null_rows)'),
    } %}
    {% set calendars = {} %}
    {% set selects = [] %}
    {% for check, part in parts.items() if check in monitor.checks and (check != 'nulls' or watched) %}
        {% do calendars.update({check: hindsight._monitor_calendar(part)}) %}
        {% set rows = 'null_counts' if check == 'nulls' else 'slices' %}
        {% set judged = hindsight._judged_query(part, calendars[check], rows) %}
        {% set worst = hindsight._worst_periods(part, calendars[check], judged, limit=100) %}
        {% do selects.append("select '" ~ check ~ "' as check_name, worst.* from (" ~ worst ~ ') as worst') %}
    {% endfor %}
    {% set steps = hindsight._slice_steps(monitor, calendars, table, watched) %}
    {% set rows = hindsight._query(steps ~ selects | join('\nunion all\n')) | sort(attribute='place') %}

    {% set readings = {} %}
    {% for check, calendar in calendars.items() %}
        {% set own_rows = rows | selectattr('check_name', 'equalto', check) | list %}
        {% set worst = own_rows | first or none %}
        {% set part = dict(parts[check], groups=[]) %}
        {% if check == 'volume' and worst and worst.unusual_count %}
            {% set plain = dict(monitor, kind='volume') %}
            {% set worst = hindsight._allowing_for_last_year(plain, calendar, table).get('worst', worst) %}
            {% if not worst.unusual_count %}
                {# A holiday also has older rows and other nulls. #}
                {{ return({check: hindsight._verdict(part, calendar, worst, before.get(check))}) }}
            {% endif %}
        {% elif check == 'nulls' %}
            {% set names = [] %}
            {% for row in own_rows if row.place == 1 or row.place <= row.unusual_count %}
                {% do names.append(watched[row.group_1_text | int]) %}
            {% endfor %}
            {% do part.update(column_name=names | first, other_columns=(names | unique | list)[1:]) %}
        {% endif %}

        {% set reading = hindsight._verdict(part, calendar, worst, before.get(check)) %}
        {% if check == 'freshness' and not worst and calendar.last not in calendar.ignored %}
            {% do reading.update(is_unusual=true, message=calendar.no_rows_text) %}
            {% do reading.update(advice='if it is no longer loaded, set checks: [schema]') %}
        {% endif %}
        {% do readings.update({check: reading}) %}
    {% endfor %}
    {{ return(readings) }}
{% endmacro %}


{# The CTEs `slices`, and `null_counts`, which has a row for each period and watched column. #}
{% macro _slice_steps(monitor, calendars, table, watched) -%}
{%- set calendar = calendars.get('nulls') or calendars.values() | first -%}
{%- set start = calendars.values() | map(attribute='starts.0') | min - (monitor.delay + 1) * calendar.seconds -%}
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
    group by floor({{ hindsight._warehouse('epoch_seconds')(monitor.timestamp_column) }} / 900.0)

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
