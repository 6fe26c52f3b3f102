{#
    The one query for deadlines. It has a row for each node and day, from the day on which one of the history's `runs`
    first stored the deadline until `now`, judged by the history's `results`. Times are seconds since 1970, and a
    `day_number` counts the days of the deadline's zone since then.

    is_due          Whether the deadline holds on this day of the week.
    ready_second    From when on all was built and no test was failing. It is null if that never came.
    is_met          Null while there is still time.
    failed_id       For a day that is not met, the last failure that stood in the way.
    last_member_id  Without such a failure, the table that was ready last.

    Each step reads only the one before, for the warehouses that expand a CTE at each use.
#}
{% macro _deadline_days(runs, results, now) -%}
{%- set split_part = hindsight._functions().split_part -%}
{%- set types = hindsight._column_types() -%}
{%- set seconds = hindsight._warehouse('epoch_seconds') -%}
{%- set entry = hindsight._warehouse('json_rows')('versions.deadlines') -%}
{%- set texts = ['unique_id', 'name', 'owner', 'tags', 'members', 'time_zone', 'weekdays'] -%}
{%- set numbers = ['due_by', 'offset_0', 'change_1', 'offset_1', 'change_2', 'offset_2'] -%}
{%- set local_day -%}
    cast(floor((
        # + case when # < change_1 then offset_0 when # < change_2 then offset_1 else offset_2 end
    ) / 86400e0) as {{ types.integer }})
{%- endset -%}
{#- A time that a change of the clocks skips or repeats is read as the later of the two. -#}
{%- set as_utc -%}
    # - case when # - offset_1 < change_1 then offset_0 when # - offset_2 < change_2 then offset_1 else offset_2 end
{%- endset -%}
{%- set days = hindsight._warehouse('numbers_between')('first_day', 'last_day') -%}
{%- set utc_days = hindsight._warehouse('numbers_between')(0, 2) -%}
{%- set member = hindsight._warehouse('split_to_rows')('members') -%}
{%- set all_refs = "coalesce(model_refs, '') || ',' || coalesce(source_refs, '')" -%}
{%- set tested = hindsight._warehouse('split_to_rows')(all_refs) -%}
{%- set is_singular_of_several = "resource_type = 'test' and tested_unique_id is null" -%}
{%- set runs_in_order = 'partition by project_name, environment order by started_at, invocation_id' -%}
{%- set this_day = 'partition by project_name, environment, unique_id, day_number' -%}
{%- set this_result = this_day ~ ', member_id, result_id' -%}
{%- set results_in_order = this_result ~ ' order by result_second, is_good desc' -%}
with

recorded_runs as (

    select
        project_name,
        environment,
        invocation_id,
        started_at,
        deadlines,
        case when coalesce(deadlines, '') = coalesce(lag(deadlines) over ({{ runs_in_order }}), '') then 0 else 1 end
            as changes

    from {{ runs }}
    where {{ hindsight._is_recorded_run() }} and not is_partial_data and imported_from is null

),

versions as (

    select
        *,
        {{ seconds('started_at') }} as set_second,
        lead({{ seconds('started_at') }}) over ({{ runs_in_order }}) as replaced_second

    from recorded_runs
    -- As an equality, so that a planner expects few rows.
    where changes = 1

),

rules as (

    select
        {% for name in texts + numbers -%}
        cast({{ entry.value | replace('#', loop.index0 | string) }}
            as {{ types.text if name in texts else types.integer }}) as {{ name }},
        {% endfor -%}
        project_name,
        environment,
        set_second,
        replaced_second,
        {{ seconds(now) }} as now_second

    from versions, {{ entry.rows }}

),

spans as (

    select
        *,
        {{ local_day | replace('#', 'set_second') }} as first_day,
        {{ local_day | replace('#', 'coalesce(replaced_second, greatest(now_second, set_second))') }} as last_day

    from rules

),

rule_days as (

    select
        spans.*,
        {{ days.value }} as day_number,
        {{ as_utc | replace('#', days.value ~ ' * 86400e0') }} as start_second,
        {{ as_utc | replace('#', '(' ~ days.value ~ ' * 86400e0 + due_by)') }} as due_second,
        {{ as_utc | replace('#', '(' ~ days.value ~ ' + 1) * 86400e0') }} as end_second

    from spans, {{ days.rows }}

),

-- A day takes the first deadline that passed while it held, so that moving it later mends nothing. Else the newest.
days as (

    select
        *,
        cast(floor(start_second / 86400) as {{ types.integer }}) as first_utc_day,
        cast(floor((end_second - 1) / 86400) as {{ types.integer }}) as last_utc_day,
        row_number() over ({{ this_day }} order by
            case
                when due_second between set_second and coalesce(replaced_second, due_second) then due_second
                else 1e12
            end,
            set_second desc
        ) as recency

    from rule_days
    -- One that was removed before it was due does not count.
    where day_number = first_day or replaced_second is null or due_second < replaced_second

),

-- The UTC days are there for the join, which would otherwise pair each day with all of a node's results.
members as (

    select
        project_name, environment, unique_id, name, owner, tags, time_zone, weekdays, due_by,
        day_number, start_second, due_second, end_second, now_second, first_utc_day,
        substr({{ member.value }}, 7) as member_id,
        {{ member.value }} like 'build:%' as needs_build,
        first_utc_day + {{ utc_days.value }} as utc_day

    from days, {{ member.rows }}, {{ utc_days.rows }}
    where recency = 1 and first_utc_day + {{ utc_days.value }} <= last_utc_day

),

needs as (

    select
        *,
        substr(
            member_id,
            length({{ split_part('member_id', "'.'", 1) }} || {{ split_part('member_id', "'.'", 2) }}) + 3
        ) as member_name,
        count(case when needs_build and utc_day = first_utc_day then 1 end) over ({{ this_day }}) as needed_builds

    from members

),

member_results as (

    {% for of_several in [false, true] -%}
    select
        project_name || ' ' || environment as result_place,
        unique_id as result_id,
        {{ tested.value if of_several else 'coalesce(model_name, source_name)' }} as subject_name,
        case when {{ hindsight._is_test() }} then tested_unique_id else unique_id end as subject_id,
        {{ hindsight._is_test() }} as is_check,
        {{ hindsight._is_evaluated() }} and not {{ hindsight._is_broken() }} as is_good,
        case
            when {{ hindsight._is_broken() }} then unique_id
            else {{ split_part('blocked_by', "','", 1) }}
        end as cause_id,
        floor({{ seconds('executed_at') }} + coalesce(execution_seconds, 0)) as result_second

    from {{ results }}{{ ', ' ~ tested.rows if of_several }}
    -- A unit test says nothing of the data.
    where not is_partial_data and resource_type != 'unit_test'
        and ({{ hindsight._is_model() }} or {{ hindsight._is_evaluated() }})
        and {{ 'not ' if not of_several }}({{ is_singular_of_several }})
    {{ 'union all' if loop.first }}
    {% endfor %}

),

events as (

    select
        needs.*,
        result_id,
        is_check,
        is_good,
        cause_id,
        result_second,
        max(case when is_good and not is_check then result_second end) over (
            {{ this_day }}, member_id order by result_second
        ) as built_second

    from needs
    left join member_results
        on
            -- One key, or a planner may join on the project alone, and then compare all with all.
            project_name || ' ' || environment || ' ' || member_name || ' ' || cast(utc_day as {{ types.text }})
                = result_place || ' ' || subject_name || ' '
                    || cast(cast(floor(result_second / 86400) as {{ types.integer }}) as {{ types.text }})
            and member_id = coalesce(subject_id, member_id)
            and result_second >= start_second
            and result_second < end_second

),

-- An obstacle is a table that has not been built yet, or a test that is failing.
changes as (

    select
        *,
        -- A test's first result after a build is the verdict on that build, and counts from then on.
        case
            when is_check and built_second > coalesce(lag(built_second) over ({{ results_in_order }}), 0)
                then built_second
            else result_second
        end as event_second,
        case
            when is_check then
                case when is_good then 0 else 1 end
                - coalesce(lag(case when is_good then 0 else 1 end) over ({{ results_in_order }}), 0)
            when needs_build and is_good and count(case when is_good then 1 end) over (
                {{ results_in_order }} rows unbounded preceding
            ) = 1 then -1
            else 0
        end as more_obstacles,
        max(case when is_good and result_second <= due_second then result_second end) over ({{ this_result }})
            as good_second

    from events

),

states as (

    select *, needed_builds + sum(more_obstacles) over ({{ this_day }} order by event_second) as obstacles
    from changes

),

setbacks as (

    select
        *,
        max(case when obstacles > 0 and event_second <= due_second then event_second end) over ({{ this_day }})
            as setback_second

    from states

),

readiness as (

    select
        *,
        min(case when obstacles = 0 and event_second > coalesce(setback_second, 0) then event_second end)
            over ({{ this_day }}) as ready_second

    from setbacks

),

blamed as (

    select
        *,
        case
            when ready_second <= due_second or event_second >= ready_second or result_second < good_second then null
            else cause_id
        end as failed_id

    from readiness

),

ranked as (

    select
        *,
        row_number() over ({{ this_day }} order by
            case when failed_id is not null then 0 when event_second = ready_second then 1 else 2 end,
            result_second desc,
            failed_id
        ) as place

    from blamed

)

select
    project_name, environment, unique_id, name, owner, tags, time_zone, due_by, day_number, due_second, ready_second,
    failed_id, member_id as last_member_id,
    -- The first day of 1970 was a Thursday.
    weekdays like '%' || cast(mod(day_number + 3, 7) as {{ types.text }}) || '%' as is_due,
    case when ready_second <= due_second then true when due_second < now_second then false end as is_met

from ranked
where place = 1
{%- endmacro %}
