{#
    Every macro of dbt's that the package shadows. They take effect only through the user's `dispatch`
    block, and a project's own default__ or adapter-prefixed macro comes before them and may call them.
#}

{% macro default__process_schema_changes(on_schema_change, source_relation, target_relation) %}
    {% do hindsight._guard_staged(target_relation, source_relation, on_schema_change) %}
    {{ return(hindsight._dbt_own('process_schema_changes')(on_schema_change, source_relation, target_relation)) }}
{% endmacro %}


{% macro default__snapshot_merge_sql(target, source, insert_cols) %}
    {% do hindsight._guard_snapshot(target, source) %}
    {{ return(hindsight._dbt_own('snapshot_merge_sql')(target, source, insert_cols)) }}
{% endmacro %}


{% macro default__get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates=none) %}
    {% do hindsight._guard_unstaged(target) %}
    {{ return(hindsight._dbt_own('get_merge_sql')(target, source, unique_key, dest_columns, incremental_predicates)) }}
{% endmacro %}


{% macro default__get_insert_overwrite_merge_sql(target, source, dest_columns, predicates, include_sql_header) %}
    {% do hindsight._guard_unstaged(target) %}
    {% set merge_sql = hindsight._dbt_own('get_insert_overwrite_merge_sql') %}
    {{ return(merge_sql(target, source, dest_columns, predicates, include_sql_header)) }}
{% endmacro %}


{% macro default__alter_column_type(relation, column_name, new_column_type) %}
    {% if hindsight._allows_alter(relation, column_name, new_column_type) %}
        {{ return(hindsight._dbt_own('alter_column_type')(relation, column_name, new_column_type)) }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# Leaves out what the guard let through, so that sync_all_columns neither narrows a column nor drops its indexes. #}
{% macro default__diff_column_data_types(source_columns, target_columns) %}
    {% do hindsight._state('guard').update({'is_dispatched': true}) %}
    {% set differences = hindsight._dbt_own('diff_column_data_types')(source_columns, target_columns) %}
    {% set harmless = hindsight._state('harmless columns').get(hindsight._check_key(), []) if differences else [] %}
    {{ return(differences | rejectattr('column_name', 'in', harmless) | list) }}
{% endmacro %}
