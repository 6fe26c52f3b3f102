{# Stores the rows, or says why not. Returns the history's `table` and `catalog_entry`, if it did. #}
{% macro _record(invocation, rows) %}
    {%- set staging = hindsight._staging_node() %}
    {%- if not (hindsight._setting('hindsight_record') and hindsight._is_supported() and staging) %}
        {{- return(hindsight._say_why_not_recording()) }}
    {%- endif %}

    {%- set table = hindsight._history_table(staging) %}
    {%- set kinds = hindsight._history_columns() %}
    {%- set catalog_entry = hindsight._prepare_table(table, kinds) %}
    {%- if not catalog_entry.columns or 'insert' in catalog_entry.denied %}
        {{- return(hindsight._say_why_not_writable(table, catalog_entry)) }}
    {%- endif %}

    {%- set result_count = rows | rejectattr('is_inferred') | list | length %}
    {%- set first_row = {'result_count': result_count, 'project_nodes': hindsight._graph_keys()} %}
    {%- set computed = {'stored_at': hindsight._insert_time(table, invocation)} %}
    {%- set history = {'table': table, 'catalog_entry': catalog_entry, 'kinds': kinds, 'computed': computed} %}
    {%- set failure = hindsight._try_commit(hindsight._insert_statements(history, invocation, rows, first_row)) %}
    {%- if failure %}
        {{- return(hindsight._say_not_recorded(failure.reason)) }}
    {%- elif hindsight._setting('hindsight_latest_only_environments') %}
        {%- do hindsight._delete_earlier_runs(history, invocation, rows) %}
    {%- endif %}

    {%- do hindsight._say_new_history(table) if catalog_entry.is_new %}
    {%- if catalog_entry.is_new or catalog_entry.missing %}
        {%- do hindsight._say_recorded(table, result_count, hindsight._table_note(catalog_entry)) %}
    {%- elif hindsight._setting('hindsight_triage') %}
        {%- do hindsight._say_recorded(table, result_count) %}
    {%- endif %}
    {{- return(history) }}
{% endmacro %}
