{#
    Stops the current node, or warns, if writing `incoming` into `table` would change a type or a value.
    incoming.sql says what `incoming` holds.
#}
{% macro _guard_incoming(table, incoming, on_schema_change) %}
    {% set comparison = hindsight._compare_with_table(table, incoming) %}
    {% set widenings = hindsight._take_held_widenings(table) %}
    {% set retyped = widenings | list + hindsight._retyped_by_sync(table, incoming, comparison, on_schema_change) %}
    {% set findings = hindsight._findings(comparison, retyped) %}

    {# dbt asks about these next, and must leave them as they are. #}
    {% set harmless = comparison.lossless | rejectattr('changes_fields') | list
        + comparison.suspects | selectattr('is_bare_null') | list %}
    {% set harmless_names = harmless | map(attribute='name') | list %}
    {% do hindsight._state('harmless columns').update({hindsight._check_key(): harmless_names}) %}

    {% if findings and hindsight._guard_mode(model) == 'warn' %}
        {% do hindsight._warn_of_drift(model, table, findings, hindsight._finding_lines(findings, comparison)) %}
        {% for finding in findings if finding.name in widenings %}
            {% do hindsight._dbt_own('alter_column_type')(table, finding.name, widenings[finding.name]) %}
        {% endfor %}
    {% elif findings %}
        {% do hindsight._back_up_and_stop(table, incoming, findings, comparison) %}
    {% endif %}
{% endmacro %}


{% macro _guard_mode(node) %}
    {{ return(hindsight._node_setting('hindsight_type_guard', node)) }}
{% endmacro %}


{% macro _is_guarded() %}
    {{ return(execute and hindsight._guard_mode(model) != 'off' and hindsight._is_supported()) }}
{% endmacro %}


{# The columns with a type or value that does not fit, and those that dbt would retype though all values fit. #}
{% macro _findings(comparison, retyped) %}
    {% set findings = [] %}
    {% for column in comparison.suspects if not column.is_bare_null %}
        {% if column.misfits or column.is_refused or column.name in retyped %}
            {% do findings.append(dict(column, is_retyped=column.name in retyped)) %}
        {% endif %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}


{# dbt sees less of a type than the guard does, so only dbt can say which columns it would retype. #}
{% macro _retyped_by_sync(table, incoming, comparison, on_schema_change) %}
    {% if on_schema_change != 'sync_all_columns' or not incoming.relation or not comparison.suspects %}
        {{ return([]) }}
    {% endif %}

    {% set differences = hindsight._dbt_own('diff_column_data_types')(
        adapter.get_columns_in_relation(incoming.relation), adapter.get_columns_in_relation(table)
    ) %}
    {% set names = differences | map(attribute='column_name') | list %}
    {% set suspects = comparison.suspects | rejectattr('changes_fields') | map(attribute='name') %}
    {{ return(suspects | select('in', names) | list) }}
{% endmacro %}


{# Each batch of a microbatch model is checked by itself. #}
{% macro _check_key() %}
    {{ return(model.unique_id ~ ' ' ~ (model.batch.id if model.batch else '')) }}
{% endmacro %}
