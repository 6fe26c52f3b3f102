{# Stores the rows, or says why not. Returns the history's `table` and `catalog_entry`, if it did. #}
{% macro _record(invocation, rows) %}
    {%- set staging = hindsight._staging_node() %}
    {%- if not (hindsight._setting('hindsight_record') and hindsight._is_supported() and staging) %}
        {{- return(hindsight._say_why_not_recording()) }}
    {%- endif %}

    {%- set history = {'table': hindsight._history_table(staging), 'kinds': hindsight._history_columns()} %}
    {%- set latest_only = hindsight._setting('hindsight_latest_only_environments') | map('lower') | list %}
    {%- do history.update(is_latest_only=invocation.environment | lower in latest_only) %}
    {%- set result_count = rows | rejectattr('is_inferred') | list | length %}
    {%- set results = result_count ~ (' result' if result_count == 1 else ' results') %}
    {%- set loss = "of this run's " ~ results ~ ', nothing was recorded' %}
    {%- if not hindsight._try_step(hindsight._insert_results, [history, invocation, rows, result_count], loss) %}
        {{- return(none) }}
    {%- elif history.is_latest_only %}
        {%- do hindsight._try_step(hindsight._delete_earlier_runs, [history, invocation, rows], 'earlier rows stay') %}
    {%- endif %}

    {%- set catalog_entry = history.catalog_entry %}
    {%- if catalog_entry.is_new %}
        {%- do hindsight._try_step(hindsight._say_new_history, [history.table], 'no earlier history was looked for') %}
    {%- endif %}
    {%- set note = hindsight._table_note(catalog_entry) if catalog_entry.is_new or catalog_entry.missing else '' %}
    {%- if note or hindsight._setting('hindsight_triage') %}
        {%- do hindsight._say('recorded ' ~ results ~ ' in ' ~ history.table ~ '.' ~ note) %}
    {%- endif %}
    {{- return(history) }}
{% endmacro %}


{# Returns none, or the failure. Gives `history` its `catalog_entry`. #}
{% macro _insert_results(history, invocation, rows, result_count) %}
    {%- set catalog_entry = hindsight._prepare_table(history.table, history.kinds) %}
    {%- if not catalog_entry.columns or 'insert' in catalog_entry.denied %}
        {%- set action = ('insert into ' if catalog_entry.columns else 'create ') ~ history.table %}
        {%- set cure = 'Grant that right, or set hindsight_record to false.' %}
        {{- return(catalog_entry.failure or {'reason': 'this connection may not ' ~ action ~ '. ' ~ cure}) }}
    {%- endif %}

    {%- set computed = {'stored_at': hindsight._warehouse('insert_time')(history.table, invocation)} %}
    {%- do history.update({'catalog_entry': catalog_entry, 'computed': computed}) %}
    {%- set first_row = {'result_count': result_count, 'project_nodes': hindsight._graph_keys()} %}
    {#- Without the day's earlier results, a deadline would look missed. #}
    {%- if hindsight._state('deadlines') and not history.is_latest_only %}
        {%- do first_row.update(deadlines=hindsight._stored_deadlines(invocation)) %}
    {%- endif %}
    {{- return(hindsight._try_commit(hindsight._insert_statements(history, invocation, rows, first_row))) }}
{% endmacro %}
