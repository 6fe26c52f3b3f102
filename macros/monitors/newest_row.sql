{# Freshness: the age of the newest row now, against its age at the same time on earlier days. Ages are in seconds. #}

{# A query for the present age, as _monitor_sql needs it. #}
{% macro _judged_ages(monitor, calendar, table) -%}
{%- set keys = hindsight._series_keys(monitor) -%}
{%- set limits = monitor.limits -%}
{%- set column = monitor.timestamp_column -%}
{%- set seconds = hindsight._local_seconds(column, calendar.offsets) -%}
{#- Past loads count as if they had been late. A date does not tell when on its day the row came. -#}
{%- set lateness = 'case when ' ~ hindsight._is_date(column) ~ ' then 86400'
    ~ ' else ' ~ (limits.late_hours * 3600) | int ~ ' end' -%}
{%- set seconds_ago = calendar.now ~ ' - ' ~ lateness ~ ' - ' ~ seconds -%}
{%- set periods_ago = 'floor((' ~ seconds_ago ~ ') / ' ~ calendar.seconds ~ '.0)' -%}
{#- Up to a day ahead, for a column of local times that has no zone. -#}
{%- set scan = {
    'period_number': calendar.last ~ ' - greatest(' ~ periods_ago ~ ', 0)',
    'measure': 'cast(max(' ~ seconds ~ ') as ' ~ hindsight._column_types().float ~ ')',
    'filter': hindsight._roughly_between(column, calendar.starts[0] - calendar.seconds, calendar.now)
        ~ ' and ' ~ seconds ~ ' < ' ~ (calendar.now + 86400),
} -%}
with

{{ hindsight._period_series(monitor, calendar, table, scan) }},

ages as (

    select
        *,
        {{ calendar.starts[0] }} + period_number * {{ calendar.seconds }} - max(measured) over (
            partition by {{ keys }} order by period_number rows between unbounded preceding and current row
        ) as age,
        max(case when row_count > 0 then period_number end) over (partition by {{ keys }}) as last_load_number,
        count(*) over (partition by {{ keys }}) - 1 as known_periods

    from periods

),

past as (

    -- The present wait is not learned from, so that a stalled feed never becomes usual.
    select
        *,
        case
            when {{ hindsight._is_ignored_period(calendar) }} then null
            when period_number < {{ calendar.last }} and period_number <= last_load_number then age
        end as past_value

    from ages

),

{{ hindsight._pattern_steps(keys, calendar) }},

forecasts as (

    -- A feed that stopped in its first week has no past at this time of the week.
    select *, coalesce(slot_value, {{ calendar.season * calendar.seconds }}) as expected_value
    from patterns

),

{{ hindsight._error_steps(keys, calendar) }}

select
    {{ keys }},
    period_number,
    known_periods as past_periods,
    greatest(age, 0) as observed_value,
    expected_value,
    case when known_periods >= {{ calendar.needed }} then 0 end as expected_low,
    case when known_periods >= {{ calendar.needed }} then round(greatest(
        coalesce({{ hindsight._errors_away(limits.spike_errors) }}, 0), {{ 1 + limits.min_spike }} * expected_value
    )) end as expected_high

from errors
where period_number = {{ calendar.last }} and not {{ hindsight._is_ignored_period(calendar) }}
{%- endmacro %}


{# The same for a table that has no row in the periods that are learned from. Only this reads all partitions. #}
{% macro _judged_long_stall(monitor, calendar, table) -%}
select
    *,
    {{ calendar.last }} as period_number,
    0 as expected_low,
    {{ calendar.now - calendar.starts[0] }} as expected_high

from (
    select
        {{ hindsight._group_columns(monitor) }}
        {{ calendar.now }} - max({{ hindsight._local_seconds(monitor.timestamp_column, calendar.offsets) }})
            as observed_value

    from {{ table }}
    where ({{ monitor.timestamp_column }}) < '{{ hindsight._format_seconds(calendar.now, "%Y-%m-%d") }}'
    {% if monitor.groups %}group by {{ range(1, monitor.groups | length + 1) | join(', ') }}{% endif %}
) as ages
{%- endmacro %}
