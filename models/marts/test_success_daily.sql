{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

with

dated_runs as (

    select
        *,
        cast(executed_at as date) as run_day

    from {{ results }}
    -- What prune leaves of a day says nothing about that day.
    where is_test and not is_partial_data and is_day_pruned is null

),

-- No step looks beyond its own day, so a filter on the day reaches the history table.
test_runs as (

    select
        *,
        is_evaluated and row_number() over (
            partition by run_day, unique_id, project_name, environment, is_evaluated
            order by {{ hindsight._newest_first() }}
        ) = 1 as is_last_of_day

    from dated_runs

),

days as (

    select
        project_name,
        environment,
        run_day,
        tested_unique_id,
        max(model_name) as model_name,
        max(source_name) as source_name,
        max(tested_owner) as owner,
        count(case when is_evaluated then 1 end) as evaluated_runs,
        count(case when outcome = 'pass' then 1 end) as passed_runs,
        count(case when outcome = 'warn' then 1 end) as warned_runs,
        count(case when outcome = 'fail' then 1 end) as failed_runs,
        count(case when outcome = 'error' then 1 end) as errored_runs,
        count(case when not is_evaluated then 1 end) as skipped_runs,
        count(case when is_last_of_day then 1 end) as tests_evaluated,
        count(case when is_last_of_day and is_broken then 1 end) as tests_broken

    from test_runs
    group by project_name, environment, run_day, tested_unique_id

)

select
    project_name,
    environment,
    run_day as day,
    tested_unique_id,
    model_name,
    source_name,
    owner,
    evaluated_runs,
    passed_runs,
    warned_runs,
    failed_runs,
    errored_runs,
    skipped_runs,
    {{ hindsight._ratio('passed_runs', 'evaluated_runs') }} as success_rate,
    tests_evaluated,
    tests_broken,
    {{ hindsight._ratio('evaluated_runs', 'evaluated_runs + skipped_runs') }} as evaluated_share

from days

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
