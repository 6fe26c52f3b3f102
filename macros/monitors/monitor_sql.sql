{#
    A test can tell dbt only how many rows fail. So a monitor first runs its query itself, and leaves the values for
    the recorder. If all is usual, the SQL that it then gives dbt reads nothing.
#}

{#
    The test's SQL. It is built on a `judged` query with a row for each judged group and period: the groups' keys,
    period_number, past_periods, observed_value, expected_value, and expected_low and expected_high, or nulls.
#}
{% macro _monitor_sql(kind, table, arguments) %}
    {% do hindsight._require_support() %}
    {% do hindsight._mention_namesakes() %}
    {% set monitor = hindsight._read_monitor(kind, arguments) %}
    {% set calendar = hindsight._monitor_calendar(monitor) %}
    {% set judged = hindsight._judged_query(monitor, calendar, table) %}
    {% set failing_rows = hindsight._failing_periods(monitor, calendar, judged) %}

    {% if invocation_args_dict.empty or invocation_args_dict.sample %}
        {% do hindsight._keep_reading({'message': 'not judged, because this run has only part of the data'}) %}
        {{ return(hindsight._without_rows(failing_rows)) }}
    {% elif not hindsight._monitors_read_data() or hindsight._is_ephemeral_input(table) %}
        {{ return(failing_rows) }}
    {% endif %}

    {% set answer = hindsight._query(hindsight._worst_period(monitor, judged)) %}
    {% set worst = answer[0] if answer else none %}
    {% if kind == 'freshness' and not worst and calendar.last not in calendar.ignored %}
        {{ return(hindsight._long_stall_sql(monitor, calendar, table)) }}
    {% endif %}

    {% do hindsight._keep_reading(hindsight._reading(monitor, calendar, worst)) %}
    {% if worst and worst.unusual_count %}
        {{ return(failing_rows) }}
    {% endif %}
    {{ return(hindsight._passing_sql(monitor, failing_rows)) }}
{% endmacro %}


{% macro _judged_query(monitor, calendar, table) %}
    {% if monitor.kind == 'freshness' %}
        {{ return(hindsight._judged_ages(monitor, calendar, table)) }}
    {% elif monitor.timestamp_column %}
        {{ return(hindsight._judged_periods(monitor, calendar, table)) }}
    {% endif %}
    {% do hindsight._refuse_ephemeral(table, 'without timestamp_column, ' ~ monitor.test) %}
    {{ return(hindsight._judged_table(monitor, calendar, table)) }}
{% endmacro %}


{% macro _is_unusual(monitor) %}
    {% if monitor.kind == 'freshness' %}
        {# An empty table has no age. #}
        {{ return('observed_value > expected_high or observed_value is null') }}
    {% endif %}
    {% set conditions = {'drop': 'observed_value < expected_low', 'spike': 'observed_value > expected_high'} %}
    {{ return(conditions.get(monitor.direction) or conditions.values() | join(' or ')) }}
{% endmacro %}


{% macro _failing_periods(monitor, calendar, judged) -%}
{%- set types = hindsight._column_types() -%}
{%- set is_now = monitor.kind == 'freshness' or not monitor.timestamp_column -%}
{%- set origin = hindsight._time_literal(
    hindsight._format_seconds(calendar.now if is_now else calendar.starts[0], '%Y-%m-%d %H:%M:%S')
) -%}
{%- set start = origin if is_now else dbt.dateadd(calendar.period, 'period_number', origin) -%}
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
where {{ hindsight._is_unusual(monitor) }}
{%- endmacro %}


{# The one row to speak of: an unusual one if there is any, and of those the one that is furthest off. #}
{% macro _worst_period(monitor, judged) -%}
select
    {% for group in monitor.groups -%}
    {{ hindsight._any_as_text(group.key) }} as {{ group.key }}_text,
    {% endfor -%}
    period_number,
    past_periods,
    observed_value,
    expected_low,
    expected_high,
    count(case when {{ hindsight._is_unusual(monitor) }} then 1 end) over () as unusual_count

from (
{{ judged }}
) as judged
order by
    case when {{ hindsight._is_unusual(monitor) }} then 0 when expected_low is not null then 1 else 2 end,
    coalesce(abs(observed_value - expected_value), 0) desc,
    period_number desc
limit 1
{%- endmacro %}


{% macro _passing_sql(monitor, failing_rows) %}
    {% if not hindsight._is_test_run() or config.get('store_failures_as') == 'view' %}
        {{ return(failing_rows) }}
    {% elif should_store_failures() %}
        {# The stored table keeps the types of the groups. #}
        {{ return(hindsight._without_rows(failing_rows)) }}
    {% endif %}

    {% set types = hindsight._column_types() %}
    {% set columns = [] %}
    {% for group in monitor.groups %}
        {% do columns.append('null as ' ~ group.name) %}
    {% endfor %}
    {% do columns.append('cast(null as ' ~ types.timestamp ~ ') as period_start') %}
    {% for name in ['observed_value', 'expected_low', 'expected_high'] %}
        {% do columns.append('cast(null as ' ~ types.float ~ ') as ' ~ name) %}
    {% endfor %}
    {{ return('-- The monitor found nothing unusual. To see its query, run dbt compile.\n'
        ~ hindsight._without_rows('select ' ~ columns | join(', '))) }}
{% endmacro %}


{# The limit is inside, because dbt may add one of its own. #}
{% macro _without_rows(query) -%}
    select * from (select * from ({{ query }}) as all_rows where false limit 0) as no_rows
{%- endmacro %}
