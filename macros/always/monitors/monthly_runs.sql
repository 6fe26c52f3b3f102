{#
    From `habits` to `monthly_bounds`: the judged periods, with `expected`, `low` and `high`. If this day of the month
    was odd in most earlier months, as a billing day is, its extra is allowed. The extra is also required, unless odd
    days are so common that chance could explain it. The last days of months count as one day, whatever their number.
#}
{% macro _monthly_steps(keys, calendar) -%}
{%- set numbers_by_day = {} -%}
{%- set first_day = modules.datetime.datetime(1970, 1, 1) -%}
{%- for start in calendar.starts[1:] if calendar.period == 'day' -%}
    {%- set next_day = (first_day + modules.datetime.timedelta(days=start // 86400)).day -%}
    {%- do numbers_by_day.setdefault(next_day | string, []).append(loop.index0) -%}
{%- endfor -%}
{%- set same_day = 'over (partition by ' ~ keys ~ ', month_day)' -%}
month_days as (

    select
        *,
        case
            {% for day, numbers in numbers_by_day.items() if numbers[-1] >= calendar.past -%}
            when period_number in ({{ numbers | join(', ') }}) then {{ day }}
            {% endfor -%}
            when period_number >= {{ calendar.past }} then 0
        end as month_day,
        case
            when past_value < plain_low or past_value > plain_high then past_value - expected_value
            when past_value is not null then 0
        end as excess

    from habits

),

judged_month_days as (

    select * from month_days where month_day is not null

),

excesses as (

    {{ hindsight._with_quantiles(
        'judged_month_days', 'excess', keys ~ ', month_day', {'small_excess': 0.4, 'large_excess': 0.6}
    ) }}

),

extras as (

    select
        *,
        case
            when small_excess_count >= 2 then {{ hindsight._steady_change('small_excess', 'large_excess', 0) }}
            else 0
        end as extra,
        case
            when odd_periods <= 0.04 * past_periods then 1
            when odd_periods > 0.15 * past_periods then 0
            when min(excess) {{ same_day }} > 0 or max(excess) {{ same_day }} < 0 then 1
            else 0
        end as required_share

    from excesses

),

monthly_bounds as (

    select
        *,
        expected_value + required_share * extra as expected,
        plain_low + least(0.6 * required_share * extra, 1.6 * extra) as low,
        plain_high + greatest(0.6 * required_share * extra, 1.6 * extra) as high

    from extras
    where period_number >= {{ calendar.past }}

)
{%- endmacro %}
