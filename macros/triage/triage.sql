{% macro triage(invocation_id=none, environment=none) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('triage', kwargs) %}
    {% set wanted = hindsight._read_text('invocation_id', invocation_id) %}
    {% set history = hindsight._open_history(environment) %}
    {% if not history.latest %}
        {% do hindsight._fail('no run is recorded in ' ~ history.table ~ ' yet. Run dbt build first.') %}
    {% endif %}

    {% set invocation = hindsight._latest_invocation(history, 'invocation_id', wanted | lower if wanted else none) %}
    {% if not invocation %}
        {% do hindsight._fail(
            'the environment ' ~ history.environment ~ ' has no invocation "' ~ wanted ~ '".'
            ~ ' See run_history for valid ids.'
        ) %}
    {% endif %}

    {% set summary = hindsight._summary(invocation, hindsight._causes_and_skips(history, invocation), history.table) %}
    {% set started = hindsight._minute_text(invocation.started_at) %}
    {% do print('dbt ' ~ invocation.command ~ ' at ' ~ started ~ ', invocation ' ~ invocation.invocation_id) %}
    {% do hindsight._answer(summary or 'nothing failed.') %}
{% endmacro %}


{% macro _causes_and_skips(history, invocation) %}
    {% set sql %}
        select
            unique_id, name, model_name, source_name, resource_type, status, category, message, owner, next_step,
            blocked_count, blocked_by, rerun_selector, is_inferred
        from {{ history.table }}
        where invocation_id = {{ hindsight._text_literal(invocation.invocation_id) }}
            and {{ hindsight._executed_between(hindsight._hours_before(invocation.started_at, 24), invocation) }}
            and (category is not null or blocked_by is not null)
    {% endset %}
    {{ return(hindsight._query(sql)) }}
{% endmacro %}
