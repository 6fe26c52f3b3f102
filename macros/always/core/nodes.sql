{% macro _meta(node) %}
    {{ return(node.config.meta or node.meta or {}) }}
{% endmacro %}


{# One look-up by key: dbt serializes a node on every access, so the graph is never scanned for one. #}
{% macro _graph_node(unique_id) %}
    {{ return((graph.sources if unique_id.startswith('source.') else graph.nodes).get(unique_id)) }}
{% endmacro %}


{# The project's models, snapshots and seeds that have a relation, without the package's own. #}
{% macro _buildable_nodes() %}
    {% set nodes = [] %}
    {% for unique_id in graph.nodes.keys() | sort if unique_id.split('.')[0] in ['model', 'snapshot', 'seed'] %}
        {% if not unique_id.startswith('model.hindsight.') %}
            {% do nodes.append(graph.nodes[unique_id]) %}
        {% endif %}
    {% endfor %}
    {{ return(nodes | rejectattr('config.materialized', 'equalto', 'ephemeral') | list) }}
{% endmacro %}


{# Not through ref, which follows --defer, and which dbt 1.9 refuses for a private model. #}
{% macro _node_relation(node) %}
    {{ return(api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias)) }}
{% endmacro %}


{% macro _results_by_id(results) %}
    {{ return(dict(zip(results | map(attribute='node.unique_id') | list, results))) }}
{% endmacro %}


{# "orders", "orders.v2" or "source.table": the unique id without its type and package. #}
{% macro _short_name(unique_id) %}
    {{ return(unique_id.split('.')[2:] | join('.')) }}
{% endmacro %}


{# The unique id of what a test is attached to, or of a singular test's only parent. #}
{% macro _tested_id(test) %}
    {% set parents = test.depends_on.nodes or [] %}
    {% set attached = test.attached_node or test.tested_node_unique_id %}
    {% if attached or parents | length == 1 %}
        {{ return(attached or parents[0]) }}
    {% endif %}

    {# A source's test has no attached node, but its `model` argument names the source. #}
    {% set argument = test.test_metadata.kwargs.get('model', '') if test.test_metadata else '' %}
    {% set names = modules.re.findall("'([^']*)'", argument) | join('.') %}
    {% for parent in parents if parent.startswith('source.') and hindsight._short_name(parent) == names %}
        {{ return(parent) }}
    {% endfor %}
    {{ return(parents[0] if test.resource_type == 'unit_test' and parents else none) }}
{% endmacro %}


{# Each exposure's owner as text, by the exposure's name. #}
{% macro _exposure_owners() %}
    {% set owners = {} %}
    {% for exposure in (graph.exposures or {}).values() %}
        {% set owner = exposure.owner or {} %}
        {% set contact = owner.get('name') or owner.get('email') %}
        {% do owners.update({exposure.name: contact if contact is string else (contact or []) | join(', ')}) %}
    {% endfor %}
    {{ return(owners) }}
{% endmacro %}


{# "weekly_kpis (Finance), churn_model". `show` is the macro that writes each of users' texts. #}
{% macro _exposures_text(names, show) %}
    {% set owners = hindsight._exposure_owners() %}
    {% set texts = [] %}
    {% for name in names[:10] %}
        {% do texts.append(show(name) ~ (' (' ~ show(owners[name]) ~ ')' if owners.get(name) else '')) %}
    {% endfor %}
    {{ return(hindsight._list_text(texts + names[10:], 10)) }}
{% endmacro %}


{# The history table sits beside the staging model, so dbt's own schema and database configs move it. #}
{% macro _staging_node() %}
    {{ return(graph.nodes.get('model.hindsight.stg_hindsight__results')) }}
{% endmacro %}
