{#
    A query over `results`, the history's rows: each recorded node, and whether it is still in its project. It is if
    the graph of the environment's latest run has it. A node that a job can switch off (see switches.sql) also is
    while the latest run of its own job has it. The two runs' ids come with the answer.
    Graphs are large, so those runs are chosen first, and only their graphs are fetched. A caller that knows their days
    can pass `graph_rows`, the history's rows of just those days.
    Some warehouses expand a CTE at each use, and refuse a query that grows too large: use each as seldom as you can.
#}
{% macro _active_nodes(results, graph_rows=none) %}
{%- set keys = hindsight._warehouse('split_to_rows')('graphs.project_nodes') -%}
with

invocations as (

    {{ hindsight._latest_run_of_each_job(results) }}

),

recorded_nodes as (

    select
        project_name,
        environment,
        unique_id,
        max(resource_type) as resource_type,
        max(tested_unique_id) as tested_unique_id,
        max(case when not is_partial_data then {{ hindsight._warehouse_time() }} end) as last_ran_at

    from {{ results }}
    group by project_name, environment, unique_id

),

switchable_results as (

    select
        project_name,
        environment,
        unique_id,
        job_id,
        coalesce(vars_key, '') as vars_key,
        {{ hindsight._warehouse_time() }} as ran_at,
        row_number() over (
            partition by project_name, environment, unique_id order by {{ hindsight._newest_first() }}
        ) as recency

    from {{ results }}
    where is_switchable and not is_partial_data

),

-- The job that last ran the node. A run by hand has no job id, and stands for any job with the same vars.
own_jobs as (

    select
        latest.project_name,
        latest.environment,
        latest.unique_id,
        latest.ran_at,
        jobs.invocation_id,
        row_number() over (
            partition by latest.project_name, latest.environment, latest.unique_id order by jobs.recency
        ) as recency

    from switchable_results as latest
    inner join invocations as jobs
        on
            latest.project_name = jobs.project_name
            and latest.environment = jobs.environment
            and latest.vars_key = jobs.vars_key
    where latest.recency = 1 and (latest.job_id is null or latest.job_id = jobs.job_id)

),

nodes as (

    select
        recorded_nodes.project_name,
        recorded_nodes.environment,
        recorded_nodes.unique_id,
        {{ hindsight._node_key('recorded_nodes.unique_id') }} as node_key,
        {{ hindsight._other_node_key('recorded_nodes') }} as other_key,
        invocations.invocation_id as latest_invocation_id,
        own_jobs.invocation_id as job_invocation_id

    from recorded_nodes
    left join invocations
        on
            recorded_nodes.project_name = invocations.project_name
            and recorded_nodes.environment = invocations.environment
            and invocations.recency = 1
    left join own_jobs
        on
            recorded_nodes.project_name = own_jobs.project_name
            and recorded_nodes.environment = own_jobs.environment
            and recorded_nodes.unique_id = own_jobs.unique_id
            and recorded_nodes.last_ran_at = own_jobs.ran_at
            and own_jobs.recency = 1

),

-- A run whose graph is not there has every node. The join on executed_at lets the warehouse skip other days.
graphs as (

    select invocations.invocation_id, coalesce(stored_graphs.project_nodes, 'all') as project_nodes

    from invocations
    left join (
        select invocation_id, executed_at, project_nodes
        from {{ graph_rows or results }}
        where {{ hindsight._is_invocation_row() }}
    ) as stored_graphs
        on
            invocations.executed_at = stored_graphs.executed_at
            and invocations.invocation_id = stored_graphs.invocation_id

),

listed_nodes as (

    select distinct graphs.invocation_id, {{ keys.value }} as node_key
    from graphs, {{ keys.rows }}

),

-- Each node once for each of those two runs, and each key that it can be listed under.
cases as (

    select
        nodes.*,
        case when run_kinds.is_own_job then nodes.job_invocation_id else nodes.latest_invocation_id end
            as invocation_id,
        case key_kinds.kind when 'own' then nodes.node_key when 'other' then nodes.other_key else 'all' end as case_key

    from nodes
    cross join (select true as is_own_job union all select false as is_own_job) as run_kinds
    cross join (select 'own' as kind union all select 'other' as kind union all select 'all' as kind) as key_kinds

)

select
    cases.project_name,
    cases.environment,
    cases.unique_id,
    cases.latest_invocation_id,
    cases.job_invocation_id,
    cases.latest_invocation_id is null or count(listed_nodes.node_key) > 0 as is_active

from cases
left join listed_nodes
    on cases.invocation_id = listed_nodes.invocation_id and cases.case_key = listed_nodes.node_key
group by 1, 2, 3, 4, 5
{%- endmacro %}


{# A run reads the project as it starts, so its start counts. `recency` is 1 for an environment's latest run. #}
{% macro _latest_run_of_each_job(results) -%}
    {%- set environment = 'partition by project_name, environment' -%}
    {%- set newest_first = 'order by ' ~ hindsight._warehouse_time('started_at') ~ ' desc, invocation_id desc' -%}
    select * from (
        select
            project_name,
            environment,
            invocation_id,
            executed_at,
            job_id,
            coalesce(vars_key, '') as vars_key,
            row_number() over ({{ environment }} {{ newest_first }}) as recency,
            row_number() over ({{ environment }}, job_id, vars_key {{ newest_first }}) as job_recency

        from {{ results }}
        where {{ hindsight._is_recorded_run() }} and not is_partial_data
    ) as runs
    where job_recency = 1
{%- endmacro %}
