{#
    The one scan of the table. Each later step reads only the one before, for the warehouses that expand a CTE at
    each use.
#}

{# SQL for the aggregate that a monitor watches. #}
{% macro _measure(monitor) %}
    {% set measures = {
        'volume': 'sum(' ~ monitor.count_column ~ ')' if monitor.count_column else monitor.rows,
        'metric': monitor.metric,
        'null': hindsight._ratio(monitor.nulls or 'count(*) - count(' ~ monitor.column_name ~ ')', monitor.rows),
    } %}
    {{ return('cast(' ~ measures[monitor.kind] ~ ' as ' ~ hindsight._column_types().float ~ ')') }}
{% endmacro %}


{# SQL for the number of the period that a row falls in. #}
{% macro _period_number(monitor, calendar) %}
    {% set seconds = hindsight._local_seconds(monitor.timestamp_column, calendar.offsets) %}
    {% if calendar.period == 'day' and monitor.time_zone == 'UTC' %}
        {{ return(hindsight._warehouse('epoch_days')(monitor.timestamp_column) ~ ' - ' ~ calendar.starts[0] // 86400) }}
    {% elif calendar.period != 'month' %}
        {{ return('floor((' ~ seconds ~ ' - ' ~ calendar.starts[0] ~ ') / ' ~ calendar.seconds ~ '.0)') }}
    {% endif %}

    {% set cases = [] %}
    {% for start in calendar.starts %}
        {% do cases.append('when ' ~ seconds ~ ' >= ' ~ start ~ ' then ' ~ loop.index0) %}
    {% endfor %}
    {{ return('case ' ~ cases | reverse | join(' ') ~ ' end') }}
{% endmacro %}


{#
    CTEs up to `periods`: a row for each group and period, from the group's first period on, with `row_count` and
    `measured`, which is null where a period has no rows. All of a group's rows have its `filled_periods`, and 1 or 0
    in has_rows_NAME for each of the calendar's `stretches`. `scan` has the SQL for a row's `time` and `period_number`,
    the `measure` and the `filter`, and optionally `more_measures` by column name.
#}
{% macro _period_series(monitor, calendar, table, scan) -%}
{%- set keys = monitor.group_keys -%}
{%- set stretches = calendar.get('stretches', {}) -%}
{%- set until_next = hindsight._warehouse('numbers_between')('filled_number', 'next_number - 1') -%}
scanned as (

    select
        {% for group in monitor.groups %}{{ group.sql }} as {{ group.key }}, {% endfor %}
        {{ scan.period_number }} as scanned_number,
        {{ scan.measure }} as scanned_value,
        {% for name, measure in scan.get('more_measures', {}).items() -%}
        {{ measure }} as scanned_{{ name }},
        {% endfor -%}
        {% for name, span in stretches.items() -%}
        max(case when {{ scan.time }} between {{ span | join(' and ') }} then 1 else 0 end) as scanned_{{ name }},
        {% endfor -%}
        {{ monitor.rows }} as scanned_rows

    from {{ table }}
    where {{ scan.filter }}
    group by {{ range(1, monitor.groups | length + 2) | join(', ') }}

),

filled as (

    select *, 0 as only_group, cast(scanned_number as {{ hindsight._column_types().integer }}) as filled_number
    from scanned
    where scanned_number between 0 and {{ calendar.last }}

),

gaps as (

    select
        *,
        count(*) over (partition by {{ keys }}) as filled_periods,
        {% for name in stretches -%}
        max(scanned_{{ name }}) over (partition by {{ keys }}) as has_rows_{{ name }},
        {% endfor -%}
        coalesce(lead(filled_number) over (partition by {{ keys }} order by filled_number), {{ calendar.last + 1 }})
            as next_number

    from filled

),

periods as {{ hindsight._traits().cte_fence }}(

    select
        {{ keys }},
        filled_periods,
        {% for name in stretches -%}
        has_rows_{{ name }},
        {% endfor -%}
        {{ until_next.value }} as period_number,
        case when {{ until_next.value }} = filled_number then scanned_value end as measured,
        {% for name in scan.get('more_measures', {}) -%}
        case when {{ until_next.value }} = filled_number then scanned_{{ name }} end as {{ name }},
        {% endfor -%}
        case when {{ until_next.value }} = filled_number then scanned_rows else 0 end as row_count

    from gaps, {{ until_next.rows }}

)
{%- endmacro %}
