{# An operation fails. A hook prints one line and goes on, so that one dbt_project.yml serves everywhere. #}
{% macro _refuse_clone(reason) %}
    {% if flags.WHICH == 'run-operation' %}
        {% do hindsight._fail('nothing was cloned, because ' ~ reason) %}
    {% else %}
        {% do hindsight._say_once('nothing was cloned, because ' ~ reason) %}
    {% endif %}
    {{ return(false) }}
{% endmacro %}


{% macro _may_clone() %}
    {% set allowed = hindsight._setting('hindsight_clone_environments') %}
    {% set environment = hindsight._actual_environment() %}
    {% if not hindsight._is_supported() %}
        {{ return(hindsight._refuse_clone(hindsight._unsupported_reason())) }}
    {% elif environment | lower not in allowed | map('lower') | list %}
        {{ return(hindsight._refuse_clone(
            'the environment ' ~ environment ~ ' is not in hindsight_clone_environments (' ~ allowed | join(', ') ~ ').'
        )) }}
    {% endif %}
    {{ return(true) }}
{% endmacro %}


{% macro _production_schemas(sources) %}
    {% set places = {} %}
    {% for candidates in sources.by_node.values() | list + [sources.schemas] %}
        {% for names in candidates %}
            {% do places.update({names.database ~ '.' ~ names.schema: names}) %}
        {% endfor %}
    {% endfor %}
    {% set keys = [] %}
    {% for names in places.values() %}
        {% do keys.append(hindsight._schema_key(names)) %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}


{# Whether all `tables` lie where cloning may write. No setting opens a schema that the call reads from. #}
{% macro _may_change(tables, production, role) %}
    {% set one_per_schema = {} %}
    {% for names in tables %}
        {% do one_per_schema.setdefault(names.database ~ '.' ~ names.schema, names) %}
    {% endfor %}

    {% set closed = [] %}
    {% for names in one_per_schema.values() %}
        {% if hindsight._schema_key(names) in production %}
            {{ return(hindsight._refuse_clone(
                'the ' ~ role ~ ' ' ~ hindsight._show_table(names) ~ ' is in a schema that is also a source.'
                ~ ' Cloning never writes to production: use a target with a schema of its own.'
            )) }}
        {% elif not hindsight._is_own_schema(names) and not hindsight._is_listed_schema(names) %}
            {% do closed.append(names) %}
        {% endif %}
    {% endfor %}
    {{ return(hindsight._refuse_closed_schemas(closed, role) if closed else true) }}
{% endmacro %}


{% macro _refuse_closed_schemas(tables, role) %}
    {% set entries = hindsight._setting('hindsight_clone_schemas') | list %}
    {% for names in tables %}
        {# A name that cannot be quoted has its own error, and no entry would help. #}
        {% do hindsight._exact_table(names) %}
        {% do entries.append(hindsight._schema_spellings(names)[0]) %}
    {% endfor %}
    {{ return(hindsight._refuse_clone(
        'the ' ~ role ~ ' ' ~ hindsight._show_table(tables[0]) ~ ' is outside the schemas that belong to the target '
        ~ target.name ~ ". If none of these schemas is production's, put this line under vars in dbt_project.yml: "
        ~ 'hindsight_clone_schemas: ' ~ tojson(entries)
    )) }}
{% endmacro %}


{# A new model is missing from production; a source that holds none of the project's tables is a mistake. #}
{% macro _require_some_source(sources) %}
    {% set searched = [] %}
    {% for candidates in sources.by_node.values() %}
        {% for names in candidates %}
            {% set listed = hindsight._find_table(names) %}
            {% if listed and listed.why_not_copied and sources.get('is_one_table') %}
                {% do hindsight._fail(
                    hindsight._show_table(listed) ~ ' was not copied: ' ~ listed.why_not_copied ~ '.'
                ) %}
            {% elif listed and (listed.is_table or not sources.get('is_one_table')) %}
                {{ return(none) }}
            {% endif %}
            {% do searched.append(hindsight._schema_text(names)) %}
        {% endfor %}
    {% endfor %}

    {% if sources.get('is_one_table') %}
        {% set source = hindsight._show_table(sources.schemas[0]) %}
        {% do hindsight._fail(
            'the source ' ~ source ~ ' is not a table that this role can see. Nothing was changed.'
        ) %}
    {% endif %}

    {% set places = searched | unique | join(', ') or 'the source' %}
    {% do hindsight._fail(
        "none of the project's tables was found in " ~ places
        ~ ". from_schema is production's target schema, and schema_map reads {development: production}."
        ~ ' Under custom naming rules, use from_history.'
    ) %}
{% endmacro %}
