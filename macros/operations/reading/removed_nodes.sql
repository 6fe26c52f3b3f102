{#
    The ids of those `nodes` that have left the project, as far as `rows`, a part of the history, shows. One that only
    a rare job enables stays while that job has no run there.
#}
{% macro _removed_ids(history, rows, nodes) %}
    {% if not nodes %}
        {{ return([]) }}
    {% endif %}

    {% set sql %}
        select unique_id, job_invocation_id
        from ({{ hindsight._active_nodes(rows, hindsight._graph_rows(history, rows)) }}) as nodes
        where not is_active and {{ hindsight._may_be_one_of(nodes | map(attribute='unique_id') | list) }}
    {% endset %}
    {% set switchable_ids = nodes | selectattr('is_switchable') | map(attribute='unique_id') | list %}
    {% set removed = [] %}
    {% for node in hindsight._query(sql) if node.job_invocation_id or node.unique_id not in switchable_ids %}
        {% do removed.append(node.unique_id) %}
    {% endfor %}
    {{ return(removed) }}
{% endmacro %}


{# Graphs are large, so only the days of each job's latest run among `rows` are read. #}
{% macro _graph_rows(history, rows) %}
    {% set sql %}
        select distinct cast(executed_at as date) as run_day
        from ({{ hindsight._latest_run_of_each_job(rows) }}) as jobs
    {% endset %}
    {% set days = hindsight._query(sql) | map(attribute='run_day') %}
    {{ return(hindsight._environment_rows(history, hindsight._executed_on(days))) }}
{% endmacro %}
