{#
    Adds to the causes what only earlier runs can tell: their age, how they do in production, and what has changed
    since they passed. `history` is what _record returned.
#}
{% macro _compare_with_past(failure, invocation, history) %}
    {% set is_readable = history and hindsight._may('select', history.table) %}
    {% set own = hindsight._past(history, invocation.environment, invocation) if is_readable else none %}
    {% if own %}
        {% do own.update(states=hindsight._recent_states(failure.causes, own)) %}
        {% do hindsight._add_ages(failure.causes, own.states) %}
    {% endif %}

    {% set production = hindsight._compare_with_production(failure.causes, invocation) %}
    {% if (own and own.states) or production %}
        {% do hindsight._add_changes(failure, own, production) %}
    {% endif %}
{% endmacro %}
