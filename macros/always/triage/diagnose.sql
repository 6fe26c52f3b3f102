{# Adds to each cause its category and next step. They come from dbt's own message, not the masked one. #}
{% macro _diagnose(causes, result_of, run) %}
    {% set patterns = dict(hindsight._error_patterns(), database_kinds=hindsight._known_error_kinds()) %}
    {% set type_changes = hindsight._state('type changes') %}
    {% set commands = dict(hindsight._command_parts(causes), run=run) %}
    {% for cause in causes %}
        {% set result = result_of[cause.unique_id] %}
        {% set message = ((result.message or '') | string)[:16000] %}
        {% set is_guarded = cause.unique_id in type_changes %}
        {% set category = hindsight._category(cause, message, result.timing, is_guarded, patterns) %}
        {% do cause.update(category=category, compiled_path=result.node.compiled_path or none) %}
        {% do cause.update(next_step=hindsight._next_step(cause, message, patterns, commands)) %}
    {% endfor %}
{% endmacro %}


{# dbt's headings mislead, so the kind of node, the message's own words and the phase decide. #}
{% macro _category(row, message, timing, is_guarded, patterns) %}
    {% if row.status == 'fail' %}
        {{ return('unit_test_failure' if row.resource_type == 'unit_test' else 'test_failure') }}
    {% elif row.resource_type == 'source' and row.status == 'error' %}
        {{ return('stale_source') }}
    {% elif is_guarded or modules.re.search(patterns.type_guard, message) %}
        {{ return('type_drift') }}
    {% elif 'unable to infer all dependencies' in message or 'depends on a node named' in message %}
        {{ return('dependency') }}
    {% elif modules.re.search(patterns.python, message) %}
        {{ return('runtime') }}
    {% elif modules.re.search(patterns.database, message) %}
        {{ return('database') }}
    {% endif %}
    {% set reached_execution = 'execute' in (timing or []) | map(attribute='name') | list %}
    {{ return('compilation' if 'Compilation Error' in message and not reached_execution else 'runtime') }}
{% endmacro %}
