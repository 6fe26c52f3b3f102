{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

{% set is_build = hindsight._is_model() ~ ' and ' ~ hindsight._is_counted_run() %}
{% set latest = [
    'model_name', 'resource_type', 'materialization', 'owner', 'tags', 'muted_until', 'mute_reason',
    'status', 'executed_at', 'execution_seconds',
] %}
{% set in_30d = 'executed_at >= ' ~ hindsight._days_ago(30) %}
{% set figures = {
    'evaluated_runs': 'count(*)',
    'successful_runs': hindsight._count_where('not is_broken'),
    'total_seconds_30d': 'sum(case when ' ~ in_30d ~ ' then execution_seconds end)',
    'bytes_processed_30d': 'sum(case when ' ~ in_30d ~ ' then bytes_processed end)',
} %}
{% set declared = hindsight._warehouse('split_to_rows')('latest_builds.declared_columns') %}
{% set listagg = hindsight._functions().listagg %}

with

models as (

    {{ hindsight._node_states(results, is_build, latest, figures) }}

),

typical_durations as (

    {{ hindsight._typical_durations(results) }}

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

),

latest_builds as (

    {{ hindsight._node_states(results, is_build ~ ' and ' ~ in_30d, ['declared_columns']) }}

),

declared_columns as (

    select
        latest_builds.project_name,
        latest_builds.environment,
        latest_builds.unique_id,
        {{ declared.value }} as column_name

    from latest_builds, {{ declared.rows }}

),

untested_columns as (

    select
        declared_columns.project_name,
        declared_columns.environment,
        declared_columns.unique_id,
        {{ listagg('declared_columns.column_name', "', '", 'order by declared_columns.column_name') }} as names

    from declared_columns
    left join recent_tests
        on
            declared_columns.project_name = recent_tests.project_name
            and declared_columns.environment = recent_tests.environment
            and declared_columns.unique_id = recent_tests.tested_unique_id
            -- With `quote: true`, a test's column is stored in the warehouse's quotes.
            and lower(declared_columns.column_name)
            = lower(replace(replace(recent_tests.column_name, '"', ''), '`', ''))
    where recent_tests.tested_unique_id is null
    group by declared_columns.project_name, declared_columns.environment, declared_columns.unique_id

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
    models.status as last_status,
    models.executed_at as last_run_at,
    case when nodes.is_active then models.broken_since end as broken_since,
    models.execution_seconds as last_seconds,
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
    coalesce(table_sizes.has_unusual_rows, false) as has_unusual_rows,
    models.total_seconds_30d,
    cast(models.bytes_processed_30d as {{ hindsight._column_types().integer }}) as bytes_processed_30d,
    untested_columns.names as untested_columns

from models
-- Every model is there. After an inner join, Postgres expects one row, and repeats the steps below for each.
left join {{ nodes }} as nodes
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
left join untested_columns
    on
        models.project_name = untested_columns.project_name
        and models.environment = untested_columns.environment
        and models.unique_id = untested_columns.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
