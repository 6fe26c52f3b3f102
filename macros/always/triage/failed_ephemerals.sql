{# Rows for the ephemeral models that failed to compile. `skips` holds only those that have no other cause. #}
{% macro _failed_ephemerals(skips, run) %}
    {% set lineage = run.lineage %}
    {% set suspects = hindsight._suspected_ephemerals(skips, lineage, run.result_of) %}
    {% set children = [] %}
    {% for unique_id in suspects %}
        {% do children.extend(lineage.children.get(unique_id, [])) %}
    {% endfor %}

    {% set rows = [] %}
    {% for unique_id in suspects | reject('in', hindsight._reachable(children, lineage.children)) %}
        {% set result = {
            'node': graph.nodes[unique_id],
            'status': 'error',
            'timing': [],
            'message': 'Compilation Error\n  This ephemeral model did not compile;'
                ~ ' dbt printed the reason where it skipped its children.',
        } %}
        {% for row in hindsight._result_rows([result], skips[0].executed_at) %}
            {% do hindsight._diagnose([row], {unique_id: result}, run) %}
            {% do rows.append(row) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# Those that dbt names, which may merely have been skipped, and those above them that never compiled either. #}
{% macro _suspected_ephemerals(skips, lineage, result_of) %}
    {% set suspects = [] %}
    {% for skip in skips if result_of[skip['unique_id']].message %}
        {% do suspects.extend(hindsight._ephemerals_named_in(result_of[skip['unique_id']].message)) %}
    {% endfor %}

    {% for unique_id in hindsight._reachable(suspects, lineage.parents) if unique_id not in result_of %}
        {% set node = graph.nodes.get(unique_id) %}
        {% set is_ephemeral = node and node.config.materialized == 'ephemeral' %}
        {% if is_ephemeral and unique_id in hindsight._selected_ids() and hindsight._was_never_compiled(node) %}
            {% do suspects.append(unique_id) %}
        {% endif %}
    {% endfor %}
    {{ return(suspects | unique(case_sensitive=true) | list) }}
{% endmacro %}
