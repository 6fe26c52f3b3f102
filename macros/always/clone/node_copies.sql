{# Which of the project's nodes are copied, and where to. #}

{% macro _clonable(nodes) %}
    {{ return(nodes | selectattr('config.materialized', 'in', ['incremental', 'snapshot']) | list) }}
{% endmacro %}


{# What _clone takes, for each node and developer. With no developers, for the current target. #}
{% macro _node_copies(nodes, sources, developers=[]) %}
    {% set copies = [] %}
    {% set shared = {} %}
    {% for developer in developers | unique(case_sensitive=true) | list or [none] %}
        {% for node in nodes if node.unique_id not in shared %}
            {% set candidates = sources.by_node[node.unique_id] %}
            {% set built = hindsight._clone_destination(node) %}
            {% if hindsight._is_shared_table(built, candidates) %}
                {% do shared.update({node.unique_id: true}) %}
                {% do copies.append({'candidates': candidates, 'destination': built, 'is_shared': true}) %}
            {% else %}
                {% set destination = hindsight._clone_destination(node, developer) if developer else built %}
                {% do copies.append({'candidates': candidates, 'destination': destination}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(copies) }}
{% endmacro %}


{# Where the current target builds `node`, or where it would if its schema were `developer`. #}
{% macro _clone_destination(node, developer=none) %}
    {% set schema = node.schema %}
    {% if developer %}
        {% set schema = hindsight._with_target_schema(schema, hindsight._schema_argument('to_schemas', developer)) %}
    {% endif %}
    {% if not schema %}
        {% do hindsight._fail(
            'to_schemas cannot place ' ~ node.name ~ ', because its schema ' ~ node.schema
            ~ " does not start with the target's, " ~ target.schema ~ '.'
            ~ ' Leave it out with select, or clone once for each target.'
        ) %}
    {% endif %}
    {% set relation = api.Relation.create(database=node.database, schema=schema, identifier=node.alias) %}
    {{ return(hindsight._stored_names(relation)) }}
{% endmacro %}
