{# Each operation's arguments. Jinja cannot read a macro's signature, so a test keeps the two alike. #}
{% macro _operation_arguments() %}
    {% set source = ['from_schema', 'schema_map', 'from_history', 'from_database', 'from_environment'] %}
    {{ return({
        'alert': [
            'format', 'run_id', 'since', 'until', 'include_warnings', 'max_silence_hours', 'environment',
            'owner', 'tag', 'channel', 'dry_run', 'undo', 'project', 'history_schema', 'remind_after_hours',
        ],
        'clone_incremental_models': source + ['to_schemas', 'select', 'replace', 'dry_run'],
        'clone_selected_models': source + ['replace'],
        'clone_table': ['source', 'destination', 'replace', 'dry_run'],
        'compare': ['select'] + source + ['where', 'format', 'show_values', 'fail_on_change'],
        'doctor': ['environment'],
        'import_history': [
            'source', 'from_schema', 'from_database', 'environment', 'from_environment',
            'from_project', 'time_zone', 'dry_run',
        ],
        'inspect_test': ['test', 'limit', 'columns', 'stored'],
        'prune': ['keep_days', 'dry_run', 'environment'],
        'record_failed_run': ['log', 'log_env', 'environment', 'project', 'history_schema'],
        'report': ['days', 'environment'],
        'suggest_monitors': ['select'],
        'triage': ['invocation_id', 'environment', 'format'],
    }) }}
{% endmacro %}


{# Every operation starts here. `unknown` is its `kwargs`, where Jinja puts the arguments that it does not take. #}
{% macro _check_arguments(operation, unknown) %}
    {% for key in unknown %}
        {% set hint = hindsight._spelling_hint(key, hindsight._operation_arguments()[operation]) %}
        {% do hindsight._fail(operation ~ ' has no argument "' ~ hindsight._typed_name(key) ~ '". ' ~ hint) %}
    {% endfor %}

    {# run-operation runs no hook, and a project's own hook may come before ours. #}
    {% if not hindsight._state('settings').get('are_checked') %}
        {% do hindsight._check_settings() %}
    {% endif %}
{% endmacro %}
