{#
    Every var: its kind and limits (see _read_value), and its default.
    `in_meta`: a node's meta can set it too. `recorder_only`: neither cloning nor the type guard reads it.
#}
{% macro _settings() %}
    {{ return({
        'hindsight_record': {'kind': 'boolean', 'default': true, 'recorder_only': true},
        'hindsight_environment': {'kind': 'text'},
        'hindsight_run_id': {'kind': 'text', 'recorder_only': true},
        'hindsight_job_id': {'kind': 'text', 'recorder_only': true},
        'hindsight_run_url': {'kind': 'text', 'recorder_only': true},
        'hindsight_store_messages': {'kind': 'boolean', 'default': true, 'choices': ['full'], 'recorder_only': true},
        'hindsight_latest_only_environments': {'kind': 'list', 'default': [], 'recorder_only': true},
        'hindsight_triage': {'kind': 'boolean', 'default': true, 'recorder_only': true},
        'hindsight_production_history': {'kind': 'text', 'is_schema': true, 'recorder_only': true},
        'hindsight_production_environment': {'kind': 'text', 'recorder_only': true},
        'hindsight_mentions': {'kind': 'mentions', 'default': {}},
        'hindsight_sample_rows': {
            'kind': 'integer', 'default': 0, 'min': 0, 'max': 1000, 'in_meta': true, 'recorder_only': true
        },
        'hindsight_type_guard': {
            'kind': 'choice', 'default': 'error', 'choices': ['error', 'warn', 'off'], 'in_meta': true
        },
        'hindsight_backup_max_rows': {'kind': 'integer', 'default': 100000, 'min': 1, 'in_meta': true},
        'hindsight_timestamp_column': {'kind': 'text', 'in_meta': true},
        'hindsight_ignore_dates': {'kind': 'dates', 'default': [], 'in_meta': true},
        'hindsight_time_zone': {'kind': 'time_zone', 'default': 'UTC', 'in_meta': true},
        'hindsight_sensitivity': {
            'kind': 'choice', 'default': 'medium', 'choices': ['low', 'medium', 'high'], 'in_meta': true
        },
        'hindsight_delay': {'kind': 'integer', 'default': 0, 'min': 0, 'max': 1000, 'in_meta': true},
        'hindsight_compare_ignore': {'kind': 'list', 'default': [], 'in_meta': true},
        'hindsight_compare_where': {'kind': 'text', 'in_meta': true},
        'hindsight_clone_environments': {'kind': 'list', 'default': ['dev', 'ci']},
        'hindsight_clone_schemas': {'kind': 'list', 'default': []},
    }) }}
{% endmacro %}


{# The var's value, or its default. #}
{% macro _setting(name) %}
    {% set rule = hindsight._settings()[name] %}
    {% set value = var(name, none) %}
    {{ return(rule.get('default') if value is none else hindsight._read_value(name, value, rule)) }}
{% endmacro %}


{# The same, unless the node's meta sets it. #}
{% macro _node_setting(name, node) %}
    {% set value = hindsight._meta(node).get(name, (node.source_meta or {}).get(name)) if node else none %}
    {% if value is none %}
        {{ return(hindsight._setting(name)) }}
    {% endif %}
    {{ return(hindsight._read_value(name ~ ' in the meta of ' ~ node.name, value, hindsight._settings()[name])) }}
{% endmacro %}


{# Stops at a var or meta key that is mistyped, misplaced or has a value that cannot be read. #}
{% macro _check_settings() %}
    {% set settings = hindsight._settings() %}
    {% do hindsight._check_vars(settings) %}
    {% for name in settings if var(name, none) is not none %}
        {% do hindsight._setting(name) %}
    {% endfor %}

    {% if execute %}
        {% do hindsight._check_meta() %}
        {% do hindsight._state('settings').update({'are_checked': true}) %}
    {% endif %}
{% endmacro %}


{# Where dbt is running. Unlike the label below, no var can change it, so it can decide whether cloning may run. #}
{% macro _actual_environment() %}
    {{ return(env_var('DBT_CLOUD_INVOCATION_CONTEXT', '') or target.name) }}
{% endmacro %}


{% macro _environment() %}
    {{ return(hindsight._setting('hindsight_environment') or hindsight._actual_environment()) }}
{% endmacro %}
