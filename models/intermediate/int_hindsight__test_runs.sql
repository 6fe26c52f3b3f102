{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

{# Skips are numbered apart from evaluated runs, so a skipped test keeps the state that it had. #}
{% set this_test = 'unique_id, project_name, environment, is_evaluated' %}
{% set in_order = 'partition by ' ~ this_test ~ ' order by ' ~ hindsight._run_order() %}

{# No mart reads next_executed_at or is_day_pruned. Postgres cannot drop a view's column in place. #}
select
    project_name,
    environment,
    unique_id as test_unique_id,
    name as test_name,
    tested_unique_id,
    tested_owner,
    model_name,
    source_name,
    column_name,
    owner,
    tags,
    checksum,
    executed_at,
    outcome,
    is_evaluated,
    is_broken,
    {{ hindsight._run_position(this_test) }},
    lag(checksum) over ({{ in_order }}) as previous_checksum,
    lead(executed_at) over ({{ in_order }}) as next_executed_at,
    is_day_pruned,
    muted_until,
    mute_reason,
    {{ hindsight._present_owner(this_test) }} as present_owner,
    {{ hindsight._resolution_of_run(this_test) }} as resolution

from {{ results }}
where is_test and not is_partial_data

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
