{# Macros as part of the graph: each is a parent of the nodes that run it. #}

{# The `codes` of the macros that these nodes run, and the `callers` of each, by the macro's unique id. #}
{% macro _macros_of(unique_ids, result_of) %}
    {% set codes = {} %}
    {% set callers = {} %}
    {% set known = {} %}
    {% for unique_id in unique_ids if unique_id in result_of or unique_id in graph.nodes %}
        {% set node = result_of[unique_id].node if unique_id in result_of else graph.nodes[unique_id] %}
        {% set called = node.depends_on.macros or [] %}
        {% set key = called | join %}
        {% if key not in known %}
            {% do known.update({key: hindsight._macro_codes(called)}) %}
            {% do codes.update(known[key]) %}
        {% endif %}
        {% for macro_id in known[key] %}
            {% do callers.update({macro_id: callers.get(macro_id, []) + [unique_id]}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'codes': codes, 'callers': callers}) }}
{% endmacro %}


{% macro _with_macros(lineage, callers) %}
    {% set parents = dict(lineage.parents) %}
    {% for macro_id, unique_ids in callers.items() %}
        {% do parents.update({macro_id: []}) %}
        {% for unique_id in unique_ids %}
            {% do parents.update({unique_id: parents[unique_id] + [macro_id]}) %}
        {% endfor %}
    {% endfor %}
    {{ return({
        'parents': parents,
        'children': dict(lineage.children, **callers),
        'order': callers | sort(reverse=true) | list + lineage.order,
    }) }}
{% endmacro %}
