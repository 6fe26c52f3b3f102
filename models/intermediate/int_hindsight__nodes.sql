{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

select
    project_name,
    environment,
    unique_id,
    is_active

from ({{ hindsight._active_nodes(results) }}) as active_nodes

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
