{#
    A `past` is one environment's 30 days before an invocation, as `rows`: a from-clause item. `history` has a `table`
    and its `catalog_entry`. The hook does not know its `stored_time`, but then nothing can have been stored since.
#}
{% macro _past(history, environment, invocation) %}
    {% set conditions = [
        hindsight._executed_between(hindsight._hours_before(invocation.recorded_at, 30 * 24), invocation),
        'invocation_id != ' ~ hindsight._text_literal(invocation.invocation_id),
        hindsight._stored_until(invocation.stored_time) if invocation.stored_time else 'true',
    ] %}
    {% set rows = hindsight._environment_rows(dict(history, environment=environment), conditions | join(' and ')) %}
    {{ return({'rows': rows}) }}
{% endmacro %}


{# By unique id, for the causes that ran in that past: their state, and the facts of their last pass. #}
{% macro _recent_states(causes, past) %}
    {% set figures = {
        'passed_at': hindsight._at_last_pass('executed_at'),
        'passed_time': hindsight._at_last_pass(hindsight._warehouse_time()),
    } %}
    {% for column in ['git_sha', 'imported_from', 'severity', 'warn_if', 'error_if'] %}
        {% do figures.update({'passed_' ~ column: hindsight._at_last_pass(column)}) %}
    {% endfor %}

    {% set is_cause = hindsight._may_be_one_of(causes | map(attribute='unique_id') | list) %}
    {% set condition = is_cause ~ ' and ' ~ hindsight._is_counted_run() %}
    {% set states = hindsight._query(hindsight._node_states(past.rows, condition, ['status', 'failures'], figures)) %}
    {{ return(dict(zip(states | map(attribute='unique_id') | list, states))) }}
{% endmacro %}


{# Gives each cause that has results its `age`: "new", or "broken since ...". #}
{% macro _add_ages(causes, states) %}
    {% for cause in causes if not cause.get('is_inferred') and cause['resource_type'] != 'run' %}
        {% set state = states.get(cause['unique_id']) %}
        {% set was_broken = state and state.broken_since %}
        {% do cause.update({'age': 'broken ' ~ hindsight._since_text(state) if was_broken else 'new'}) %}
    {% endfor %}
{% endmacro %}


{% macro _since_text(state) %}
    {{ return('since ' ~ hindsight._minute_text(state.broken_since) ~ ('' if state.passed_at else ' or earlier')) }}
{% endmacro %}
