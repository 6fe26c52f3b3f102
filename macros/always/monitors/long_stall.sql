{#
    The test's SQL for a table that has no row in the periods that are learned from. It always fails, and only this
    reads all partitions.
#}
{% macro _long_stall_sql(monitor, calendar, table, last) %}
    {% set judged = hindsight._judged_long_stall(monitor, calendar, table) %}
    {% set worst = hindsight._query(hindsight._worst_periods(monitor, none, judged))[0] %}
    {# A table that was emptied has lost its past. One whose rows are only old has none to lose. #}
    {% set memory = last.memory if last and worst.observed_value is none else {'has_learned': false} %}
    {% set reading = hindsight._reading(monitor, calendar, worst) %}
    {% if reading.observed_value is none %}
        {% do reading.update(message='no rows have been loaded') %}
    {% else %}
        {% do reading.update(message=reading.observation ~ '; ' ~ calendar.no_rows_text) %}
    {% endif %}
    {% do hindsight._keep_reading(dict(reading, memory=dict(memory, scope=monitor.scope))) %}
    {{ return(hindsight._unusual_sql(monitor, calendar, judged, worst, reading)) }}
{% endmacro %}


{# The join gives an empty table one row, with no age. #}
{% macro _judged_long_stall(monitor, calendar, table) -%}
select
    ages.*,
    {{ calendar.last }} as period_number,
    0 as past_periods,
    0 as expected_value,
    0 as expected_low,
    {{ calendar.now - calendar.starts[0] }} as expected_high

from (select 0 as only_group) as one_row
left join (
    select
        {% for group in monitor.groups %}{{ group.sql }} as {{ group.key }}, {% endfor %}
        0 as only_group,
        {{ calendar.now }} - max({{ hindsight._local_seconds(monitor.timestamp_column, calendar.offsets) }})
            as observed_value

    from {{ table }}
    where {{ hindsight._roughly_between(monitor, hindsight._seconds_of('2002-01-01'), calendar.starts[0]) }}
    {% if monitor.groups %}group by {{ range(1, monitor.groups | length + 1) | join(', ') }}{% endif %}
) as ages on one_row.only_group = ages.only_group
{%- endmacro %}
