{# Which relations a test reads. dbt's ref cannot tell: in an operation it does not defer, and refuses some models. #}

{#
    For the id of each node that the test reads, also through ephemeral models: its `node` and `relation`, and whether
    it `is_ephemeral` or `is_deferred`. An ephemeral model comes after the nodes that it reads.
#}
{% macro _test_inputs(test_node) %}
    {% set nodes = {} %}
    {% do hindsight._collect_inputs(test_node, nodes) %}
    {% set deferred = hindsight._deferred_nodes(nodes.keys() | list) %}
    {% set favors_state = deferred and invocation_args_dict.get('favor_state') %}
    {# --favor-state spares the nodes that a run selects. Only history knows which those were. #}
    {% set selected = hindsight._ran_with_test(test_node.unique_id, deferred.keys() | list) if favors_state else [] %}

    {% set inputs = {} %}
    {% for unique_id, node in nodes.items() %}
        {% set is_ephemeral = node.config.materialized == 'ephemeral' %}
        {% set is_favored = favors_state and unique_id not in selected %}
        {% set is_deferred = unique_id in deferred and not is_ephemeral
            and (is_favored or not hindsight._built_relation(node)) %}
        {% do inputs.update({unique_id: {
            'node': node,
            'relation': hindsight._node_relation(deferred[unique_id]) if is_deferred else hindsight._own_relation(node),
            'is_ephemeral': is_ephemeral,
            'is_deferred': is_deferred,
        }}) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{% macro _collect_inputs(child, nodes) %}
    {% for unique_id in child.depends_on.nodes or [] if unique_id not in nodes %}
        {% set node = hindsight._graph_node(unique_id) %}
        {% if node %}
            {% if node.config.materialized == 'ephemeral' %}
                {% do hindsight._collect_inputs(node, nodes) %}
            {% endif %}
            {% do nodes.update({unique_id: node}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _own_relation(node) %}
    {% if node.resource_type == 'source' %}
        {{ return(source(node.source_name, node.name)) }}
    {% elif node.config.materialized == 'ephemeral' %}
        {% set cte = api.Relation.create(identifier='__dbt__cte__' ~ node.alias, type='cte') %}
        {{ return(cte.include(database=false, schema=false).quote(identifier=false)) }}
    {% endif %}
    {{ return(hindsight._node_relation(node)) }}
{% endmacro %}


{# The node's table or view in this target, or none. #}
{% macro _built_relation(node) %}
    {{ return(adapter.get_relation(database=node.database, schema=node.schema, identifier=node.alias)) }}
{% endmacro %}


{% macro _require_tested_relation(test) %}
    {% set input = test.inputs.get(test.node.attached_node or '') %}
    {% if input and not (input.is_ephemeral or input.is_deferred or hindsight._built_relation(input.node)) %}
        {% do hindsight._fail(
            input.relation ~ ' does not exist in the target "' ~ target.name ~ '". Build ' ~ input.node.name
            ~ ', or pass the --target, --defer and --state that the test ran with.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro _what_it_reads(test) %}
    {% set tested_id = hindsight._tested_id(test.node) %}
    {% set names = [] %}
    {% for unique_id, input in test.inputs.items() %}
        {% set name = 'the ephemeral model ' ~ input.node.name if input.is_ephemeral else input.relation | string %}
        {% set name = name ~ (' (deferred)' if input.is_deferred else '') %}
        {% if unique_id == tested_id %}
            {% set filter = test.node.config.where if test.node.test_metadata else none %}
            {% do names.insert(0, name ~ (' where ' ~ hindsight._one_line(filter, 200) if filter else '')) %}
        {% else %}
            {% do names.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(test.node.name ~ ' reads ' ~ (names | join(', ') or 'no model or source')) }}
{% endmacro %}


{# The ids of all nodes upstream of this one. A loop, because a long chain would overflow recursion. #}
{% macro _upstream_ids(node) %}
    {% set unique_ids = (node.depends_on.nodes or []) | list %}
    {% for position in range(100000) %}
        {% if position >= unique_ids | length %}
            {% break %}
        {% endif %}
        {% set parent = graph.nodes.get(unique_ids[position]) %}
        {% if parent and parent.depends_on %}
            {% do unique_ids.extend((parent.depends_on.nodes or []) | reject('in', unique_ids) | list) %}
        {% endif %}
    {% endfor %}
    {{ return(unique_ids) }}
{% endmacro %}
