{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

select
    project_name,
    environment,
    unique_id,
    is_active

from ({{ hindsight._node_states(results) }}) as node_states

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
