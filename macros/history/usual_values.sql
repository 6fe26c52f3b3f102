{# What is usual for a value that is measured once in each run, such as a table's size. #}

{# It is learned from the `past` runs before the latest, once there are `needed`. `days` show a weekly pattern. #}
{% macro _usual_value_rule() %}
    {{ return({'past': 14, 'needed': 3, 'days': 15}) }}
{% endmacro %}


{#
    A query for the latest of the `runs` that share `keys`: its `observed_value`, `executed_at`, `invocation_id` and
    `past_runs`, with `expected_value`, `expected_low` and `expected_high`, which are null while there are too few.
    `runs` is a from-clause item with the keys, `observed_value` and the columns of _run_order.
    `rule` has the `unit` (volume, metric, or null for a share of nulls) and the `min_change` that can be unusual.
#}
{% macro _usual_values(runs, keys, rule) -%}
{%- set counts = hindsight._usual_value_rule() -%}
{%- set newest_first = 'partition by ' ~ keys ~ ' order by ' ~ hindsight._run_order('desc') -%}
{%- set seconds = hindsight._epoch_seconds('executed_at') -%}
{%- set min_margin = {
    'volume': 'greatest(' ~ rule.min_change ~ ' * abs(#), 2 * sqrt(abs(#)))',
    'metric': rule.min_change ~ ' * abs(#)',
    'null': rule.min_change | string,
}[rule.unit] -%}
with

numbered_values as (

    select
        {{ keys }},
        executed_at,
        invocation_id,
        cast(observed_value as {{ hindsight._column_types().float }}) as observed_value,
        row_number() over ({{ newest_first }}) - 1 as runs_ago,
        observed_value - lead(observed_value) over ({{ newest_first }}) as step,
        first_value({{ seconds }}) over ({{ newest_first }} rows unbounded preceding) - {{ seconds }} as seconds_ago

    from {{ runs }}

),

recent_values as (

    select
        *,
        {% for weeks in [1, 2] -%}
        avg(case when abs(seconds_ago - {{ weeks }} * 604800) < 43200 then observed_value end)
            over (partition by {{ keys }}) as value_{{ weeks }}_weeks_ago,
        {% endfor -%}
        case when runs_ago > 0 then observed_value end as past_value,
        case when runs_ago between 1 and {{ counts.past - 1 }} then step end as past_step

    from numbered_values
    where runs_ago <= {{ counts.past }} or seconds_ago < {{ counts.days }} * 86400

),

learned_values as (

    select * from recent_values where runs_ago <= {{ counts.past }}

),

step_quartiles as (

    {{ hindsight._with_quantiles('learned_values', 'past_step', keys, {'small_step': 0.25, 'large_step': 0.75}) }}

),

-- Each past value, as it would be by now if steady growth had gone on.
grown_values as (

    select *, past_value + runs_ago * {{ hindsight._steady_change('small_step', 'large_step', 0) }} as grown_value
    from step_quartiles

),

middle_values as (

    {{ hindsight._with_quantiles('grown_values', 'grown_value', keys, {'middle': 0.5}) }}

),

spreads as (

    {{ hindsight._with_quantiles('middle_values', 'abs(grown_value - middle)', keys, {'spread': 0.5}) }}

),

margins as (

    select
        *,
        count(past_value) over (partition by {{ keys }}) as past_runs,
        min(past_value) over (partition by {{ keys }}) as smallest,
        greatest(6 * spread, {{ min_margin | replace('#', 'middle') }}) as margin,
        {{ min_margin | replace('#', 'value_1_weeks_ago') }} as weekly_margin

    from spreads

),

-- A table that is small every Sunday is usual on Sundays.
weekly_values as (

    select
        *,
        abs(observed_value - middle) > margin
        and abs(observed_value - value_1_weeks_ago) <= weekly_margin
        and abs(coalesce(value_2_weeks_ago, value_1_weeks_ago) - value_1_weeks_ago) <= weekly_margin as is_weekly

    from margins
    where runs_ago = 0

),

expected_values as (

    select
        *,
        case
            when past_runs < {{ counts.needed }} then null
            when is_weekly then value_1_weeks_ago
            when smallest >= 0 and middle < 0 then 0
            else middle
        end as expected_value,
        case when is_weekly then weekly_margin else margin end as expected_margin

    from weekly_values

)

select
    {{ keys }},
    executed_at,
    invocation_id,
    observed_value,
    past_runs,
    expected_value,
    case
        when expected_value is null then null
        {% if rule.unit == 'volume' -%}
        when smallest >= 1 then greatest(floor(expected_value - expected_margin), 1)
        {% endif -%}
        when smallest >= 0 then greatest(expected_value - expected_margin, 0)
        else expected_value - expected_margin
    end as expected_low,
    {{ 'ceil' if rule.unit == 'volume' }}(expected_value + expected_margin) as expected_high

from expected_values
{%- endmacro %}
