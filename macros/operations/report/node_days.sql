{#
    A query for what each node did in the period: its `cells`, `rate`, `total_seconds` and `total_bytes`, what it is
    `blocked_by` if its latest result is a skip, its counts in the period before, and whether the warehouse really
    counts its rows. A day's reading is that of its worst result that has one, or the latest of those. What prune left
    of a day has a cell, but is in no total.
    Nodes that are only compared also get their labels here, which spares a query.
#}
{% macro _node_days_sql(period) %}
    {# Text that sorts by time. With it, max() picks a day's latest value, which spares a sort of all results. #}
    {% set seconds = hindsight._functions().datediff(period.start, 'ran_at', 'second') %}
    {% set moment = hindsight._number_as_text('cast(1000000000 + ' ~ seconds ~ ' as integer)') %}
    with
    days as (
        select
            unique_id,
            {{ period.day_number }} as day_number,
            max(severity) as worst,
            count(*) as results,
            count(case when severity = 1 then 1 end) as passed,
            count(case when not is_evaluated then 1 end) as skipped,
            max(case when is_evaluated then execution_seconds end) as longest_seconds,
            sum(execution_seconds) as total_seconds,
            sum(bytes_processed) as total_bytes,
            max(rows_affected) as most_rows,
            count(is_day_pruned) = 0 as is_whole,
            max(ran_at) as last_at,
            max(case when blocked_by is not null then ran_at end) as last_blocked_at,
            max(case when blocked_by is not null then {{ moment }} || blocked_by end) as timed_blockers,
            max(case
                when has_number then {{ hindsight._number_as_text('severity') }} || {{ moment }} || reading
            end) as ranked_reading
        from (
            select
                unique_id, executed_at, execution_seconds, bytes_processed, rows_affected, blocked_by, is_day_pruned,
                {{ hindsight._warehouse_time() }} as ran_at,
                {{ hindsight._outcome_severity() }} as severity,
                {{ hindsight._is_evaluated() }} as is_evaluated,
                coalesce(observed_value, age_seconds, nullif(failures, 0), rows_affected) is not null as has_number,
                {{ hindsight._result_reading() }} as reading
            from {{ period.rows }}
            where not is_partial_data and is_inferred is null
        ) as results
        group by 1, 2
    ),
    cells as (
        select
            *,
            substr(ranked_reading, 12) as reading,
            cast(substr(ranked_reading, 1, 1) as integer) as reading_severity,
            lag(day_number) over (partition by unique_id order by day_number) as previous_day,
            {{ hindsight._duration_step('longest_seconds') }} as duration_step
        from days
    ),
    packed as (
        select
            unique_id,
            {{ hindsight._functions().listagg(hindsight._packed_day(), "''", 'order by day_number') }} as cells,
            {{ hindsight._ratio(
                'sum(case when is_whole then passed end)', 'sum(case when is_whole then results - skipped end)'
            ) }} as rate,
            sum(case when is_whole then total_seconds end) as total_seconds,
            sum(case when is_whole then total_bytes end) as total_bytes,
            max(most_rows) as most_rows,
            case when max(last_blocked_at) = max(last_at) then substr(max(timed_blockers), 11) end as blocked_by
        from cells
        group by unique_id
    ),
    earlier as (
        select
            unique_id,
            count(case when {{ hindsight._outcome() }} = 'pass' then 1 end) as passed_before,
            count(*) as evaluated_before
        from {{ period.rows_before }}
        where {{ hindsight._is_counted_run() }} and is_day_pruned is null
        group by unique_id
    )
    select
        {{ hindsight._node_key('coalesce(packed.unique_id, earlier.unique_id)') }} as id,
        rate, cells, blocked_by, passed_before, evaluated_before, total_seconds, total_bytes,
        {{ hindsight._warehouse('is_real_row_count')('most_rows') }} as has_row_counts
        {%- if period.only_compared %},
        name, kind, model, subject_kind, subject_id, owner, tags, tested_tags, is_test
        {%- endif %}
    from packed
    full join earlier on packed.unique_id = earlier.unique_id
    {%- if period.only_compared %}
    left join ({{ hindsight._only_compared_sql(period) }}) as labels on earlier.unique_id = labels.unique_id
    {%- endif %}
{% endmacro %}


{% macro _outcome_severity() -%}
    case {{ hindsight._outcome() }}
        when 'error' then 4 when 'fail' then 3 when 'warn' then 2 when 'pass' then 1 else 0
    end
{%- endmacro %}


{# A monitor's value and band, a source's age, failing rows or changed columns, or a build's rows. #}
{% macro _result_reading() -%}
    {%- set numbers = [] -%}
    {%- for column in ['observed_value', 'expected_low', 'expected_high'] -%}
        {%- set scale = 'case when abs(' ~ column ~ ') < 0.1 then 1e10 else 1e4 end' -%}
        {%- do numbers.append(hindsight._number_as_text('round(' ~ column ~ ' * ' ~ scale ~ ') / ' ~ scale)) -%}
    {%- endfor -%}
    case
        when observed_value is not null
            then {{ numbers[0] }} || coalesce(',' || {{ numbers[1] }} || ',' || {{ numbers[2] }}, '')
        when age_seconds is not null then {{ hindsight._number_as_text('round(age_seconds)') }}
        when failures != 0 and (generic_name = 'schema_changes' or not coalesce(is_monitor, false))
            then {{ hindsight._number_as_text('failures') }}
        when status = 'success' and materialization not in ('view', 'materialized_view')
            then {{ hindsight._number_as_text('rows_affected') }}
    end
{%- endmacro %}


{# From 0 to 674, on a scale whose steps are 2.5% apart. 675 is no duration. report/outcomes.js reverses it. #}
{% macro _duration_step(seconds) -%}
    cast(
        case when {{ seconds }} >= 0 then least(round(40 * ln(1 + 100 * {{ seconds }})), 674) else 675 end
        as {{ hindsight._column_types().integer }}
    )
{%- endmacro %}


{# One day of one node in a few characters. report/outcomes.js describes the format, and reads it. #}
{% macro _packed_day() -%}
    {%- set letters = "'ABCDEFGHIJKLMNOPQRSTUVWXYZ'" -%}
    {%- set outcomes = "'spwfe'" -%}
    {%- set counts = hindsight._number_as_text('passed') ~ " || '.' || " ~ hindsight._number_as_text('skipped') -%}
    case when day_number = previous_day + 1 then '' else {{ hindsight._number_as_text('day_number') }} end
    || substr({{ outcomes }}, cast(worst + 1 as integer), 1)
    || case when results > 1 then {{ hindsight._number_as_text('results') }} else '' end
    || case when results > 1 and passed < results then '.' || {{ counts }} else '' end
    || coalesce(
        '[' || case when reading_severity < worst then substr({{ outcomes }}, reading_severity + 1, 1) else '' end
        || reading || ']',
        ''
    )
    || substr({{ letters }}, cast(floor({{ hindsight._ratio('duration_step', 26) }}) + 1 as integer), 1)
    || substr({{ letters }}, cast(mod(duration_step, 26) + 1 as integer), 1)
{%- endmacro %}


{% macro _number_as_text(number) -%}
    cast({{ number }} as {{ hindsight._column_types().text }})
{%- endmacro %}
