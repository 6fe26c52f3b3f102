{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

{% set described_by = [
    'model_name', 'resource_type', 'materialization', 'owner', 'tags', 'muted_until', 'mute_reason',
] %}
{% set model_columns = 'unique_id, project_name, environment' %}

with

evaluated_runs as (

    select
        project_name,
        environment,
        unique_id,
        invocation_id,
        model_name,
        resource_type,
        materialization,
        owner,
        tags,
        muted_until,
        mute_reason,
        status,
        is_broken,
        executed_at,
        recorded_at,
        execution_seconds,
        {{ hindsight._workload() }} as workload

    from {{ results }}
    where {{ hindsight._is_model() }} and {{ hindsight._is_counted_run() }}

),

ordered_runs as (

    select
        *,
        {{ hindsight._run_position(model_columns) }},
        {{ hindsight._last_workload(model_columns) }} as last_workload

    from evaluated_runs

),

runs as (

    select
        *,
        run_count - run_number + 1 as recency

    from ordered_runs

),

models as (

    select
        project_name,
        environment,
        unique_id,
        {% for column in described_by -%}
        max(case when recency = 1 then {{ column }} end) as {{ column }},
        {% endfor -%}
        count(*) as evaluated_runs,
        count(case when not is_broken then 1 end) as successful_runs,
        max(case when recency = 1 then status end) as last_status,
        max(case when recency = 1 then execution_seconds end) as last_seconds,
        max(executed_at) as last_run_at,
        {{ hindsight._broken_since() }} as failing_since

    from runs
    group by project_name, environment, unique_id

),

typical_durations as (

    {{ hindsight._typical_durations('runs', model_columns) }}

),

table_sizes as (

    {{ hindsight._table_sizes(results) }}

),

recent_tests as (

    select distinct
        project_name,
        environment,
        tested_unique_id,
        unique_id as test_unique_id,
        column_name

    from {{ results }}
    where {{ hindsight._is_coverage() }}

),

coverage as (

    select
        project_name,
        environment,
        tested_unique_id as unique_id,
        count(distinct test_unique_id) as tests_run,
        count(distinct lower(column_name)) as columns_tested

    from recent_tests
    group by project_name, environment, tested_unique_id

)

select
    models.project_name,
    models.environment,
    models.unique_id as model_unique_id,
    models.model_name,
    models.resource_type,
    models.materialization,
    models.owner,
    models.tags,
    models.evaluated_runs,
    {{ hindsight._ratio('models.successful_runs', 'models.evaluated_runs') }} as success_rate,
    models.last_status,
    models.last_run_at,
    case when nodes.is_active then models.failing_since end as broken_since,
    models.last_seconds,
    typical_durations.typical_seconds,
    {{ hindsight._is_slower_than_usual('models', 'typical_durations') }} as is_slower_than_usual,
    coalesce(coverage.tests_run, 0) as tests_run_30d,
    coalesce(coverage.columns_tested, 0) as columns_tested_30d,
    coverage.tests_run is not null as is_tested,
    nodes.is_active,
    {{ hindsight._while_muted('models', 'muted_until') }} as muted_until,
    {{ hindsight._while_muted('models', 'mute_reason') }} as mute_reason,
    table_sizes.last_rows,
    table_sizes.typical_rows,
    coalesce(table_sizes.has_unusual_rows, false) as has_unusual_rows

from models
inner join {{ nodes }} as nodes
    on
        models.project_name = nodes.project_name
        and models.environment = nodes.environment
        and models.unique_id = nodes.unique_id
left join typical_durations
    on
        models.project_name = typical_durations.project_name
        and models.environment = typical_durations.environment
        and models.unique_id = typical_durations.unique_id
left join table_sizes
    on
        models.project_name = table_sizes.project_name
        and models.environment = table_sizes.environment
        and models.unique_id = table_sizes.unique_id
left join coverage
    on
        models.project_name = coverage.project_name
        and models.environment = coverage.environment
        and models.unique_id = coverage.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
