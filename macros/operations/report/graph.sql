{#
    The project as it is now: lineage, exposures and declared columns, in the form of a section. Its only tests are
    singular tests of several nodes, since the history says what any other test is on.
#}
{% macro _report_graph() %}
    {% set length = hindsight._node_key_rule().length %}
    {% set exposure_owners = hindsight._exposure_owners() %}
    {% set generic_test = 'test\\..*\\.[0-9a-f]{' ~ length ~ '}$' %}
    {% set left_out = generic_test ~ '|operation\\.|analysis\\.|model\\.hindsight\\.' %}
    {% set rows = [] %}
    {% for collection in ['exposures', 'nodes', 'sources', 'semantic_models', 'metrics', 'saved_queries'] %}
        {% set nodes = graph.get(collection) or {} %}
        {% for unique_id in nodes if not modules.re.match(left_out, unique_id) %}
            {% set node = nodes[unique_id] %}
            {% set kind = unique_id.split('.')[0] %}
            {% set parents = [] %}
            {% for parent in (node.depends_on or {}).get('nodes') or [] %}
                {% do parents.append(local_md5(parent)[:length]) %}
            {% endfor %}
            {% do rows.append([
                local_md5(unique_id)[:length],
                unique_id.split('.', 2)[2],
                kind,
                parents,
                (node.columns or {}) | list if kind in ['model', 'seed', 'snapshot'] else [],
                exposure_owners.get(node.name) if kind == 'exposure' else none,
            ]) if kind != 'test' or parents | length > 1 %}
        {% endfor %}
    {% endfor %}
    {% set columns = ['id', 'name', 'kind', 'parent_ids', 'declared_columns', 'owner'] %}
    {{ return({'columns': columns, 'rows': rows, 'total': rows | length}) }}
{% endmacro %}


{# What the tests among `monitor_ids` are asked to watch, which the history does not hold. #}
{% macro _report_monitors(monitor_ids) %}
    {% set rows = [] %}
    {% for unique_id in monitor_ids if graph.nodes.get(unique_id) %}
        {% set given = (graph.nodes[unique_id].test_metadata or {}).get('kwargs') or {} %}
        {% set groups = given.get('group_by') or [] %}
        {% do rows.append([
            unique_id,
            given.get('metric') or given.get('count_column') or given.get('column_name'),
            groups if groups is string else groups | join(', '),
        ]) %}
    {% endfor %}
    {{ return({'columns': ['monitor_id', 'measure', 'groups'], 'rows': rows}) }}
{% endmacro %}
