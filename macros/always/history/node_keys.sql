{#
    Each invocation stores its graph as a list of short keys, from which the marts tell which nodes are still in the
    project. A key is the start of the MD5 of the unique id. For a generic test it is the hash that ends the id.
    Where dbt hides unit tests from the graph, they share one key for each model.
#}

{% macro _node_key_rule() %}
    {{ return({'length': 10, 'unit_tests_prefix': 'unit tests of '}) }}
{% endmacro %}


{# The keys of this run's graph, comma-separated. None if they would not fit in a statement: all nodes then count. #}
{% macro _graph_keys() %}
    {% set unit_tests = graph.unit_tests | list if graph.unit_tests is defined else hindsight._unit_test_stand_ins() %}
    {% set sources = hindsight._checked_source_ids() if graph.sources else [] %}
    {% set unique_ids = graph.nodes | list + unit_tests + sources %}
    {% set length = hindsight._node_key_rule().length %}
    {% if unique_ids | length * (length + 1) > hindsight._statement_share(0.66) %}
        {{ return(none) }}
    {% endif %}

    {% set generic_test = '(?m)^test\\..*\\.([0-9a-f]{' ~ length ~ '})$' %}
    {% set id_lines = unique_ids | join('\n') %}
    {% set keys = [] %}
    {% for unique_id in modules.re.sub(generic_test, '', id_lines).split('\n') if unique_id %}
        {% do keys.append(local_md5(unique_id)[:length]) %}
    {% endfor %}
    {{ return((keys + modules.re.findall(generic_test, id_lines)) | join(',')) }}
{% endmacro %}


{% macro _unit_test_stand_ins() %}
    {% set prefix = hindsight._node_key_rule().unit_tests_prefix %}
    {% set stand_ins = [] %}
    {% for unique_id in graph.nodes if unique_id.startswith('model.') %}
        {% do stand_ins.append(prefix ~ unique_id) %}
    {% endfor %}
    {{ return(stand_ins) }}
{% endmacro %}


{# A source counts only while it has a freshness check. #}
{% macro _checked_source_ids() %}
    {% set unique_ids = [] %}
    {% for source in graph.sources.values() %}
        {% set freshness = source.freshness or {} %}
        {% set warn_after = freshness.warn_after or {} %}
        {% set error_after = freshness.error_after or {} %}
        {% if warn_after.get('count') is number or error_after.get('count') is number %}
            {% do unique_ids.append(source.unique_id) %}
        {% endif %}
    {% endfor %}
    {{ return(unique_ids) }}
{% endmacro %}


{# SQL for the key of a unique id. #}
{% macro _node_key(unique_id) -%}
    substr({{ hindsight._warehouse('md5')(unique_id) }}, 1, {{ hindsight._node_key_rule().length }})
{%- endmacro %}


{# SQL for the other key that a test can be listed under. `node` is the alias of a row of history. #}
{% macro _other_node_key(node) -%}
    {%- set rule = hindsight._node_key_rule() -%}
    {%- set stand_in = "'" ~ rule.unit_tests_prefix ~ "' || " ~ node ~ '.tested_unique_id' -%}
    case {{ node }}.resource_type
        when 'test' then {{ dbt.right(node ~ '.unique_id', rule.length) }}
        when 'unit_test' then {{ hindsight._node_key(stand_in) }}
    end
{%- endmacro %}
