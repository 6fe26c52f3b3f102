{# on-run-start: a mistyped setting stops dbt before any node runs. #}
{% macro _on_run_start() %}
    {% do hindsight._check_settings() %}
    {{ return('') }}
{% endmacro %}


{# on-run-end: diagnose, record, compare, print, sample. Nothing touches the warehouse until the results are safe. #}
{% macro store_test_results(results) %}
    {% if not hindsight._claim_recording() %}
        {{ return('') }}
    {% endif %}

    {% set invocation = hindsight._invocation_facts() %}
    {% set rows = hindsight._result_rows(results or [], invocation.recorded_at) %}
    {% if not rows %}
        {{ return('') }}
    {% endif %}

    {% set is_failing = rows | selectattr('status', 'in', hindsight._broken_statuses() + ['skipped']) | list %}
    {% set failure = hindsight._explain_failures(rows, results) if is_failing else none %}

    {% set history = hindsight._record(invocation, rows) %}

    {% if failure and failure.causes %}
        {% do hindsight._finish_triage(failure, invocation, rows, history) %}
    {% endif %}

    {% if history and rows | selectattr('status', 'in', ['fail', 'warn']) | list %}
        {% do hindsight._store_samples(invocation, rows, results) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro _finish_triage(failure, invocation, rows, history) %}
    {% do hindsight._compare_with_past(failure, invocation, history) %}
    {% if hindsight._setting('hindsight_triage') %}
        {% do hindsight._say_causes(invocation, rows) %}
    {% endif %}
    {% if history %}
        {% do hindsight._record_comparisons(history, invocation, failure.causes) %}
    {% endif %}
{% endmacro %}
