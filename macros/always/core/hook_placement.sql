{# Whether this call is the one that records the invocation. Only the first one that may is. #}
{% macro _claim_recording() %}
    {% if not execute or flags.WHICH in ['compile', 'generate', 'docs', 'show', 'parse'] %}
        {{ return(false) }}
    {% endif %}

    {% set hook = hindsight._state('hook') %}
    {% set is_our_own_hook = hindsight._running_package() == 'hindsight' %}
    {% if hook.get('has_run') or (is_our_own_hook and hindsight._project_places_hook()) %}
        {{ return(false) }}
    {% endif %}
    {% do hook.update(has_run=true) %}
    {{ return(true) }}
{% endmacro %}


{# Whether the root project calls the recorder from a hook of its own. #}
{% macro _project_places_hook() %}
    {% for code in hindsight._project_end_hooks() if hindsight._calls_recorder(code, []) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# Follows the project's own macros, since one called store_test_results need not be a wrapper around ours. #}
{% macro _calls_recorder(code, seen) %}
    {% set code = modules.re.sub('(?s)\\{#.*?#\\}', '', code) %}
    {% if modules.re.search('hindsight\\s*\\.\\s*store_test_results\\s*\\(', code) %}
        {{ return(true) }}
    {% endif %}

    {% for name in modules.re.findall('(\\w+)\\s*\\(', code) if name not in seen %}
        {% do seen.append(name) %}
        {% set called_code = hindsight._project_macro_code(name) %}
        {% if called_code and hindsight._calls_recorder(called_code, seen) %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
