{{ config(enabled=hindsight._is_supported()) }}

{% set results = hindsight._ref('stg_hindsight__results') %}

{% if hindsight._can_read_history() %}

{% set types = hindsight._column_types() %}
{% set epoch = hindsight._time_literal('1970-01-01 00:00:00') %}

with

deadline_days as (

    {{ hindsight._deadline_days(results, results, hindsight._days_ago(0)) }}

),

-- Whole numbers, as date arithmetic needs them.
judged_days as (

    select
        *,
        cast(due_second as {{ types.integer }}) as due,
        cast(ready_second as {{ types.integer }}) as ready

    from deadline_days
    where is_due and is_met is not null

)

select
    project_name,
    environment,
    unique_id,
    name,
    owner,
    cast({{ hindsight._functions().dateadd('day', 'cast(day_number as integer)', epoch) }} as date) as day,
    cast({{ hindsight._functions().dateadd('second', 'due', epoch) }} as {{ types.timestamp }}) as due_at,
    cast({{ hindsight._functions().dateadd('second', 'ready', epoch) }} as {{ types.timestamp }}) as ready_at,
    is_met,
    case
        when is_met then 0
        else cast(ceil({{ hindsight._ratio('ready - due', 60) }}) as {{ types.integer }})
    end as minutes_late,
    time_zone,
    failed_id as failed_unique_id

from judged_days

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
