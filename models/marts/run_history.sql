{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

{% set facts = ['command', 'selection', 'dbt_version', 'run_id', 'job_id', 'run_url', 'git_sha', 'imported_from'] %}

with

results as (

    select
        *,
        not is_test and not {{ hindsight._is_failed_run() }} and is_inferred is null as is_built

    from ({{ hindsight._warehouse('with_finish_day')(results, hindsight._longest_run_days()) }}) as dated_results

),

-- One pass, grouped by the times, so that a filter on them reaches the history table.
invocations as (

    select
        invocation_id,
        project_name,
        environment,
        started_at,
        recorded_at,
        finished_on,
        is_partial_data,
        {% for column in facts -%}
        max(case when {{ hindsight._is_invocation_row() }} then {{ column }} end) as {{ column }},
        {% endfor -%}
        max(result_count) as result_count,
        count(case when is_inferred is null then 1 end) as stored_results,
        count(case when is_broken then 1 end) as broken_results,
        count(case when is_test and is_evaluated then 1 end) as tests_evaluated,
        count(case when is_test and outcome = 'pass' then 1 end) as tests_passed,
        count(case when is_test and outcome = 'warn' then 1 end) as tests_warned,
        count(case when is_test and outcome = 'fail' then 1 end) as tests_failed,
        count(case when is_test and outcome = 'error' then 1 end) as tests_errored,
        count(case when is_test and not is_evaluated then 1 end) as tests_skipped,
        count(case when is_built and is_evaluated and not is_broken then 1 end) as models_succeeded,
        count(case when is_built and is_broken then 1 end) as models_failed,
        count(case when is_built and not is_evaluated then 1 end) as models_skipped

    from results
    group by invocation_id, project_name, environment, started_at, recorded_at, finished_on, is_partial_data

)

select
    invocation_id,
    project_name,
    environment,
    command,
    selection,
    started_at,
    recorded_at as finished_at,
    dbt_version,
    run_id,
    job_id,
    run_url,
    git_sha,
    is_partial_data,
    tests_passed,
    tests_warned,
    tests_failed,
    tests_errored,
    tests_skipped,
    models_succeeded,
    models_failed,
    models_skipped,
    case when not is_partial_data then {{ hindsight._ratio('tests_passed', 'tests_evaluated') }} end as success_rate,
    finished_on,
    broken_results = 0 as is_success,
    {{ hindsight._ratio('tests_evaluated', 'tests_evaluated + tests_skipped') }} as evaluated_share,
    imported_from

from invocations
-- Prune can leave a few results of an invocation, which other marts need.
where result_count <= stored_results

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
