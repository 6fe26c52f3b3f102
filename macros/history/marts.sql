{% macro _mart_names() %}
    {{ return([
        'failure_causes', 'model_health', 'model_history', 'model_incidents', 'run_history',
        'test_history', 'test_incidents', 'test_success_daily', 'test_success_rates',
    ]) }}
{% endmacro %}


{% macro _marts_command() %}
    {{ return(hindsight._dbt_command('run', '--select package:hindsight')) }}
{% endmacro %}


{# Those of `names` that the project has disabled. #}
{% macro _disabled_marts(names) %}
    {% set disabled = [] %}
    {% for name in names if 'model.hindsight.' ~ name not in graph.nodes %}
        {% do disabled.append(name) %}
    {% endfor %}
    {{ return(disabled) }}
{% endmacro %}


{# The package's models, each with its `node`, and its `relation` in the warehouse, or none where it is not built. #}
{% macro _built_models() %}
    {% set models = [] %}
    {% for unique_id in graph.nodes.keys() | sort if unique_id.startswith('model.hindsight.') %}
        {% set node = graph.nodes[unique_id] %}
        {% if node.config.materialized != 'ephemeral' %}
            {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
            {% do models.append({'name': node.name, 'node': node, 'relation': relation}) %}
        {% endif %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}
