{# The hook's work with the warehouse never fails a run. What could not be done ends as a dbt warning. #}

{# Calls the macro `step`, which may return a failure. `loss` says what that costs. Returns whether it worked. #}
{% macro _try_step(step, arguments, loss) %}
    {%- set outcome = hindsight._catch_failure(step, arguments) %}
    {%- set failure = outcome.failure or outcome.result %}
    {%- if failure is not mapping %}
        {{- return(true) }}
    {%- elif outcome.failure and hindsight._traits().has_transactions %}
        {#- One that is left open would spoil the hooks after ours. #}
        {%- do hindsight._catch_failure(hindsight._execute, ['rollback']) %}
    {%- endif %}

    {%- set text = loss ~ ', because ' ~ failure.reason %}
    {%- if failure.is_advice %}
        {%- do hindsight._say(text) %}
    {%- else %}
        {%- do hindsight._state('hook').setdefault('warnings', []).append('hindsight: ' ~ text) %}
    {%- endif %}
    {{- return(false) }}
{% endmacro %}


{#
    Returns the hook's SQL. Under --warn-error a warning raises an error, after which dbt 1 would write no
    run_results.json. SQL that is refused fails the hook in the ordinary way.
#}
{% macro _give_warnings(warnings) %}
    {% set text = warnings | join('\n') %}
    {% if hindsight._attempt(hindsight._warn, [text]) %}
        {{ return('') }}
    {% endif %}
    {% do log(text, info=true) %}
    {{ return('hindsight_gave_a_warning_and_warnings_are_errors') }}
{% endmacro %}


{% macro _warn(text) %}
    {% do exceptions.warn(text) %}
{% endmacro %}
