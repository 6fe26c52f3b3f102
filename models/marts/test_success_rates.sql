{{ config(enabled=hindsight._is_supported()) }}

{% set test_runs = hindsight._ref('int_hindsight__test_runs') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

with

test_runs as (

    select
        *,
        run_number = run_count as is_latest,
        {{ hindsight._is_recent_change() }} as is_recent_change,
        executed_at >= {{ hindsight._days_ago(7) }} as is_in_7d,
        executed_at >= {{ hindsight._days_ago(30) }} as is_in_30d

    from {{ test_runs }}

),

tests as (

    select
        project_name,
        environment,
        test_unique_id,
        {% for column in ['test_name', 'model_name', 'source_name', 'owner', 'tags', 'muted_until', 'mute_reason'] -%}
        {{ hindsight._as_last_evaluated(column) }} as {{ column }},
        {% endfor -%}
        count(case when is_evaluated then 1 end) as evaluated_runs,
        count(case when outcome = 'pass' then 1 end) as passed_runs,
        count(case when outcome = 'warn' then 1 end) as warned_runs,
        count(case when outcome = 'fail' then 1 end) as failed_runs,
        count(case when outcome = 'error' then 1 end) as errored_runs,
        count(case when not is_evaluated then 1 end) as skipped_runs,
        count(case when is_in_7d and is_evaluated then 1 end) as evaluated_7d,
        count(case when is_in_7d and outcome = 'pass' then 1 end) as passed_7d,
        count(case when is_in_30d and is_evaluated then 1 end) as evaluated_30d,
        count(case when is_in_30d and outcome = 'pass' then 1 end) as passed_30d,
        count(case when is_recent_change then 1 end) as recent_changes,
        max(case when is_latest and is_evaluated then outcome end) as last_outcome,
        max(case when is_evaluated then executed_at end) as last_run_at,
        {{ hindsight._broken_since() }} as broken_since

    from test_runs
    group by project_name, environment, test_unique_id

)

select
    tests.project_name,
    tests.environment,
    tests.test_unique_id,
    tests.test_name,
    tests.model_name,
    tests.source_name,
    tests.owner,
    tests.tags,
    tests.evaluated_runs,
    tests.passed_runs,
    tests.warned_runs,
    tests.failed_runs,
    tests.errored_runs,
    tests.skipped_runs,
    {{ hindsight._ratio('tests.passed_runs', 'tests.evaluated_runs') }} as success_rate,
    {{ hindsight._ratio('tests.passed_7d', 'tests.evaluated_7d') }} as success_rate_7d,
    {{ hindsight._ratio('tests.passed_30d', 'tests.evaluated_30d') }} as success_rate_30d,
    tests.last_outcome,
    tests.last_run_at,
    tests.broken_since is not null and nodes.is_active as is_broken,
    case when nodes.is_active then tests.broken_since end as broken_since,
    tests.recent_changes >= {{ hindsight._flaky_rule().changes }} as is_flaky,
    nodes.is_active,
    {{ hindsight._while_muted('tests', 'muted_until') }} as muted_until,
    {{ hindsight._while_muted('tests', 'mute_reason') }} as mute_reason

from tests
inner join {{ nodes }} as nodes
    on
        tests.project_name = nodes.project_name
        and tests.environment = nodes.environment
        and tests.test_unique_id = nodes.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
