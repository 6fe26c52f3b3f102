{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

select
    result_id,
    invocation_id,
    project_name,
    environment,
    executed_at,
    unique_id as model_unique_id,
    model_name,
    resource_type,
    materialization,
    relation_name,
    status,
    message,
    blocked_by,
    execution_seconds,
    rows_affected,
    query_id,
    bytes_processed,
    checksum,
    owner,
    tags,
    backup_relation,
    file_path,
    is_full_refresh,
    is_partial_data,
    run_id,
    job_id,
    run_url,
    imported_from

from {{ results }}
where {{ hindsight._is_model() }} and is_inferred is null

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
