{#
    The one order of results, and of runs. A machine's clock can be wrong, so it goes by the warehouse's: `stored_at`
    is the warehouse's time at the moment when the machine's was `recorded_at`. Imported and early rows lack it.
#}

{# SQL for a row's `column`, a time of the machine that ran dbt, by the warehouse's clock. #}
{% macro _warehouse_time(column='executed_at') -%}
    case
        when stored_at is null then {{ column }}
        when {{ column }} > recorded_at then stored_at
        else {{ hindsight._warehouse('shifted_time')(column, 'recorded_at', 'stored_at') }}
    end
{%- endmacro %}


{# The same for the end of the row's run, from when on it was known. #}
{% macro _stored_time() -%}
    coalesce(stored_at, recorded_at)
{%- endmacro %}


{% macro _newest_first() -%}
    {{ hindsight._warehouse_time() }} desc, recorded_at desc, invocation_id desc
{%- endmacro %}


{#
    A query for those of the history's `rows` that meet `condition`, numbered for each node. Skips and runs on partial
    data say nothing of its state, so they come last.

    recency          1 for the node's latest result.
    failures_since   How many results were broken, from this one to the latest.
    was_broken       Whether the result before was broken. Null for the first.
    previous_NAME    That result's value, for each column in `previous`.
#}
{% macro _numbered_results(rows, condition, previous=[]) -%}
    {%- set counts = hindsight._is_evaluated() ~ ' and not is_partial_data' -%}
    {%- set window -%}
        partition by unique_id, project_name, environment
        order by case when {{ counts }} then 0 else 1 end, {{ hindsight._newest_first() }}
    {%- endset -%}
    select
        *,
        {% for column in previous -%}
        lead(case when {{ counts }} then {{ column }} end) over ({{ window }}) as previous_{{ column }},
        {% endfor -%}
        row_number() over ({{ window }}) as recency,
        count(case when {{ hindsight._is_broken() }} then 1 end) over ({{ window }} rows unbounded preceding)
            as failures_since,
        lead(case when {{ counts }} then {{ hindsight._is_broken() }} end) over ({{ window }}) as was_broken

    from {{ rows }}
    where {{ condition }}
{%- endmacro %}
