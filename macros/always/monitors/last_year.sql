{# Holidays. A day that is unusual now is usual after all, if the same day last year was unusual alike. #}

{# If last year had such days: the `judged` query with wider limits on them, and its `worst` row. Else nothing. #}
{% macro _allowing_for_last_year(monitor, calendar, table) %}
    {% set pairs = [] %}
    {% for number in range(calendar.past, calendar.last + 1) if calendar.period != 'month' %}
        {% for days in hindsight._days_since_last_year(calendar.starts[number]) %}
            {% set periods_ago = days * 86400 // calendar.seconds %}
            {% do pairs.append((number, number - periods_ago)) if days * 86400 % calendar.seconds == 0 %}
        {% endfor %}
    {% endfor %}
    {% if not pairs or monitor.kind not in ['volume', 'metric'] %}
        {{ return({}) }}
    {% endif %}

    {% set earlier = pairs | map(attribute=1) | sort %}
    {% set then = dict(
        monitor,
        delay=monitor.delay + calendar.last - earlier[-1],
        recent_periods=earlier[-1] - earlier[0] + 1,
        ignore_dates=[],
        usual_from=none,
        min_rows=0
    ) %}
    {% set codes = [] %}
    {% for number, number_then in pairs %}
        {% do codes.append(number * 10000 + number_then - earlier[0] + calendar.past) %}
    {% endfor %}

    {% set numbers = hindsight._warehouse('numbers_between')(calendar.past, calendar.last) %}
    {% set odd_then %}
        select
            {{ monitor.group_keys }},
            {{ numbers.value }} as number_now,
            observed_value / nullif(expected_value, 0) as ratio_then

        from ({{ hindsight._judged_periods(then, hindsight._monitor_calendar(then), table) }}) as judged,
            {{ numbers.rows }}
        where ({{ hindsight._is_unusual(monitor) }})
            and expected_value != 0
            and {{ numbers.value }} * 10000 + period_number in ({{ codes | join(', ') }})
    {% endset %}
    {% if not hindsight._query('select 1 as found from (' ~ odd_then ~ ') as odd_then limit 1') %}
        {{ return({}) }}
    {% endif %}

    {% set judged_now = hindsight._judged_periods(monitor, calendar, table) %}
    {% set judged = hindsight._with_wider_limits(monitor, calendar, judged_now, odd_then) %}
    {{ return({'judged': judged, 'worst': hindsight._query(hindsight._worst_periods(monitor, calendar, judged))[0]}) }}
{% endmacro %}


{# A union and a window do the work of a join, which would lose a group whose key is null. #}
{% macro _with_wider_limits(monitor, calendar, judged, odd_then) -%}
{%- set keys = monitor.group_keys -%}
{%- set kept = hindsight._carried_columns(calendar) + ['expected_value'] -%}
{%- set ends = 'expected_value * lowest_then * 0.7, expected_value * highest_then * 1.4' -%}
select
    {{ keys }}, period_number, {{ kept | join(', ') }},
    {% for name, outermost in [('expected_low', 'least'), ('expected_high', 'greatest')] -%}
    case
        when {{ name }} is null or lowest_then is null then {{ name }}
        else {{ 'round' if monitor.kind == 'volume' }}({{ outermost }}({{ name }}, {{ ends }}))
    end as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from (
    select
        *,
        min(ratio_then) over (partition by {{ keys }}, period_number) as lowest_then,
        max(ratio_then) over (partition by {{ keys }}, period_number) as highest_then

    from (
        select {{ keys }}, period_number, {{ kept | join(', ') }}, expected_low, expected_high, null as ratio_then
        from ({{ judged }}) as judged
        union all
        select {{ keys }}, number_now, {{ 'null, ' * (kept | length + 2) }}ratio_then
        from ({{ odd_then }}) as odd_then
    ) as both_years
) as compared
where ratio_then is null
{%- endmacro %}


{#
    How many days ago the same day was last year: the same date, the same weekday of the month (as the fourth Thursday
    or the last Monday), and the same one of the holidays that move with Easter.
#}
{% macro _days_since_last_year(seconds) %}
    {% set dates = modules.datetime %}
    {% set day = dates.datetime(1970, 1, 1) + dates.timedelta(days=seconds // 86400) %}
    {% set is_last_of_month = (day + dates.timedelta(days=7)).month != day.month %}
    {% set found = [] %}
    {% for days in [364, 365, 366, 371] %}
        {% set then = day - dates.timedelta(days=days) %}
        {% set is_same_week = (then.day - 1) // 7 == (day.day - 1) // 7
            or (is_last_of_month and (then + dates.timedelta(days=7)).month != then.month) %}
        {% set is_same_day = is_same_week if days % 7 == 0 else then.day == day.day %}
        {% do found.append(days) if is_same_day and then.month == day.month %}
    {% endfor %}

    {% set easter = hindsight._easter(day.year) %}
    {% if (day - easter).days in [-48, -47, -3, -2, -1, 0, 1, 39, 49, 50, 60] %}
        {% do found.append((easter - hindsight._easter(day.year - 1)).days) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{# By Gauss's rule, as it holds from 1900 to 2099. #}
{% macro _easter(year) %}
    {% set moon = (19 * (year % 19) + 24) % 30 %}
    {% set to_full_moon = moon - 1 if moon >= 28 else moon %}
    {% set to_sunday = (2 * (year % 4) + 4 * (year % 7) + 6 * to_full_moon + 5) % 7 %}
    {{ return(modules.datetime.datetime(year, 3, 22) + modules.datetime.timedelta(days=to_full_moon + to_sunday)) }}
{% endmacro %}
