{#
    Where production keeps each node, from whichever source was given; none if none was. Returns
    `by_node` (unique id to candidate names) and `schemas`, which this call must never write to.
#}
{% macro _clone_sources(nodes, from_schema, schema_map, from_history, from_database, from_environment) %}
    {% set from_schema = hindsight._read_text('from_schema', from_schema) %}
    {% set from_history = hindsight._read_text('from_history', from_history) %}
    {% set given = [from_schema, schema_map, from_history] | select | list %}
    {% if not given %}
        {{ return(none) }}
    {% elif given | length > 1 %}
        {% do hindsight._fail(
            'from_schema, schema_map and from_history each say where production is. Give only one.'
        ) %}
    {% endif %}

    {% set from_database = hindsight._read_text('from_database', from_database) %}
    {% set database = hindsight._database_name(from_database) if from_database else none %}
    {% if from_history %}
        {% set schema = hindsight._schema_argument('from_history', from_history) %}
        {{ return(hindsight._recorded_sources(nodes, schema, database, from_environment)) }}
    {% elif from_schema %}
        {% set schema = hindsight._schema_argument('from_schema', from_schema) %}
        {{ return(hindsight._mapped_sources(nodes, hindsight._default_schema_map(nodes, schema), database)) }}
    {% endif %}
    {{ return(hindsight._mapped_sources(nodes, hindsight._read_schema_map(schema_map), database)) }}
{% endmacro %}


{# `schema_map` has each lower-case development schema with a list of production schemas. #}
{% macro _mapped_sources(nodes, schema_map, database) %}
    {% set by_node = {} %}
    {% for node in nodes %}
        {% set built = hindsight._clone_destination(node) %}
        {% set candidates = [] %}
        {% for schema in schema_map.get(node.schema | lower, []) %}
            {% do candidates.append(dict(built, database=database or built.database, schema=schema)) %}
        {% endfor %}
        {% do by_node.update({node.unique_id: candidates}) %}
    {% endfor %}

    {% set schemas = [] %}
    {% for production_schemas in schema_map.values() %}
        {% for schema in production_schemas %}
            {% do schemas.append({'database': database or target.get('database'), 'schema': schema}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'by_node': by_node, 'schemas': schemas}) }}
{% endmacro %}


{% macro _default_schema_map(nodes, production_target_schema) %}
    {% set schema_map = {target.schema | lower: [production_target_schema]} %}
    {% for schema in nodes | map(attribute='schema') | unique %}
        {% set production = hindsight._with_target_schema(schema, production_target_schema) %}
        {% do schema_map.update({schema | lower: [production] if production else []}) %}
    {% endfor %}
    {{ return(schema_map) }}
{% endmacro %}


{# dbt cannot be asked about another target, so its default naming is assumed: "dev_marts" becomes "prod_marts". #}
{% macro _with_target_schema(schema, other_target_schema) %}
    {% set follows_target = (schema | lower ~ '_').startswith(target.schema | lower ~ '_') %}
    {{ return(other_target_schema ~ schema[target.schema | length:] if follows_target else none) }}
{% endmacro %}


{% macro _read_schema_map(typed_map) %}
    {% if typed_map is not mapping %}
        {% do hindsight._fail(
            'schema_map takes development schemas with their production schemas, such as {dev_marts: marts},'
            ~ ' but got "' ~ typed_map ~ '".'
        ) %}
    {% endif %}

    {% set schema_map = {} %}
    {% for development, production in typed_map.items() %}
        {% set schemas = [] %}
        {% for name in hindsight._read_value('schema_map', production, {'kind': 'list', 'default': []}) %}
            {% do schemas.append(hindsight._schema_argument('schema_map', name)) %}
        {% endfor %}
        {% do schema_map.update({hindsight._schema_argument('schema_map', development | string) | lower: schemas}) %}
    {% endfor %}
    {{ return(schema_map) }}
{% endmacro %}


{# From --defer --state, or none without it. #}
{% macro _deferred_sources(nodes) %}
    {% set by_node = {} %}
    {% for node in nodes %}
        {% set deferred = node.defer_relation %}
        {% set candidates = [hindsight._stored_names(hindsight._node_relation(deferred))] if deferred else [] %}
        {% do by_node.update({node.unique_id: candidates}) %}
    {% endfor %}
    {{ return({'by_node': by_node, 'schemas': []} if by_node.values() | select | list else none) }}
{% endmacro %}
