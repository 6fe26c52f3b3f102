{{ config(enabled=hindsight._is_supported()) }}

{% set test_runs = hindsight._ref('int_hindsight__test_runs') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

with

-- Each run that opened or resolved an incident, with the next such run.
changes as (

    select
        *,
        {{ hindsight._next_change('test_unique_id, project_name, environment') }}

    from {{ test_runs }}
    where {{ hindsight._changes_state() }}

)

select
    changes.project_name,
    changes.environment,
    changes.test_unique_id,
    changes.test_name,
    changes.model_name,
    changes.source_name,
    case when changes.next_change_at is null then changes.present_owner else changes.owner end as owner,
    changes.executed_at as opened_at,
    changes.next_change_at as resolved_at,
    changes.runs_until_change as broken_runs,
    {{ hindsight._seconds_to_resolve('changes') }} as seconds_to_resolve,
    nodes.is_active,
    changes.checksum != changes.previous_checksum as model_code_changed,
    changes.next_resolution as resolution

from changes
inner join {{ nodes }} as nodes
    on
        changes.project_name = nodes.project_name
        and changes.environment = nodes.environment
        and changes.test_unique_id = nodes.unique_id
where changes.is_broken

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
