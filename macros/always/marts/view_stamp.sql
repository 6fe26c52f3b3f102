{#
    Raise this with every change to a model's SQL; a test says when. Where two versions of the package
    share a schema, the lower revision leaves the higher one's views alone.
#}
{% macro _view_revision() %}
    {{ return(5) }}
{% endmacro %}


{#
    What the current model's view should be. The stamp is an alias inside the view's own SQL, so it changes
    together with the view, and the comment stays free for persist_docs.
#}
{% macro _view_stamp() %}
    {# Spacing is left out, because a checkout on Windows has other line ends. #}
    {% set query = local_md5(sql.split() | join(' '))[:12] %}
    {% set settings = hindsight._view_settings() %}
    {% set extras = local_md5(tojson(settings))[:12] if settings else 'plain' %}
    {% set author = local_md5(hindsight._actual_environment())[:6] %}
    {{ return({
        'query': query,
        'extras': extras,
        'author': author,
        'text': ['hindsight_stamp', hindsight._view_revision(), query, extras, author] | join('_'),
    }) }}
{% endmacro %}


{# What else the project asks of the view. These take effect when it is built, so a change builds it again. #}
{% macro _view_settings() %}
    {% set settings = [] %}
    {% for hook in pre_hooks + post_hooks if 'hindsight._' not in hook.sql %}
        {% do settings.extend(hindsight._hook_inputs(hook.sql)) %}
    {% endfor %}
    {% if config.persist_relation_docs() %}
        {% do settings.append(model.description) %}
    {% endif %}
    {% if config.persist_column_docs() %}
        {% do settings.append(model.columns.values() | map(attribute='description') | list) %}
    {% endif %}
    {% for name in hindsight._traits().view_configs if config.get(name) %}
        {% do settings.append([name, config.get(name)]) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{#
    All that decides what a hook does: its code, that of the macros that it calls, and the values of their vars.
    It is not rendered, because that would send its queries. A hook that depends on more is new in every run.
#}
{% macro _hook_inputs(hook) %}
    {% set codes = [hook] + hindsight._macro_codes(hindsight._macros_called_in(hook)).values() | list %}
    {% set code = codes | select | join(' ') %}
    {% if none in codes or modules.re.search('run_query|statement\\(|adapter\\.(execute|get_)|var\\(\\s*\\w', code) %}
        {{ return([invocation_id]) }}
    {% endif %}

    {% set inputs = [code.split() | join(' ')] %}
    {% for reader, name in modules.re.findall('\\b(var|env_var)\\(\\s*["\'](?!DBT_ENV_SECRET)([^"\']+)', code) %}
        {% do inputs.append((var(name, '') if reader == 'var' else env_var(name, '')) | string) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{% macro _read_stamp(definition) %}
    {% set pattern = 'hindsight_stamp_([0-9]+)_([0-9a-f]+)_([0-9a-z]+)_?([0-9a-f]*)' %}
    {% for revision, query, extras, author in modules.re.findall(pattern, (definition or '') | lower) %}
        {{ return({'revision': revision | int, 'query': query, 'extras': extras, 'author': author}) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# A target that asks for no extras accepts those of another target that shares the schema, so as not to undo them. #}
{% macro _is_current(definition, wanted) %}
    {% set stamp = hindsight._read_stamp(definition) %}
    {% if not stamp %}
        {{ return(false) }}
    {% elif stamp.revision != hindsight._view_revision() %}
        {{ return(stamp.revision > hindsight._view_revision()) }}
    {% endif %}
    {% set are_anothers = wanted.extras == 'plain' and wanted.author != stamp.author %}
    {{ return(stamp.query == wanted.query and (stamp.extras == wanted.extras or are_anothers)) }}
{% endmacro %}
