{# From `errors` to `ranges`: the judged periods, with `expected_low` and `expected_high` unless still learning. #}
{% macro _range_steps(monitor, calendar) -%}
{%- set limits = monitor.limits -%}
{%- set group = 'over (partition by ' ~ hindsight._series_keys(monitor) ~ ')' -%}
{#- A share of few rows varies by chance alone. -#}
{%- set by_chance = '3 * sqrt(abs(expected_value * (1 - expected_value)) / nullif(row_count, 0))' -%}
{%- set three_rows = hindsight._ratio(3, 'row_count') -%}
{%- set null_margin = 'greatest(' ~ limits.min_null_change ~ ', ' ~ three_rows ~ ', ' ~ by_chance ~ ')' -%}
{%- set drop_margin = null_margin if monitor.kind == 'null' else limits.min_drop ~ ' * abs(expected_value)' -%}
{#- Busy days are common in counts. A metric can be negative, so its margin is the same both ways. -#}
{%- set spike_margin = limits.min_spike ~ ' * abs(expected_value)' if monitor.kind == 'volume' else drop_margin -%}
bounds as (

    select
        *,
        least({{ hindsight._errors_away(-limits.drop_errors) }}, expected_value - {{ drop_margin }}) as low,
        greatest({{ hindsight._errors_away(limits.spike_errors) }}, expected_value + {{ spike_margin }}) as high,
        min(past_value) {{ group }} >= 0 as is_never_negative,
        max(abs(past_value - round(past_value))) {{ group }} = 0 as is_whole,
        count(case when past_value = 0 and slot_value != 0 and miss is not null then 1 end) {{ group }} as outages,
        count(case when slot_value = 0 and past_value != 0 then 1 end) {{ group }} as stray_periods,
        min(case when slot_value = 0 then past_value end) {{ group }} as smallest_stray,
        max(case when slot_value = 0 then past_value end) {{ group }} as largest_stray

    from errors

),

ranges as (

    select
        *,
        case
            when past_periods < {{ calendar.needed }} or expected_value is null then null
            {% if monitor.kind == 'volume' -%}
            -- However noisy a busy table is, no rows at all is unusual.
            when is_whole and low < 1 and expected_value >= 8 and outages <= 0.08 * past_periods then 1
            when is_whole and low > 0 then round(low)
            {% endif -%}
            when is_never_negative then greatest(low, 0)
            -- Periods that are mostly empty, but now and then are not.
            when expected_value = 0 and stray_periods >= 3 then least(low, 2 * smallest_stray)
            else low
        end as expected_low,
        case
            when past_periods < {{ calendar.needed }} or expected_value is null then null
            {% if monitor.kind == 'null' -%}
            when high > 1 then 1
            {% else -%}
            when expected_value = 0 and stray_periods >= 3 then greatest(high, 2 * largest_stray)
            {% endif -%}
            {% if monitor.kind == 'volume' -%}
            when is_whole then round(greatest(high, expected_value + 3))
            {% endif -%}
            else high
        end as expected_high

    from bounds
    where period_number >= {{ calendar.past }}

)
{%- endmacro %}
