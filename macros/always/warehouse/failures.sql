{# Going on after the warehouse has failed. A failure is a dict whose `reason` is a sentence to follow "because". #}

{#
    Calls the macro `action`. Returns a dict with its `result`, or with the `failure` if the warehouse raised an error.
    Any other error is ours, and only a second call can show it. So an action that inserts must do that last.
#}
{% macro _catch_failure(action, arguments) %}
    {% set mark = 'hindsight: asking the warehouse, in ' ~ invocation_id %}
    {% do log(mark) %}
    {% set outcome = hindsight._attempt(action, arguments) %}
    {% if outcome %}
        {{ return(outcome) }}
    {% elif not hindsight._state('waiting').pop(thread_id, false) %}
        {{ return({'result': action(*arguments)}) }}
    {% endif %}
    {% set logged = hindsight._attempt(hindsight._error_logged_since, [mark, hindsight._traits().logged_error]) %}
    {{ return({'failure': hindsight._failure(logged.result if logged else none)}) }}
{% endmacro %}


{# Goes around each call of the adapter that a hook makes, so that its errors can be told from ours. #}
{% macro _set_waiting(is_waiting) %}
    {% do hindsight._state('waiting').update({thread_id | default(none): is_waiting}) %}
{% endmacro %}


{# `error` is the warehouse's message, or none if it is not known. #}
{% macro _failure(error) %}
    {% if not error %}
        {{ return({'reason': "the warehouse refused, or did not answer. With --debug, dbt prints the error."}) }}
    {% endif %}
    {% set envelope = hindsight._traits().error_envelope %}
    {% set line = hindsight._reason_line(hindsight._without_envelope(error[:16000], envelope)) %}
    {{ return({'reason': 'the warehouse said: ' ~ line.rstrip('.') ~ '.', 'error': error}) }}
{% endmacro %}
