{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

with

incidents as (

    {{ hindsight._incidents(results, 'is_test') }}

)

select
    incidents.project_name,
    incidents.environment,
    incidents.unique_id as test_unique_id,
    incidents.name as test_name,
    incidents.model_name,
    incidents.source_name,
    incidents.owner,
    incidents.opened_at,
    incidents.resolved_at,
    incidents.broken_runs,
    incidents.seconds_to_resolve,
    nodes.is_active,
    incidents.model_code_changed,
    incidents.resolution

from incidents
inner join {{ nodes }} as nodes
    on
        incidents.project_name = nodes.project_name
        and incidents.environment = nodes.environment
        and incidents.unique_id = nodes.unique_id

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
