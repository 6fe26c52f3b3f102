{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

select
    result_id,
    invocation_id,
    project_name,
    environment,
    executed_at,
    unique_id as test_unique_id,
    name as test_name,
    case
        when resource_type = 'source' then 'freshness'
        when resource_type = 'unit_test' then 'unit'
        when generic_name is not null then 'generic'
        else 'singular'
    end as test_type,
    generic_name,
    status,
    outcome,
    failures,
    severity,
    warn_if,
    error_if,
    column_name,
    model_name,
    source_name,
    model_refs,
    source_refs,
    owner,
    tags,
    message,
    blocked_by,
    execution_seconds,
    query_id,
    bytes_processed,
    file_path,
    is_partial_data,
    run_id,
    job_id,
    run_url,
    max_loaded_at,
    age_seconds,
    observed_value,
    expected_low,
    expected_high,
    imported_from

from {{ results }}
where is_test

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
