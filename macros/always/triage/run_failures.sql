{# The job's own row, in a list, if dbt will fail for a reason that none of the nodes' rows gives. #}
{% macro _failure_outside_nodes(invocation, rows, results) %}
    {% set stored_ids = set(rows | map(attribute='unique_id') | list) %}
    {% set unstored = results | rejectattr('node.unique_id', 'in', stored_ids) | list %}
    {% set errors = unstored | selectattr('status', 'in', hindsight._broken_statuses()) | list %}
    {% set skips = rows | selectattr('status', 'equalto', 'skipped') | list %}
    {% set is_hook = errors[0].node.unique_id.startswith('operation.') if errors else not rows %}

    {% if errors %}
        {% set message = hindsight._safe_messages([(errors[0].message, 'error')], invocation_args_dict.vars)[0] %}
    {% elif skips and not rows | selectattr('category') | list %}
        {% set message = 'dbt skipped nodes, and gave no result that says why.' %}
    {% elif not rows and hindsight._was_stopped_at_start() %}
        {% set message = 'An on-run-start hook failed, so dbt ran nothing.' %}
    {% else %}
        {{ return([]) }}
    {% endif %}

    {% set next_step = hindsight._failed_hook_step() if is_hook else "Read dbt's errors in the job's log." %}
    {% set diagnosis = {'category': 'runtime', 'message': message, 'next_step': next_step} %}
    {{ return([hindsight._failed_run_row(invocation, diagnosis)]) }}
{% endmacro %}
