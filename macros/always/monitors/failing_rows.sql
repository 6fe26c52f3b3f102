{# The SQL that a monitor gives dbt. #}

{% macro _failing_periods(monitor, calendar, judged, or_condition='false') -%}
{%- set types = hindsight._column_types() -%}
{%- set is_now = monitor.kind == 'freshness' or not monitor.timestamp_column -%}
{%- set origin = hindsight._time_literal(
    hindsight._format_seconds(calendar.now if is_now else calendar.starts[0], '%Y-%m-%d %H:%M:%S')
) -%}
{%- set start = origin if is_now else hindsight._functions().dateadd(calendar.period, 'period_number', origin) -%}
select
    {% for group in monitor.groups -%}
    {{ group.key }} as {{ group.name }},
    {% endfor -%}
    cast({{ start | trim }} as {{ types.timestamp }}) as period_start,
    {% for column in ['observed_value', 'expected_low', 'expected_high'] -%}
    cast({{ column }} as {{ types.float }}) as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
from (
{{ judged }}
) as judged
where {{ hindsight._is_unusual(monitor) }} or {{ or_condition }}
{%- endmacro %}


{# A single failing row without groups is known already, which saves a scan. #}
{% macro _unusual_sql(monitor, calendar, judged, worst, reading) %}
    {% set is_known = worst.unusual_count == 1 and not monitor.groups
        and none not in [reading.expected_low, reading.expected_high]
        and (reading.observed_value is not none or monitor.kind == 'freshness') %}
    {% set known_row %}
        -- To see the monitor's query, run dbt compile.
        select
            {% for name in ['observed_value', 'expected_low', 'expected_high'] -%}
            {% set value = 'null' if reading[name] is none else reading[name] -%}
            cast({{ value }} as {{ hindsight._column_types().float }}) as {{ name }},
            {% endfor -%}
            {{ worst.period_number | int }} as period_number
    {% endset %}
    {{ return(hindsight._failing_periods(monitor, calendar, known_row if is_known else judged)) }}
{% endmacro %}


{# A monitor that records nothing cannot tell a young table from one that has lost its past. So it fails on both. #}
{% macro _failing_or_unlearned(monitor, calendar, judged) %}
    {% set at_least_one_row %}
        select periods.*
        from (select 1 as one) as one_row
        left join (select *, 1 as one, max(past_periods) over () as most_past from ({{ judged }}) as judged) as periods
            on one_row.one = periods.one
    {% endset %}
    {% set is_unlearned = 'coalesce(most_past, 0) < ' ~ calendar.needed %}
    {{ return(hindsight._failing_periods(monitor, calendar, at_least_one_row, is_unlearned)) }}
{% endmacro %}


{# A query for so many failing rows, up to 1,000, that hold only nulls. #}
{% macro _blank_rows(monitor, count) -%}
{%- set types = hindsight._column_types() -%}
select
    {% for group in monitor.groups -%}
    null as {{ group.name }},
    {% endfor -%}
    cast(null as {{ types.timestamp }}) as period_start,
    {% for column in ['observed_value', 'expected_low', 'expected_high'] -%}
    cast(null as {{ types.float }}) as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
from (select 1 as one) as one_row, {{ hindsight._warehouse('numbers_between')(1, [count, 1000] | min).rows }}
{%- endmacro %}


{# The limit is inside, because dbt may add one of its own. #}
{% macro _without_rows(query) -%}
    select * from (select * from ({{ query }}) as all_rows where false limit 0) as no_rows
{%- endmacro %}
