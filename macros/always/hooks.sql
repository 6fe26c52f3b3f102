{# on-run-start: a mistyped setting stops dbt before any node runs. #}
{% macro _on_run_start() %}
    {% do hindsight._check_settings() %}
    {{ return('') }}
{% endmacro %}


{# on-run-end. A green run is only recorded. #}
{% macro store_test_results(results) %}
    {%- if not hindsight._claim_recording() %}
        {{- return('') }}
    {%- endif %}

    {%- set results = hindsight._uniform_results(results or []) %}
    {%- set invocation = hindsight._invocation_facts() %}
    {%- set rows = hindsight._result_rows(results, invocation.recorded_at) %}
    {%- set statuses = results | map(attribute='status') | map('string') | list %}
    {%- if not statuses or statuses | reject('in', ['pass', 'success']) | list %}
        {%- do hindsight._record_with_triage(invocation, rows, results) %}
    {%- elif rows %}
        {%- do hindsight._record(invocation, rows) %}
    {%- endif %}

    {%- set warnings = hindsight._state('hook').get('warnings') %}
    {{- return(hindsight._give_warnings(warnings) if warnings else '') }}
{% endmacro %}


{# Diagnose, record, compare, print, sample. Nothing else writes to the warehouse until the results are safe. #}
{% macro _record_with_triage(invocation, node_rows, results) %}
    {% set is_failing = node_rows | selectattr('status', 'in', hindsight._broken_statuses() + ['skipped']) | list %}
    {% set failure = hindsight._explain_failures(node_rows, results) if is_failing else {'causes': []} %}
    {% set rows = hindsight._failure_outside_nodes(invocation, node_rows, results) + node_rows %}

    {% set history = hindsight._record(invocation, rows) if rows else none %}

    {% if failure.causes %}
        {% set loss = 'the failures were not compared with earlier runs' %}
        {% do hindsight._try_step(hindsight._compare_with_past, [failure, invocation, history], loss) %}
    {% endif %}
    {% if rows | selectattr('category') | list and hindsight._setting('hindsight_triage') %}
        {% do hindsight._say_causes(invocation, rows, results) %}
    {% endif %}
    {% if history and failure.causes %}
        {% set loss = 'failure_causes lacks what changed and how production did' %}
        {% do hindsight._try_step(hindsight._record_comparisons, [history, invocation, failure.causes], loss) %}
    {% endif %}

    {% if history and rows | selectattr('status', 'in', ['fail', 'warn']) | list %}
        {% do hindsight._try_step(hindsight._store_samples, [invocation, rows, results], 'no rows were sampled') %}
    {% endif %}
{% endmacro %}
