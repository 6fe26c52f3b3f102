{#
    Raise this with every change to a model's SQL; a test says when. Where two versions of the package
    share a schema, the lower revision leaves the higher one's views alone.
#}
{% macro _view_revision() %}
    {{ return(2) }}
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
    {{ return({
        'query': query,
        'extras': extras,
        'text': ['hindsight_stamp', hindsight._view_revision(), query, extras] | join('_'),
    }) }}
{% endmacro %}


{# What else the project asks of the view. These take effect when it is built, so a change builds it again. #}
{% macro _view_settings() %}
    {% set settings = [] %}
    {% for hook in pre_hooks + post_hooks if 'hindsight._' not in hook.sql %}
        {% do settings.append(hook.sql.split() | join(' ')) %}
    {% endfor %}
    {% if config.persist_relation_docs() %}
        {% do settings.append(model.description) %}
    {% endif %}
    {% if config.persist_column_docs() %}
        {% do settings.append(model.columns.values() | map(attribute='description') | list) %}
    {% endif %}
    {% for name in hindsight._view_config_names() if config.get(name) %}
        {% do settings.append([name, config.get(name)]) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{% macro _read_stamp(definition) %}
    {% set pattern = 'hindsight_stamp_([0-9]+)_([0-9a-f]+)_([0-9a-z]+)' %}
    {% for revision, query, extras in modules.re.findall(pattern, (definition or '') | lower) %}
        {{ return({'revision': revision | int, 'query': query, 'extras': extras}) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# A target that asks for no extras accepts any, so that it does not undo those of a target that shares the schema. #}
{% macro _is_current(definition, wanted) %}
    {% set stamp = hindsight._read_stamp(definition) %}
    {% if not stamp %}
        {{ return(false) }}
    {% elif stamp.revision != hindsight._view_revision() %}
        {{ return(stamp.revision > hindsight._view_revision()) }}
    {% endif %}
    {{ return(stamp.query == wanted.query and wanted.extras in [stamp.extras, 'plain']) }}
{% endmacro %}
