{#
    The graph above the given nodes, through ephemeral and unselected nodes too: each node's `parents` and
    `children`, and their `order`, parents first. These walks are loops, because a long chain would overflow recursion.
#}
{% macro _lineage(unique_ids, result_of) %}
    {% set collections = {
        'exposure': graph.exposures,
        'metric': graph.metrics,
        'semantic_model': graph.semantic_models,
        'saved_query': graph.saved_queries,
    } %}
    {% set parents = {} %}
    {% set children = {} %}
    {% set walk = namespace(level=unique_ids) %}
    {% for _ in range(100000) %}
        {% set level = walk.level %}
        {% if not level %}
            {% break %}
        {% endif %}
        {% set walk.level = [] %}
        {% for unique_id in level if unique_id not in parents %}
            {% set result = result_of[unique_id] if unique_id in result_of else none %}
            {% set nodes = none if result else collections.get(unique_id.split('.')[0]) or graph.nodes %}
            {% set node = result.node if result else nodes.get(unique_id) %}
            {% set above = (node.depends_on.nodes or []) if node and unique_id[:7] != 'source.' else [] %}
            {% do parents.update({unique_id: above}) %}
            {% for parent in above %}
                {% if parent in children %}
                    {% do children[parent].append(unique_id) %}
                {% else %}
                    {% do children.update({parent: [unique_id]}) %}
                    {% do walk.level.append(parent) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return({'parents': parents, 'children': children, 'order': hindsight._parents_first(parents, children)}) }}
{% endmacro %}


{% macro _parents_first(parents, children) %}
    {% set waiting_for = dict(zip(parents, parents.values() | map('length') | list)) %}
    {% set walk = namespace(level=waiting_for.items() | rejectattr(1) | map('first') | list) %}
    {% set order = [] %}
    {% for _ in range(100000) %}
        {% set level = walk.level %}
        {% if not level %}
            {% break %}
        {% endif %}
        {% do order.extend(level) %}
        {% set walk.level = [] %}
        {% for unique_id in level if unique_id in children %}
            {% for child in children[unique_id] %}
                {% if waiting_for[child] == 1 %}
                    {% do walk.level.append(child) %}
                {% else %}
                    {% do waiting_for.update({child: waiting_for[child] - 1}) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(order) }}
{% endmacro %}


{# The given nodes and all that `edges` lead to from them, as dict keys. #}
{% macro _reachable(unique_ids, edges) %}
    {% set reached = {} %}
    {% set walk = namespace(level=unique_ids) %}
    {% for _ in range(100000) %}
        {% set level = walk.level | reject('in', reached) | unique(case_sensitive=true) | list %}
        {% if not level %}
            {% break %}
        {% endif %}
        {% do reached.update(dict(zip(level, level))) %}
        {% set walk.level = [] %}
        {% for unique_id in level | select('in', edges) %}
            {% do walk.level.extend(edges[unique_id]) %}
        {% endfor %}
    {% endfor %}
    {{ return(reached) }}
{% endmacro %}
