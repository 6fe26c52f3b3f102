{#
    From `observed` to `past`, for usual_from. Older periods are moved to the new level, so that the monitor keeps
    their pattern and noise, and need not learn again. A weekday that has come twice since has a new level of its own.
#}
{% macro _new_level_steps(monitor, calendar) -%}
{%- set keys = monitor.group_keys -%}
{%- set in_slot = keys ~ ', mod(period_number, ' ~ calendar.season ~ ')' -%}
{#- A share of nulls often starts from 0, which no factor can move. -#}
{%- set compared = '# - old_usual' if monitor.kind == 'null' else '# / nullif(old_usual, 0)' -%}
{%- set moved = 'observed_value ' ~ ('+' if monitor.kind == 'null' else '*') -%}
eras as (

    select
        *,
        case when period_number < {{ calendar.first_usual }} then observed_value end as old_value,
        -- Empty periods at the end may be an outage.
        case
            when period_number < {{ calendar.first_usual }} then null
            when period_number <= max(case when row_count > 0 then period_number end) over (partition by {{ keys }})
                then observed_value
        end as new_value

    from observed

),

old_levels as (

    {{ hindsight._with_quantiles('eras', 'old_value', in_slot, {'old_usual': 0.5}) }}

),

new_levels as (

    {{ hindsight._with_quantiles(
        'old_levels', 'case when period_number < ' ~ calendar.past ~ ' then new_value end', in_slot, {'new_usual': 0.5}
    ) }}

),

level_changes as (

    {{ hindsight._with_quantiles('new_levels', compared | replace('#', 'new_value'), keys, {'level_change': 0.5}) }}

),

past as (

    select
        *,
        case
            when period_number >= {{ calendar.past }} or observed_value is null then null
            when old_value is null then observed_value
            when new_usual_count >= 2 then coalesce({{ moved }} ({{ compared | replace('#', 'new_usual') }}), new_usual)
            else coalesce({{ moved }} level_change, observed_value)
        end as past_value

    from level_changes

)
{%- endmacro %}
