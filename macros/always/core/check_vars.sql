{# Stops at a var that is meant for this package but would be ignored. No value is printed: it may be a secret. #}
{% macro _check_vars(settings) %}
    {% set scopes = [project_name, 'hindsight'] %}
    {% set on_command_line = invocation_args_dict.get('vars') or {} %}
    {% set packages = [project_name] + hindsight._installed_packages() %}
    {% set in_project = hindsight._project_vars() %}
    {% if in_project is none %}
        {# dbt 2.0 gives a scope's vars when asked by name. #}
        {% set in_project = {project_name: var(project_name, none), 'hindsight': var('hindsight', none)} %}
    {% endif %}

    {# A project can have hundreds of vars, so most are passed over without calling a macro. #}
    {% for key in in_project | list + on_command_line | list if 'hindsight' in key | string | lower %}
        {% if key not in settings and key not in packages and hindsight._looks_like_setting(key) %}
            {% do hindsight._fail_on_unknown_var(key) %}
        {% endif %}
    {% endfor %}

    {% for scope in scopes %}
        {% if on_command_line.get(scope) is mapping %}
            {% do hindsight._check_scope(scope, on_command_line[scope], on_command_line, is_applied=false) %}
        {% endif %}
        {% if in_project.get(scope) is mapping %}
            {% do hindsight._check_scope(scope, in_project[scope], in_project, is_applied=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _fail_on_unknown_var(key) %}
    {% do hindsight._fail(
        'the var "' ~ hindsight._typed_name(key) ~ '" is not a setting. '
        ~ hindsight._spelling_hint(key, hindsight._settings() | list, 'hindsight_')
        ~ ' If the var is your own, rename it so that it does not start with hindsight_.'
    ) %}
{% endmacro %}


{# dbt shows a scope's vars only to that package's own hooks and nodes. It applies no scope in --vars. #}
{% macro _check_scope(scope, scoped, top_level, is_applied) %}
    {% set settings = hindsight._settings() %}
    {% for key, value in scoped.items() %}
        {% if key in settings %}
            {% set is_repeated = key in top_level and top_level[key] == value %}
            {% if not is_repeated and not (is_applied and hindsight._works_in_scope(scope, key, value)) %}
                {% do hindsight._fail(
                    'the var ' ~ key ~ ' is under "' ~ scope ~ ':", where dbt hides it from some or all of'
                    ~ ' the package. Move it to the top level of vars.'
                ) %}
            {% endif %}
        {% elif scope == 'hindsight' and 'hindsight_' ~ key in settings %}
            {% do hindsight._fail(
                'the var ' ~ key ~ ' under "hindsight:" is not a setting.'
                ~ ' Write hindsight_' ~ key ~ ' at the top level of vars.'
            ) %}
        {% elif hindsight._looks_like_setting(key) %}
            {% do hindsight._fail_on_unknown_var(key) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _works_in_scope(scope, name, value) %}
    {% if scope != 'hindsight' %}
        {{ return(var(name, none) == value) }}
    {% endif %}
    {# Who records is known only once the graph is. #}
    {% set project_records = execute and hindsight._project_places_hook() %}
    {{ return(hindsight._settings()[name].get('recorder_only') and not project_records) }}
{% endmacro %}
