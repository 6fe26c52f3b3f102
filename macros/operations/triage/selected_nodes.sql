{# Those of `nodes` that the selectors name, as for _selected_ids_of, with dbt's + for all above or below. #}
{% macro _selected_nodes(selectors, nodes, kind) %}
    {% set lineage = hindsight._lineage(nodes | map(attribute='unique_id') | list, {}) %}
    {% set chosen = {} %}
    {% for selector in (selectors | join(' ')).split() %}
        {% set unique_ids = hindsight._selected_ids_of(selector.strip('+'), nodes, kind) %}
        {% do chosen.update(hindsight._reachable(unique_ids, lineage.parents if selector[0] == '+' else {})) %}
        {% do chosen.update(hindsight._reachable(unique_ids, lineage.children if selector[-1] == '+' else {})) %}
    {% endfor %}
    {{ return(nodes | selectattr('unique_id', 'in', chosen) | list) }}
{% endmacro %}
