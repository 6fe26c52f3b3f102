{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

select
    result_id,
    invocation_id,
    project_name,
    environment,
    executed_at,
    unique_id,
    name,
    resource_type,
    category,
    message,
    blocked_count,
    compiled_path,
    next_step,
    owner,
    is_partial_data,
    run_id,
    run_url,
    affected_exposures,
    changed_upstream,
    symptom_of,
    production_status,
    passed_at,
    passed_git_sha,
    git_sha,
    imported_from

from {{ results }}
where category is not null

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
