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
    {% if hindsight._monitors_read_data() and not hindsight._is_partial_run() %}
        {% do hindsight._warehouse('prepare_for_monitor')() %}
        {% if not hindsight._is_ephemeral_input(table) %}
            {{ return(hindsight._run_monitor(monitor, calendar, table)) }}
        {% endif %}
    {% endif %}

    {% set judged = hindsight._judged_query(monitor, calendar, table) %}
    {% if hindsight._is_partial_run() %}
        {% do hindsight._keep_reading({'message': 'not judged, because this run has only part of the data'}) %}
        {{ return(hindsight._without_rows(hindsight._failing_periods(monitor, calendar, judged))) }}
    {% elif hindsight._is_ephemeral_input(table) and calendar.last not in calendar.ignored %}
        {{ return(hindsight._failing_or_unlearned(monitor, calendar, judged)) }}
    {% endif %}
    {{ return(hindsight._failing_periods(monitor, calendar, judged)) }}
{% endmacro %}


{% macro _run_monitor(monitor, calendar, table) %}
    {% set last = hindsight._last_verdict() if monitor.groups else none %}
    {% set calendar = dict(calendar, stretches=hindsight._group_stretches(calendar, last) if monitor.groups else {}) %}
    {% set judged = hindsight._judged_query(monitor, calendar, table) %}
    {% set evidence = hindsight._evidence_columns(calendar) if monitor.timestamp_column else [] %}
    {% set worst = hindsight._query(hindsight._worst_period(monitor, judged, evidence)) | first or none %}
    {% set reading = hindsight._reading(monitor, calendar, worst) %}

    {% set has_judged = hindsight._has_judged(monitor, worst) %}
    {% set last = last or (hindsight._last_verdict() if not has_judged and not monitor.groups else none) %}
    {% if monitor.kind == 'freshness' and not worst and calendar.last not in calendar.ignored %}
        {{ return(hindsight._long_stall_sql(monitor, calendar, table, last)) }}
    {% endif %}

    {% set past = hindsight._check_past(calendar, worst, last) if monitor.timestamp_column else {} %}
    {% set failing_rows = hindsight._failing_periods(monitor, calendar, judged) %}
    {% do reading.update(observed_columns=tojson(past.memory)) if past %}
    {% if past.lost %}
        {% do hindsight._keep_reading(hindsight._lost_past_reading(monitor, calendar, reading, past)) %}
        {{ return(failing_rows ~ '\nunion all\n' ~ hindsight._blank_rows(monitor, past.lost)) }}
    {% elif not has_judged and hindsight._keeps_its_state(monitor, reading, last) %}
        {% do reading.update(status='no-op') %}
    {% endif %}

    {% do hindsight._keep_reading(reading) %}
    {{ return(failing_rows if worst and worst.unusual_count else hindsight._passing_sql(monitor, failing_rows)) }}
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


{% macro _failing_periods(monitor, calendar, judged, or_condition='false') -%}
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
where {{ hindsight._is_unusual(monitor) }} or {{ or_condition }}
{%- endmacro %}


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


{# The one row to speak of: an unusual one if there is any, and of those the one that is furthest off. #}
{% macro _worst_period(monitor, judged, more_columns=[]) -%}
select
    {% for group in monitor.groups -%}
    {{ hindsight._warehouse('any_as_text')(group.key) }} as {{ group.key }}_text,
    {% endfor -%}
    {% for column in more_columns -%}
    {{ column }},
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
    case
        when {{ hindsight._is_unusual(monitor) }} then 0
        when observed_value is null then 3
        when expected_low is null then 2
        else 1
    end,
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

    {{ return('-- The monitor found nothing unusual. To see its query, run dbt compile.\n'
        ~ hindsight._without_rows(hindsight._blank_rows(monitor, 1))) }}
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
