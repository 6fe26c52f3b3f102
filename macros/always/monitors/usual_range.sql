{#
    From `errors` to `ranges`: the judged periods, with `expected_low` and `expected_high` unless still learning, and
    the group's `last_usual_period`.
#}
{% macro _range_steps(monitor, calendar) -%}
{%- set limits = monitor.limits -%}
{%- set keys = monitor.group_keys -%}
{%- set group = 'over (partition by ' ~ keys ~ ')' -%}
{#- A share of few rows varies by chance alone. -#}
{%- set by_chance = '3 * sqrt(abs(expected_value * (1 - expected_value)) / nullif(row_count, 0))' -%}
{%- set three_rows = hindsight._ratio(3, 'row_count') -%}
{%- set null_margin = 'greatest(' ~ limits.min_null_change ~ ', ' ~ three_rows ~ ', ' ~ by_chance ~ ')' -%}
{%- set drop_margin = null_margin if monitor.kind == 'null' else limits.min_drop ~ ' * abs(expected_value)' -%}
{#- Busy days are common in counts. A metric can be negative, so its margin is the same both ways. -#}
{%- set spike_margin = limits.min_spike ~ ' * abs(expected_value)' if monitor.kind == 'volume' else drop_margin -%}
{%- set max_jump = limits.max_jump ~ ' * abs(expected_value)' -%}
jumps as (

    {{ hindsight._with_quantiles('errors', 'miss', keys, {'rare_drop': 0.03, 'rare_spike': 0.97}) }}

),

bounds as (

    select
        *,
        least(
            {{ hindsight._away(-limits.drop_errors ~ ' * usual_error') }},
            greatest({{ hindsight._away('1.3 * coalesce(rare_drop, 0)') }}, expected_value - {{ max_jump }}),
            expected_value - {{ drop_margin }}
        ) as plain_low,
        greatest(
            {{ hindsight._away(limits.spike_errors ~ ' * usual_error') }},
            least({{ hindsight._away('1.3 * coalesce(rare_spike, 0)') }}, expected_value + {{ max_jump }}),
            expected_value + {{ spike_margin }}
        ) as plain_high

    from jumps

),

habits as (

    select
        *,
        min(past_value) {{ group }} >= 0 as is_never_negative,
        max(case when period_number >= {{ calendar.first_usual }} then abs(observed_value - round(observed_value)) end)
            {{ group }} = 0 as is_whole,
        count(case when past_value = 0 and slot_value != 0 and miss is not null then 1 end) {{ group }} as outages,
        count(case when slot_value = 0 and past_value != 0 then 1 end) {{ group }} as stray_periods,
        min(case when slot_value = 0 then past_value end) {{ group }} as smallest_stray,
        max(case when slot_value = 0 then past_value end) {{ group }} as largest_stray,
        count(case when past_value < plain_low or past_value > plain_high then 1 end) {{ group }} as odd_periods,
        max(case
            when {{ hindsight._is_unusual(monitor, 'plain') }} then null
            when row_count > 0 or (expected_value = 0 and observed_value = 0) then period_number
        end) {{ group }} as last_usual_period

    from bounds

),

{{ hindsight._monthly_steps(keys, calendar) }},

ranges as (

    select
        {{ keys }},
        {{ hindsight._carried_columns(calendar) | join(', ') }},
        period_number,
        expected as expected_value,
        case
            when past_periods < {{ calendar.needed }} or not can_be_judged then null
            {% if monitor.kind == 'volume' -%}
            -- However noisy a busy table is, no rows at all is unusual.
            when is_whole and low < 1 and expected >= 8 and outages <= 0.08 * past_periods then 1
            when is_whole and low > 0 then round(low)
            {% endif -%}
            when is_never_negative then greatest(low, 0)
            -- Periods that are mostly empty, but now and then are not.
            when expected = 0 and stray_periods >= 3 then least(low, 2 * smallest_stray)
            else low
        end as expected_low,
        case
            when past_periods < {{ calendar.needed }} or not can_be_judged then null
            {% if monitor.kind == 'null' -%}
            when high > 1 then 1
            {% else -%}
            when expected = 0 and stray_periods >= 3 then greatest(high, 2 * largest_stray)
            {% endif -%}
            {% if monitor.kind == 'volume' -%}
            when is_whole then round(greatest(high, expected + 3))
            {% endif -%}
            else high
        end as expected_high

    from monthly_bounds

)
{%- endmacro %}


{# What a judged row has besides its keys, its number and what is expected of it. #}
{% macro _carried_columns(calendar) %}
    {% set columns = ['observed_value', 'row_count', 'past_periods', 'filled_periods', 'last_usual_period'] %}
    {% for name in calendar.get('stretches', {}) %}
        {% do columns.append('has_rows_' ~ name) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
