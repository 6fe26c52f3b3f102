{# What a printed command selects. It must leave no table with fewer rows, and no view missing. #}

{# What the macros below need to know of the run. `lineage` and `result_of` are those of _explain_failures. #}
{% macro _run_to_repeat(lineage, result_of) %}
    {% set nodes = hindsight._whole_collection('nodes').values() | list %}
    {% set built = nodes | selectattr('resource_type', 'in', ['model', 'seed', 'snapshot']) | list %}
    {# A bare name also selects a package or a top folder of that name. #}
    {% set folders = built | selectattr('fqn.2', 'defined') | map(attribute='fqn.1') | list %}
    {% set packages = built | map(attribute='package_name') | list %}
    {% set selectors = {} %}
    {% for node in built | selectattr('name', 'in', set(folders + packages)) if not node.version %}
        {% set file = node.original_file_path | replace('\\', '/') %}
        {% do selectors.update({node.unique_id: 'file:' ~ file.split('/')[-1] ~ ',' ~ node.name}) %}
    {% endfor %}

    {{ return({
        'lineage': lineage,
        'result_of': result_of,
        'options': hindsight._given_options(),
        'selectors': selectors,
        'views_on': hindsight._views_by_parent(built) if hindsight._traits().drops_dependent_views else {},
    }) }}
{% endmacro %}


{# For each node, the ids of the views that read it, and of the ephemeral models through which one may. #}
{% macro _views_by_parent(nodes) %}
    {% set views_on = {} %}
    {% for node in nodes | selectattr('config.materialized', 'in', ['view', 'materialized_view', 'ephemeral']) %}
        {% for parent in node['depends_on']['nodes'] %}
            {% do views_on.setdefault(parent, []).append(node['unique_id']) %}
        {% endfor %}
    {% endfor %}
    {{ return(views_on) }}
{% endmacro %}


{# The selector for a model, seed, snapshot or source. #}
{% macro _selector(unique_id, run, with_children=false) %}
    {% set prefix = 'source:' if unique_id[:7] == 'source.' else '' %}
    {% set selector = run.selectors.get(unique_id) or prefix ~ hindsight._short_name(unique_id) %}
    {{ return(selector | replace(',', '+,') ~ '+' if with_children else selector) }}
{% endmacro %}


{# Selectors for what must be built along with these nodes. #}
{% macro _companion_selectors(unique_ids, run, is_full_refresh) %}
    {# A run on part of the data has left its tables short, and whatever is built from them would be too. #}
    {% set is_cut_to_window = run.options['full-refresh'] and run.options['event-time-start'] %}
    {% set is_partial = hindsight._is_partial_run() or is_cut_to_window %}
    {% set above = hindsight._reachable(unique_ids, run.lineage.parents) if is_partial else [] %}
    {% set short = [] %}
    {% for unique_id in above if unique_id in run.result_of and unique_id.split('.')[0] in ['model', 'seed'] %}
        {% do short.append(unique_id) if not is_full_refresh or hindsight._is_rebuilt_anyway(unique_id) %}
    {% endfor %}

    {% set built = (unique_ids + short) | select('in', graph.nodes) | list %}
    {% set selectors = [] %}
    {% for unique_id in hindsight._reachable(built, run.views_on) | reject('in', set(unique_ids)) %}
        {% set node = graph.nodes[unique_id] %}
        {% if unique_id in short or adapter.get_relation(node.database, node.schema, node.alias) %}
            {% do selectors.append(hindsight._selector(unique_id, run)) %}
        {% endif %}
    {% endfor %}
    {{ return(selectors) }}
{% endmacro %}


{# Whether --full-refresh makes no difference to the node. #}
{% macro _is_rebuilt_anyway(unique_id) %}
    {{ return(graph.nodes[unique_id].config.materialized in ['table', 'view', 'ephemeral', 'seed']) }}
{% endmacro %}
