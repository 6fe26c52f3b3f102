{#
    The engine of the volume, metric and null monitors. A period's forecast is the median of its place in the week,
    times the level of the last three blocks, carried forward by steady growth. The same forecast, made for each past
    period, tells how wrong it usually is. Each step takes a quantile, so that a past outage teaches nothing.
#}

{# A query for the judged periods, as _monitor_sql needs it. #}
{% macro _judged_periods(monitor, calendar, table) -%}
{%- set keys = monitor.group_keys -%}
{%- set scan = {
    'time': hindsight._local_seconds(monitor.timestamp_column, calendar.offsets),
    'period_number': hindsight._period_number(monitor, calendar),
    'measure': hindsight._measure(monitor),
    'filter': hindsight._roughly_between(monitor, calendar.starts[0], calendar.starts[-1]),
} -%}
{%- set pattern_steps -%}
{{ hindsight._period_series(monitor, calendar, table, scan) }},

observed as (

    select
        *,
        case
            when {{ calendar.is_ignored }} then null
            {% if calendar.season == 1 -%}
            -- A young table began part of the way through its first week or month.
            when period_number = min(period_number) over (partition by {{ keys }})
                and period_number between 1 and {{ calendar.past - calendar.needed - 1 }} then null
            {% endif -%}
            -- A period with no rows has no share of nulls.
            else {{ 'measured' if monitor.kind == 'null' else 'coalesce(measured, 0)' }}
        end as observed_value

    from periods

),

{% if calendar.first_usual -%}
{{ hindsight._new_level_steps(monitor, calendar) }},
{%- else -%}
past as (

    select *, case when period_number < {{ calendar.past }} then observed_value end as past_value
    from observed

),
{%- endif %}

{{ hindsight._pattern_steps(monitor, calendar) }}
{%- endset -%}
{%- set many_ctes = hindsight._traits().many_ctes -%}
{%- set forecast_steps -%}
{{ many_ctes | replace('<last>', 'patterns') | replace('<ctes>', pattern_steps) }},

{{ hindsight._growth_steps(keys, calendar) }}
{%- endset -%}
with

{{ many_ctes | replace('<last>', 'forecasts') | replace('<ctes>', forecast_steps) }},

{{ hindsight._error_steps(monitor, calendar) }},

{{ hindsight._range_steps(monitor, calendar) }}

select * from ranges
{%- endmacro %}


{# From `past` to `patterns`, which adds `slot_value`: the median of the periods at the same place in the week. #}
{% macro _pattern_steps(monitor, calendar) -%}
{%- set keys = monitor.group_keys -%}
{%- set is_ignored = calendar.is_ignored -%}
counted as (

    select
        *,
        {% if monitor.kind == 'null' -%}
        -- Empty periods count too, or a weekly load would never have enough.
        count(case when period_number < {{ calendar.past }} and not {{ is_ignored }} then 1 end)
        {%- else -%}
        count(past_value)
        {%- endif %} over (partition by {{ keys }}) as past_periods,
        row_count = 0 and lag(row_count) over (partition by {{ keys }} order by period_number) = 0 as is_still_empty

    from past

),

slots as (

    select
        *,
        {% if calendar.period == 'hour' -%}
        -- Hours follow the daily pattern until there are three weeks of them.
        mod(period_number, case when past_periods >= {{ 3 * calendar.season }} then {{ calendar.season }} else 24 end)
        {%- else -%}
        mod(period_number, {{ calendar.season }})
        {%- endif %} as slot

    from counted

),

{% if monitor.kind == 'null' -%}
slot_medians as (

    {{ hindsight._with_quantiles('slots', 'past_value', keys ~ ', slot', {'slot_median': 0.5}) }}

),

overall_medians as (

    {{ hindsight._with_quantiles('slot_medians', 'past_value', keys, {'overall_median': 0.5}) }}

),

patterns as {{ hindsight._traits().cte_fence }}(

    -- A weekday that never had rows has no share of its own.
    select *, coalesce(slot_median, overall_median) as slot_value
    from overall_medians

)
{%- else -%}
patterns as {{ hindsight._traits().cte_fence }}(

    {{ hindsight._with_quantiles('slots', 'past_value', keys ~ ', slot', {'slot_value': 0.5}) }}

)
{%- endif %}
{%- endmacro %}


{# From `patterns` to `forecasts`, which adds `expected_value`. #}
{% macro _growth_steps(keys, calendar) -%}
{%- set first_judged_block = calendar.past // calendar.block -%}
ratios as (

    select
        *,
        cast(floor({{ hindsight._ratio('period_number', calendar.block) }}) as {{ hindsight._column_types().integer }})
            as block_number,
        case when sign(past_value) = sign(slot_value) then past_value / nullif(slot_value, 0) end as ratio

    from patterns

),

levels as (

    {{ hindsight._with_quantiles('ratios', 'ratio', keys ~ ', block_number', {'block_level': 0.5}) }}

),

earlier_levels as (

    select
        *,
        {% for back in [1, 2, 3] -%}
        case
            when block_number >= {{ first_judged_block }}
                then max(case when block_number = {{ first_judged_block - back }} then block_level end)
                    over (partition by {{ keys }})
            else lag(block_level, {{ back * calendar.block }}) over (partition by {{ keys }} order by period_number)
        end as level_{{ back }},
        {% endfor -%}
        greatest(block_number - {{ first_judged_block }}, 0) as blocks_ahead

    from levels

),

growth_quartiles as (

    {{ hindsight._with_quantiles(
        'earlier_levels', 'block_level / level_1', keys, {'slow_growth': 0.25, 'fast_growth': 0.75}
    ) }}

),

growths as (

    select *, least(greatest({{ hindsight._steady_change('slow_growth', 'fast_growth', 1) }}, 0.5), 2) as growth
    from growth_quartiles

),

grown_levels as (

    select
        *,
        {% for back in [1, 2, 3] -%}
        level_{{ back }} * power(growth, {{ back }} + blocks_ahead) as grown_{{ back }}{{ ',' if not loop.last }}
        {% endfor %}
    from growths

),

known_levels as (

    select
        *,
        coalesce(grown_1, grown_2, grown_3, 1) as newest,
        coalesce(grown_2, grown_3, grown_1, 1) as older,
        coalesce(grown_3, grown_2, grown_1, 1) as oldest

    from grown_levels

),

middle_levels as (

    select *, greatest(least(newest, older), least(greatest(newest, older), oldest)) as middle
    from known_levels

),

forecasts as {{ hindsight._traits().cte_fence }}(

    select
        *,
        slot_value * case
            {% if calendar.period == 'hour' -%}
            -- Until the weekly pattern is known, a closed weekend would pass for an outage.
            when past_periods < {{ 3 * calendar.season }}
                and row_count = 0
                and lag(row_count, {{ calendar.season }}) over (partition by {{ keys }} order by period_number) = 0
                then 0
            {% endif -%}
            -- The newest block has half the say, unless it is so far off that it may be an outage.
            when newest between 0.7 * middle and 1.4 * middle then (newest + middle) / 2
            else middle
        end as expected_value

    from middle_levels

)
{%- endmacro %}
