{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}
{% set nodes = hindsight._ref('int_hindsight__nodes') %}

{% if hindsight._can_read_history() %}

{% set this_model = 'unique_id, project_name, environment' %}

with

runs as (

    select
        project_name,
        environment,
        unique_id,
        model_name,
        owner,
        executed_at,
        blocked_count,
        is_broken,
        'passed' as resolution,
        {{ hindsight._run_position(this_model) }},
        {{ hindsight._present_owner(this_model) }} as present_owner

    from {{ results }}
    where {{ hindsight._is_model() }} and {{ hindsight._is_counted_run() }}

),

-- The runs of one outage share their number of changes so far.
numbered_runs as (

    select
        *,
        count(case when {{ hindsight._changes_state() }} then 1 end)
            over (partition by {{ this_model }} order by run_number rows unbounded preceding) as changes_so_far

    from runs
    where is_broken or was_broken

),

outage_runs as (

    select
        *,
        max(blocked_count) over (partition by {{ this_model }}, changes_so_far) as most_blocked

    from numbered_runs

),

-- Each run that opened or resolved an incident, with the next such run.
changes as (

    select
        *,
        {{ hindsight._next_change(this_model) }}

    from outage_runs
    where {{ hindsight._changes_state() }}

)

select
    changes.project_name,
    changes.environment,
    changes.unique_id as model_unique_id,
    changes.model_name,
    case when changes.next_change_at is null then changes.present_owner else changes.owner end as owner,
    changes.executed_at as opened_at,
    changes.next_change_at as resolved_at,
    changes.runs_until_change as broken_runs,
    {{ hindsight._seconds_to_resolve('changes') }} as seconds_to_resolve,
    changes.most_blocked as blocked_count,
    nodes.is_active

from changes
inner join {{ nodes }} as nodes
    on
        changes.project_name = nodes.project_name
        and changes.environment = nodes.environment
        and changes.unique_id = nodes.unique_id
where changes.is_broken

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
