{# Monitors that compare a table with what their own earlier runs recorded. #}

{# The "from ... where" of this test's results in the last `days`, or none if there can be none. #}
{% macro _earlier_runs(days) %}
    {% set history = hindsight._readable_history(may_ask=hindsight._monitors_read_data()) %}
    {% if not history %}
        {{ return(none) }}
    {% endif %}

    from {{ hindsight._environment_rows(history) }}
    where executed_at >= {{ hindsight._time_literal(hindsight._hours_before(hindsight._clock(), days * 24)) }}
        and {{ hindsight._is_one_of([hindsight._monitor_node().unique_id]) }}
        and not is_partial_data
{% endmacro %}


{# The `columns` of the latest of those that meet `condition`, however old, or none. Mostly it is a recent one. #}
{% macro _last_run(columns, condition) %}
    {% for days in [10, 7300] %}
        {% set runs = hindsight._earlier_runs(days) %}
        {% set latest = ' and ' ~ condition ~ ' order by ' ~ hindsight._newest_first() ~ ' limit 1' %}
        {% for run in (hindsight._query('select ' ~ columns ~ runs ~ latest) if runs else []) %}
            {{ return(run) }}
        {% endfor %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{#
    A query for the whole table's value, as _monitor_sql needs it. This run is the latest, whatever any clock says.
    Runs with another `scope` looked at other rows, and do not count.
#}
{% macro _judged_table(monitor, calendar, table) -%}
{%- set earlier_runs = hindsight._earlier_runs(100) -%}
{%- set now = hindsight._time_literal(hindsight._clock()) -%}
{%- set measure = hindsight._measure(monitor) -%}
{%- set runs -%}
    (
        select * from (
            select
                0 as only_group, {{ now }} as executed_at, {{ now }} as recorded_at, '' as invocation_id,
                {{ hindsight._time_literal('2999-01-01 00:00:00') }} as stored_at,
                {{ measure if monitor.kind == 'null' else 'coalesce(' ~ measure ~ ', 0)' }} as observed_value

            from {{ table }}
        ) as this_run
        {% if earlier_runs -%}
        union all
        select 0, executed_at, recorded_at, invocation_id, stored_at, observed_value
        {{ earlier_runs }}
            and observed_value is not null
            and executed_at < {{ now }}
            and (coalesce(observed_columns, '') not like '%"scope%' or observed_columns like '%"{{ monitor.scope }}"%')
            {% if monitor.usual_from and monitor.usual_from <= calendar.now -%}
            and {{ hindsight._local_seconds('executed_at', calendar.offsets) }} >= {{ monitor.usual_from }}
            {% endif -%}
            {% for date in monitor.ignore_dates -%}
            and floor({{ hindsight._local_seconds('executed_at', calendar.offsets) }} / 86400.0)
                != {{ hindsight._seconds_of(date) // 86400 }}
            {% endfor %}
        {%- endif %}
    ) as runs
{%- endset -%}
{%- set rule = {'unit': monitor.kind, 'min_change': monitor.limits.min_table_change} -%}
{%- if monitor.kind == 'null' -%}
    {%- do rule.update(min_change=monitor.limits.min_null_change) -%}
{%- endif -%}
select *, past_runs as past_periods, {{ calendar.last }} as period_number
from ({{ hindsight._usual_values(runs, 'only_group', rule) }}) as usual_values
where observed_value is not null
    and {{ 'false' if hindsight._format_seconds(calendar.now, '%Y-%m-%d') in monitor.ignore_dates else 'true' }}
{%- endmacro %}
