{#
    For each node key, the `node` and its `unique_id`, and whether it `is_matched` in the project's graph. A key that
    gets no entry is not imported: hooks, and the nodes of the packages that keep history.
#}
{% macro _nodes_by_id(unique_ids) %}
    {% set kinds = ['model', 'seed', 'snapshot', 'function', 'test', 'unit_test', 'source'] %}
    {% set matches = {} %}
    {% for unique_id in unique_ids %}
        {% set parts = unique_id.split('.') %}
        {% if parts[0] in kinds and parts[2:] and parts[1] not in ['elementary', 'dbt_artifacts', 'hindsight'] %}
            {% do matches.update({unique_id: hindsight._match_id(unique_id)}) %}
        {% endif %}
    {% endfor %}
    {{ return(matches) }}
{% endmacro %}


{% macro _match_id(unique_id) %}
    {% set parts = unique_id.split('.') %}
    {% if parts[0] != 'unit_test' %}
        {% set node = hindsight._graph_node(unique_id) %}
        {% set stand_in = hindsight._gone_node(parts[-1] if parts[0] == 'source' else parts[2], []) %}
        {{ return({'unique_id': unique_id, 'node': node or stand_in, 'is_matched': node is not none}) }}
    {% endif %}

    {# Where dbt hides unit tests from the graph, one counts as there while its model is. #}
    {% set model_id = ['model', parts[1], parts[2]] | join('.') %}
    {% set stand_in = hindsight._gone_node(parts[-1], [model_id]) %}
    {% set node = graph.unit_tests.get(unique_id) if graph.unit_tests is defined else none %}
    {% set is_matched = (node is not none) if graph.unit_tests is defined else model_id in graph.nodes %}
    {{ return({'unique_id': unique_id, 'node': node or stand_in, 'is_matched': is_matched}) }}
{% endmacro %}


{# As much of a graph's node as is known of one that has left the project. #}
{% macro _gone_node(name, parents) %}
    {{ return({'name': name, 'config': {}, 'depends_on': {'nodes': parents}}) }}
{% endmacro %}
