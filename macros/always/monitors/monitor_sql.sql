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
    {% set monitor = hindsight._with_time_column(hindsight._read_monitor(kind, arguments), table) %}
    {% if monitor.unreadable %}
        {% do hindsight._keep_reading(dict(monitor.unreadable, memory={'scope': monitor.scope})) %}
        {{ return(hindsight._blank_rows(monitor, 1)) }}
    {% endif %}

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
    {% set last = hindsight._last_verdict(monitor) if monitor.groups else none %}
    {% set calendar = dict(calendar, stretches=hindsight._group_stretches(calendar, last) if monitor.groups else {}) %}
    {% set judged = hindsight._judged_query(monitor, calendar, table) %}
    {% set worst = hindsight._query(hindsight._worst_periods(monitor, calendar, judged)) | first or none %}
    {% if worst and worst.unusual_count and monitor.timestamp_column %}
        {% set with_holidays = hindsight._allowing_for_last_year(monitor, calendar, table) %}
        {% set judged = with_holidays.get('judged', judged) %}
        {% set worst = with_holidays.get('worst', worst) %}
    {% endif %}

    {# A plain pass needs nothing from the history. #}
    {% set is_plain_pass = hindsight._has_judged(monitor, worst) and not worst.unusual_count %}
    {% set last = last if monitor.groups or is_plain_pass else hindsight._last_verdict(monitor) %}
    {% if monitor.kind == 'freshness' and not worst and calendar.last not in calendar.ignored %}
        {{ return(hindsight._long_stall_sql(monitor, calendar, table, last)) }}
    {% endif %}

    {% set reading = hindsight._verdict(monitor, calendar, worst, last) %}
    {% do hindsight._keep_reading(dict(reading, memory=dict(reading.memory, scope=monitor.scope))) %}
    {% set failing_rows = hindsight._failing_periods(monitor, calendar, judged) %}
    {% if reading.lost %}
        {{ return(failing_rows ~ '\nunion all\n' ~ hindsight._blank_rows(monitor, reading.lost)) }}
    {% elif not hindsight._is_test_run() or config.get('store_failures_as') == 'view' %}
        {{ return(failing_rows) }}
    {% elif reading.is_unusual %}
        {{ return(hindsight._unusual_sql(monitor, calendar, judged, worst, reading)) }}
    {% elif should_store_failures() %}
        {# The stored table keeps the types of the groups. #}
        {{ return(hindsight._without_rows(failing_rows)) }}
    {% endif %}
    {{ return('-- The monitor found nothing unusual. To see its query, run dbt compile.\n'
        ~ hindsight._without_rows(hindsight._blank_rows(monitor, 1))) }}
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


{% macro _is_unusual(monitor, limits='expected') %}
    {% if monitor.kind == 'freshness' %}
        {# An empty table has no age. #}
        {{ return('observed_value > expected_high or observed_value is null') }}
    {% endif %}
    {# Floating point makes 0.1 + 0.2 - 0.3 a little more than 0. #}
    {% set conditions = {
        'drop': 'observed_value < ' ~ limits ~ '_low - 1e-6',
        'spike': 'observed_value > ' ~ limits ~ '_high + 1e-6',
    } %}
    {{ return(conditions.get(monitor.direction) or conditions.values() | join(' or ')) }}
{% endmacro %}


{#
    The rows to speak of, by `place`: unusual ones first, and of those the one that is furthest off. With a `calendar`,
    each also has what lost_past.sql reads of all judged rows.
#}
{% macro _worst_periods(monitor, calendar, judged, limit=1) -%}
select
    {% for group in monitor.groups -%}
    {{ hindsight._warehouse('any_as_text')(group.key) }} as {{ group.key }}_text,
    {% endfor -%}
    {% if calendar and monitor.timestamp_column -%}
    max(past_periods) over () as most_past,
    max(filled_periods) over () as most_filled,
    sum(row_count) over () as judged_rows,
    {% for name in calendar.get('stretches', {}) -%}
    sum(case when period_number = {{ calendar.last }} then has_rows_{{ name }} else 0 end) over () as groups_{{ name }},
    {% endfor -%}
    last_usual_period,
    {% endif -%}
    period_number,
    past_periods,
    observed_value,
    expected_low,
    expected_high,
    count(case when {{ hindsight._is_unusual(monitor) }} then 1 end) over () as unusual_count,
    row_number() over (order by
        case
            when {{ hindsight._is_unusual(monitor) }} then 0
            when observed_value is null then 3
            when expected_low is null then 2
            else 1
        end,
        coalesce(abs(observed_value - expected_value), 0) desc,
        period_number desc
    ) as place

from (
{{ judged }}
) as judged
order by place
limit {{ limit }}
{%- endmacro %}
