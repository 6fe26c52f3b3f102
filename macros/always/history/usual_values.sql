{# What is usual for a value that is measured once in each run, such as a table's size. #}

{#
    It is learned from one run a day, so that reruns teach nothing: on each of the last `days` days, and at least on
    the last `run_days` days that had a run. Until there are `needed` such days, the first `needed` runs stand in.
#}
{% macro _usual_value_rule() %}
    {{ return({'days': 14, 'run_days': 7, 'needed': 3}) }}
{% endmacro %}


{# SQL for the nearest whole number of days, so that a daily job's runs each get their own, whenever it starts. #}
{% macro _nearest_days(seconds) -%}
    floor(({{ seconds }}) / 86400.0 + 0.5)
{%- endmacro %}


{#
    A query for the latest of the `runs` that share `keys`: its `observed_value`, `executed_at`, `invocation_id` and
    `past_runs`, with `expected_value`, `expected_low` and `expected_high`, which are null while there are too few.
    `runs` is a from-clause item with the keys, `observed_value` and the columns of _newest_first.
    `rule` has the `unit` (volume, metric, or null for a share of nulls) and the `min_change` that can be unusual.
#}
{% macro _usual_values(runs, keys, rule) -%}
{%- set counts = hindsight._usual_value_rule() -%}
{%- set newest_first = 'partition by ' ~ keys ~ ' order by ' ~ hindsight._newest_first() -%}
{%- set seconds = hindsight._warehouse('epoch_seconds')('executed_at') -%}
{%- set days_ago = hindsight._nearest_days('seconds_ago') -%}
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
        recorded_at,
        stored_at,
        invocation_id,
        cast(observed_value as {{ hindsight._column_types().float }}) as observed_value,
        row_number() over ({{ newest_first }}) - 1 as runs_ago,
        observed_value - lag(observed_value) over ({{ newest_first }}) as next_change,
        lag({{ seconds }}) over ({{ newest_first }}) - {{ seconds }} as seconds_to_next,
        first_value({{ seconds }}) over ({{ newest_first }} rows unbounded preceding) - {{ seconds }} as seconds_ago

    from {{ runs }}

),

dated_values as (

    select
        *,
        {{ days_ago }} as days_ago,
        count(case when {{ days_ago }} > {{ hindsight._nearest_days('seconds_ago - seconds_to_next') }} then 1 end)
            over ({{ newest_first }} rows unbounded preceding) as run_days_ago,
        count(case when next_change != 0 then 1 end) over ({{ newest_first }} rows unbounded preceding) as changes_ago

    from numbered_values

),

recent_values as (

    select
        *,
        max(run_days_ago) over (partition by {{ keys }}) >= {{ counts.needed }} as has_days,
        max(runs_ago) over (partition by {{ keys }}) - runs_ago < {{ counts.needed }} as is_among_first,
        -- Of each day, the run to learn from is the one nearest to the latest run's time of day.
        row_number() over (
            partition by {{ keys }}, run_days_ago order by abs(seconds_ago - days_ago * 86400), runs_ago
        ) as rank_in_day

    from dated_values
    where days_ago <= {{ counts.days }} or run_days_ago <= {{ counts.run_days }}

),

chosen_values as (

    select
        *,
        case when runs_ago > 0 then observed_value end as past_value,
        case when has_days then days_ago else changes_ago end as steps_ago

    from recent_values
    where runs_ago = 0 or case when has_days then rank_in_day = 1 else is_among_first end

),

learned_values as (

    select
        *,
        {% for weeks in [1, 2] -%}
        max(case when days_ago = {{ weeks * 7 }} then observed_value end)
            over (partition by {{ keys }}) as value_{{ weeks }}_weeks_ago,
        {% endfor -%}
        count(past_value) over (partition by {{ keys }}) as past_runs,
        (past_value - lead(past_value) over ({{ newest_first }}))
            / greatest(lead(steps_ago) over ({{ newest_first }}) - steps_ago, 1) as past_step

    from chosen_values

),

step_quartiles as (

    {{ hindsight._with_quantiles('learned_values', 'past_step', keys, {'small_step': 0.25, 'large_step': 0.75}) }}

),

-- Each past value, as it would be by now if steady growth had gone on.
grown_values as (

    select
        *,
        case
            -- Of an even number the newest is left out, or two levels could tie and make all between them usual.
            when run_days_ago = 1 and has_days and mod(past_runs, 2) = 0 then null
            else past_value + steps_ago * {{ hindsight._steady_change('small_step', 'large_step', 0) }}
        end as grown_value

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
            {% if rule.unit == 'null' -%}
            when middle > 1 then 1
            {% endif -%}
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
    {% if rule.unit == 'null' -%}
    case when expected_value + expected_margin > 1 then 1 else expected_value + expected_margin end as expected_high
    {%- else -%}
    {{ 'ceil' if rule.unit == 'volume' }}(expected_value + expected_margin) as expected_high
    {%- endif %}

from expected_values
{%- endmacro %}
