{#
    From `forecasts` to `errors`, which adds `usual_error`, and whether the period `can_be_judged`. Errors are
    differences of square roots, which makes those of quiet and of busy periods alike. An outage counts once, however
    long it lasts.
#}
{% macro _error_steps(monitor, calendar) -%}
{%- set keys = monitor.group_keys -%}
{%- set past_rows = 'past_value' if monitor.kind == 'volume' else 'row_count' -%}
{%- set usual_rows = 'avg(case when past_value is not null then nullif(' ~ past_rows ~ ', 0) end)' -%}
misses as (

    select
        *,
        case
            when is_still_empty then null
            {% if monitor.kind != 'null' -%}
            -- Periods that are usually empty are easy to forecast, and would hide the noise of the others.
            when slot_value = 0 then null
            {% endif -%}
            else {{ hindsight._root('past_value') }} - {{ hindsight._root('expected_value') }}
        end as miss

    from forecasts

),

usual_misses as (

    {{ hindsight._with_quantiles('misses', 'abs(miss)', keys, {'usual_miss': 0.8}) }}

),

errors as {{ hindsight._traits().cte_fence }}(

    select
        *,
        -- A short past makes its own forecasts look better than they are.
        coalesce(usual_miss, 0) * sqrt(greatest({{ hindsight._ratio(calendar.enough, 'past_periods') }}, 1))
            as usual_error,
        {% if monitor.min_rows -%}
        coalesce(
            {{ usual_rows }} over (partition by {{ keys }}, slot), {{ usual_rows }} over (partition by {{ keys }}), 0
        ) >= {{ monitor.min_rows }} and
        {% endif -%}
        expected_value is not null as can_be_judged

    from usual_misses

)
{%- endmacro %}


{# SQL for the value whose root lies `distance` above the forecast's, or below it if that is negative. #}
{% macro _away(distance) -%}
    {%- set root = hindsight._root('expected_value') ~ ' + (' ~ distance ~ ')' -%}
    ({{ root }}) * abs({{ root }})
{%- endmacro %}


{# A square root that keeps the sign, since a metric can be negative. #}
{% macro _root(value) -%}
    sign({{ value }}) * sqrt(abs({{ value }}))
{%- endmacro %}
