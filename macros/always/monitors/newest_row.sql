{# Freshness: the age of the newest row now, against its age at the same time on earlier days. Ages are in seconds. #}

{# A query for the present age, as _monitor_sql needs it. #}
{% macro _judged_ages(monitor, calendar, table) -%}
{%- set keys = monitor.group_keys -%}
{%- set limits = monitor.limits -%}
{%- set group = 'over (partition by ' ~ keys ~ ')' -%}
{%- set in_order = 'partition by ' ~ keys ~ ' order by period_number' -%}
{%- set is_ignored = calendar.is_ignored -%}
with

{{ hindsight._load_series(monitor, calendar, table) }},

moments as (

    select
        *,
        {{ hindsight._moment_of('period_number', calendar) }} as moment,
        max(measured) over ({{ in_order }} rows between unbounded preceding and current row) as latest_load,
        max(measured) over ({{ in_order }} rows between unbounded preceding and 1 preceding) as previous_load,
        max(measured) {{ group }} as last_load,
        max(case when row_count > 0 then period_number end) {{ group }} as last_load_number,
        count(case when period_number >= {{ calendar.first_usual }} then 1 end) {{ group }} - 1 as known_periods,
        count(close_call) {{ group }} <= 0.02 * count(*) {{ group }} as is_punctual

    from periods

),

newest_rows as (

    -- If loads have come close to this time, past loads count as if they had been late by the full grace.
    select
        *,
        case
            when is_punctual or period_number = {{ calendar.last }} then latest_load
            else coalesce(early_load, previous_load)
        end as newest_time

    from moments

),

ages as (

    select
        *,
        moment - newest_time as age,
        {{ hindsight._ignored_seconds('newest_time', 'moment', monitor, calendar) }} as ignored_seconds

    from newest_rows

),

past as (

    -- The present wait is not learned from, so that a stalled feed never becomes usual.
    select
        *,
        case
            when {{ is_ignored }} or period_number < {{ calendar.first_usual }} then null
            when period_number < {{ calendar.last }} and period_number <= last_load_number then age - ignored_seconds
        end as past_value

    from ages

),

{{ hindsight._pattern_steps(monitor, calendar) }},

forecasts as (

    select
        *,
        coalesce(
            -- After a holiday on Monday, the wait that is usual on Mondays is usual on Tuesday.
            case when period_number = {{ calendar.last }} then max(case
                when period_number = {{ calendar.last }} or ({{ is_ignored }} and moment > last_load) then slot_value
            end) {{ group }} end,
            slot_value,
            -- A feed that stopped in its first week has no past at this time of the week.
            {{ calendar.season * calendar.seconds }}
        ) as expected_value

    from patterns

),

{{ hindsight._error_steps(monitor, calendar) }}

select
    {{ keys }},
    {% for name in calendar.get('stretches', {}) -%}
    has_rows_{{ name }},
    {% endfor -%}
    filled_periods,
    row_count,
    period_number,
    period_number as last_usual_period,
    known_periods as past_periods,
    greatest(age, 0) as observed_value,
    expected_value,
    case when known_periods >= {{ calendar.needed }} and can_be_judged then 0 end as expected_low,
    case when known_periods >= {{ calendar.needed }} and can_be_judged then round(ignored_seconds + greatest(
        coalesce({{ hindsight._away(limits.spike_errors ~ ' * usual_error') }}, 0),
        {{ 1 + limits.min_spike }} * expected_value,
        -- A load that came early is older than usual, but no fault.
        case when is_punctual then expected_value + {{ limits.late_hours * 3600 }} else 0 end
    )) end as expected_high

from errors
where period_number = {{ calendar.last }} and not {{ is_ignored }}
{%- endmacro %}


{#
    CTEs up to `periods`, in which `measured` is the last load that came at least the short grace before the period's
    moment, and `early_load` the last that came the full grace before it. `close_call` is 1 if a load only just missed
    the moment before.
#}
{% macro _load_series(monitor, calendar, table) -%}
{%- set column = monitor.timestamp_column -%}
{%- set float = hindsight._column_types().float -%}
{%- set full_grace = (monitor.limits.late_hours * 3600) | int -%}
{%- set short_grace = full_grace // 4 -%}
{%- set delay = monitor.delay * hindsight._period_rule(monitor.period).seconds -%}
{%- set longest_period = 31 * 86400 if calendar.period == 'month' else calendar.seconds -%}
{%- set day_grace = longest_period if monitor.in_whole_periods else 86400 -%}
{%- set arrival = 'load_time + ' ~ delay -%}
{%- set is_early = arrival ~ ' + ' ~ full_grace ~ ' <= ' ~ hindsight._moment_of('load_number', calendar) -%}
{%- set is_close = arrival ~ ' - ' ~ full_grace ~ ' <= ' ~ hindsight._moment_of('load_number - 1', calendar) -%}
{%- set scan = {
    'time': 'load_time',
    'period_number': 'load_number',
    'measure': 'max(load_time)',
    'more_measures': {
        'early_load': 'max(case when is_day or ' ~ is_early ~ ' then load_time end)',
        'close_call': 'max(case when not is_day and ' ~ is_close ~ ' then 1 end)',
    },
    'filter': 'true',
} -%}
{%- set keyed_groups = [] -%}
{%- for group in monitor.groups -%}
    {%- do keyed_groups.append(dict(group, sql=group.key)) -%}
{%- endfor -%}
minutes as (

    select
        {% for group in monitor.groups %}{{ group.sql }} as {{ group.key }}, {% endfor %}
        floor({{ hindsight._warehouse('epoch_seconds')(column) }} / 60.0) as minute_number,
        max({{ column }}) as last_time,
        {{ monitor.rows }} as minute_rows

    from {{ table }}
    where {{ hindsight._roughly_between(monitor, calendar.starts[0] - calendar.seconds - delay, calendar.now) }}
    group by {{ range(1, monitor.groups | length + 2) | join(', ') }}

),

load_times as (

    select
        *,
        cast({{ hindsight._local_seconds('last_time', calendar.offsets) }} as {{ float }}) as load_time,
        {{ hindsight._warehouse('epoch_seconds')('last_time') }}
            = 86400.0 * {{ hindsight._warehouse('epoch_days')('last_time') }} as is_utc_midnight

    from minutes

),

dated_loads as (

    select
        *,
        {{ 'true or ' if monitor.in_whole_periods }}is_utc_midnight or load_time = 86400 * floor(load_time / 86400)
            as is_day

    from load_times
    -- Up to a day ahead, for a column of local times that has no zone.
    where load_time < {{ calendar.now + 86400 }}

),

loads as (

    -- A date, or a time that was cut to midnight, does not tell when on its day the row came.
    {% set with_grace = arrival ~ ' + case when is_day then ' ~ day_grace ~ ' else ' ~ short_grace ~ ' end' -%}
    select *, {{ hindsight._next_moment_number(with_grace, calendar) }} as load_number
    from dated_loads

),

{{ hindsight._period_series(dict(monitor, groups=keyed_groups, rows='sum(minute_rows)'), calendar, 'loads', scan) }}
{%- endmacro %}


{# SQL for the time of the moment with this number. #}
{% macro _moment_of(number, calendar) %}
    {% if calendar.period != 'month' %}
        {{ return('(' ~ calendar.starts[0] ~ ' + (' ~ number ~ ') * ' ~ calendar.seconds ~ '.0)') }}
    {% endif %}

    {% set cases = [] %}
    {% for start in calendar.starts %}
        {% do cases.append('when ' ~ loop.index0 ~ ' then ' ~ start) %}
    {% endfor %}
    {{ return('case ' ~ number ~ ' ' ~ cases | join(' ') ~ ' end') }}
{% endmacro %}


{# SQL for the number of the first moment from `time` on, or of the last moment. It is negative if `time` is too old. #}
{% macro _next_moment_number(time, calendar) %}
    {% if calendar.period != 'month' %}
        {% set periods_ago = 'floor((' ~ calendar.now ~ ' - (' ~ time ~ ')) / ' ~ calendar.seconds ~ '.0)' %}
        {{ return(calendar.last ~ ' - greatest(' ~ periods_ago ~ ', 0)') }}
    {% endif %}

    {% set cases = [] %}
    {% for moment in [calendar.starts[0] - calendar.seconds] + calendar.starts[:calendar.last] %}
        {% do cases.append('when ' ~ time ~ ' <= ' ~ moment ~ ' then ' ~ (loop.index0 - 1)) %}
    {% endfor %}
    {{ return('case ' ~ cases | join(' ') ~ ' else ' ~ calendar.last ~ ' end') }}
{% endmacro %}


{# SQL for how much of the time from `start` to `end` lies on ignored days. #}
{% macro _ignored_seconds(start, end, monitor, calendar) %}
    {% set overlaps = [] %}
    {% for date in monitor.ignore_dates | unique %}
        {% set midnight = hindsight._seconds_of(date) %}
        {% if midnight > calendar.starts[0] - calendar.seconds - 86400 and midnight < calendar.now %}
            {% set overlap_start = 'greatest(' ~ start ~ ', ' ~ midnight ~ ')' %}
            {% set overlap_end = 'least(' ~ end ~ ', ' ~ (midnight + 86400) ~ ')' %}
            {% do overlaps.append('greatest(' ~ overlap_end ~ ' - ' ~ overlap_start ~ ', 0)') %}
        {% endif %}
    {% endfor %}
    {{ return(overlaps | join(' + ') or '0') }}
{% endmacro %}
