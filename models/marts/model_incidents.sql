{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

with

incidents as (

    {{ hindsight._incidents(results, hindsight._is_model()) }}

)

select
    incidents.project_name,
    incidents.environment,
    incidents.unique_id as model_unique_id,
    incidents.model_name,
    incidents.owner,
    incidents.opened_at,
    incidents.resolved_at,
    incidents.broken_runs,
    incidents.seconds_to_resolve,
    incidents.blocked_count,
    nodes.is_active

from incidents
inner join {{ nodes }} as nodes
    on
        incidents.project_name = nodes.project_name
        and incidents.environment = nodes.environment
        and incidents.unique_id = nodes.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
