{# dbt_artifacts keeps no unit tests and no freshness results. #}
{% macro _read_dbt_artifacts(request) %}
    {% set columns = [
        'command_invocation_id', 'node_id', 'run_started_at', 'status',
        'compile_started_at', 'query_completed_at', 'total_node_runtime',
    ] %}
    {% set tables = hindsight._open_source_tables(request.place, {
        'invocations': ['command_invocation_id', 'project_name', 'run_started_at', 'dbt_command', 'target_name'],
        'test_executions': columns,
        'model_executions': columns,
        'seed_executions': columns,
        'snapshot_executions': columns,
    }) %}

    {% set results = [] %}
    {% set runs = [hindsight._artifacts_invocations(tables.invocations)] %}
    {% for name, table in tables.items() if name != 'invocations' %}
        {% do results.append(hindsight._artifacts_results(table)) %}
        {% do runs.append(hindsight._artifacts_runs_of(table)) %}
    {% endfor %}
    {{ return({
        'results': results, 'runs': runs, 'describe': hindsight._nodes_by_id, 'test_key': 'name', 'notes': [],
    }) }}
{% endmacro %}


{% macro _artifacts_results(table) %}
    {% set values = {
        'invocation_id': table.columns.command_invocation_id,
        'node_key': table.columns.node_id,
        'test_key': hindsight._name_in_id(table.columns.node_id),
        'status': table.columns.status,
        'executed_at': hindsight._source_time(table, 'compile_started_at'),
        'execution_seconds': table.columns.total_node_runtime,
        'message': hindsight._source_text(table, 'message'),
        'failures': hindsight._source_number(table, ['failures']),
        'rows_affected': hindsight._source_number(table, ['rows_affected']),
        'bytes_processed': hindsight._source_number(table, ['bytes_processed']),
        'materialization': hindsight._source_text(table, 'materialization'),
        'is_full_refresh': table.columns.get('was_full_refresh'),
    } %}
    {{ return(hindsight._source_results(values, table.relation)) }}
{% endmacro %}


{% macro _artifacts_invocations(table) %}
    {% set arguments = hindsight._warehouse('any_as_text')(table.columns.get('invocation_args', "''")) %}
    {% set signs = [] %}
    {% for sign in ['"empty":true', '"sample":{', '"sample":"'] %}
        {% do signs.append('replace(' ~ arguments ~ ", ' ', '') like '%" ~ sign ~ "%'") %}
    {% endfor %}

    {% set values = {
        'invocation_id': table.columns.command_invocation_id,
        'project_name': hindsight._source_text(table, 'project_name'),
        'target_name': hindsight._source_text(table, 'target_name'),
        'command': hindsight._source_command(table.columns.dbt_command),
        'dbt_version': hindsight._source_text(table, 'dbt_version'),
        'run_id': hindsight._source_text(table, 'dbt_cloud_run_id'),
        'job_id': hindsight._source_text(table, 'dbt_cloud_job_id'),
        'arguments_json': arguments,
        'is_partial_data': 'case when ' ~ signs | join(' or ') ~ ' then 1 end',
        'started_at': hindsight._source_time(table, 'run_started_at'),
        'recorded_at': hindsight._source_time(table, 'run_started_at'),
    } %}
    {{ return(hindsight._source_runs(values, table.relation)) }}
{% endmacro %}


{# The end of a run is not stored, so that of its last node stands for it. #}
{% macro _artifacts_runs_of(table) %}
    {% set started_at = hindsight._source_time(table, 'run_started_at') %}
    {% set completed_at = hindsight._source_time(table, 'query_completed_at') %}
    {% set values = {
        'invocation_id': table.columns.command_invocation_id,
        'likely_project': 'max(' ~ hindsight._project_if_own(table.columns.node_id) ~ ')',
        'started_at': 'min(' ~ started_at ~ ')',
        'recorded_at': 'max(coalesce(' ~ completed_at ~ ', ' ~ started_at ~ '))',
    } %}
    {{ return(hindsight._source_runs(values, table.relation ~ ' group by ' ~ table.columns.command_invocation_id)) }}
{% endmacro %}
