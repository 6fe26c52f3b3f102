{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

{% set latest = ['name', 'model_name', 'source_name', 'owner', 'tags', 'muted_until', 'mute_reason'] %}
{% set in_7d = 'executed_at >= ' ~ hindsight._days_ago(7) %}
{% set in_30d = 'executed_at >= ' ~ hindsight._days_ago(30) %}
{% set figures = {
    'evaluated_runs': hindsight._count_where('is_evaluated'),
    'passed_runs': hindsight._count_where("outcome = 'pass'"),
    'warned_runs': hindsight._count_where("outcome = 'warn'"),
    'failed_runs': hindsight._count_where("outcome = 'fail'"),
    'errored_runs': hindsight._count_where("outcome = 'error'"),
    'skipped_runs': hindsight._count_where('not is_evaluated'),
    'evaluated_7d': hindsight._count_where('is_evaluated and ' ~ in_7d),
    'passed_7d': hindsight._count_where("outcome = 'pass' and " ~ in_7d),
    'evaluated_30d': hindsight._count_where('is_evaluated and ' ~ in_30d),
    'passed_30d': hindsight._count_where("outcome = 'pass' and " ~ in_30d),
    'last_outcome': 'max(case when recency = 1 and is_evaluated then outcome end)',
    'last_run_at': 'max(case when recency = 1 and is_evaluated then executed_at end)',
} %}

with

tests as (

    {{ hindsight._node_states(results, 'is_test', latest, figures) }}

)

select
    tests.project_name,
    tests.environment,
    tests.unique_id as test_unique_id,
    tests.name as test_name,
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
    tests.is_flaky,
    nodes.is_active,
    {{ hindsight._while_muted('tests', 'muted_until') }} as muted_until,
    {{ hindsight._while_muted('tests', 'mute_reason') }} as mute_reason,
    tests.recent_warnings

from tests
inner join {{ nodes }} as nodes
    on
        tests.project_name = nodes.project_name
        and tests.environment = nodes.environment
        and tests.unique_id = nodes.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
