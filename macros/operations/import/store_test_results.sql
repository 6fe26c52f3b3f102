{# The table of the widely copied store_test_results macro. Its copies differ, so most columns are optional. #}
{% macro _read_store_test_results(request) %}
    {% set table = hindsight._open_source_tables(request.place, {'test_results_history': []}).test_results_history %}
    {% set name_column = hindsight._first_column(table, ['test_name_long', 'test_name']) %}
    {% set status_column = hindsight._first_column(table, ['test_result', 'test_status', 'status']) %}
    {% set time_column = hindsight._first_column(table, ['_timestamp', 'timestamp']) %}

    {% set target_name = hindsight._source_text(table, ['dbt_cloud_target_name', 'target_name']) %}
    {% set time = hindsight._source_time(table, time_column, request.time_zone) %}
    {% set invocation_id = hindsight._old_run_id(table, time_column, target_name) %}
    {% set results = {
        'invocation_id': invocation_id,
        'node_key': hindsight._old_test_key(table),
        'test_key': hindsight._source_text(table, name_column),
        'status': 'trim(' ~ hindsight._source_text(table, status_column) ~ ')',
        'execution_seconds': hindsight._source_number(table, ['execution_time_seconds', 'execution_time']),
        'message': hindsight._source_text(table, ['message', 'test_message']),
        'failures': hindsight._source_number(table, ['failures', 'test_failures_count']),
        'severity': 'lower(' ~ hindsight._source_text(table, 'test_severity_config') ~ ')',
    } %}
    {% set runs = {
        'invocation_id': invocation_id,
        'project_name': hindsight._source_text(table, 'project_name'),
        'likely_project': hindsight._text_literal(project_name),
        'target_name': target_name,
        'run_id': 'nullif(' ~ hindsight._source_text(table, '_audit_run_id') ~ ", 'manual')",
        'job_id': 'nullif(' ~ hindsight._source_text(table, '_audit_job_id') ~ ", 'manual')",
        'started_at': time,
        'recorded_at': time,
    } %}

    {% set lacks_zone = not request.time_zone and not hindsight._has_zone(table.types[time_column]) %}
    {% set zone_note = 'A ' ~ time_column ~ ' without a zone is read as UTC. If it is local time, give time_zone.' %}
    {{ return({
        'results': [hindsight._source_results(results, table.relation)],
        'runs': [hindsight._source_runs(runs, hindsight._old_run_rows(table, time_column))],
        'describe': hindsight._nodes_by_name,
        'test_key': 'name' if name_column == 'test_name_long' else 'coalesce(generic_name, name)',
        'notes': [zone_note] if lacks_zone else [],
    }) }}
{% endmacro %}


{# The macro writes a run in one statement, so its rows share their time. The id does not depend on time_zone. #}
{% macro _old_run_id(table, time_column, target_name) %}
    {% set text_type = hindsight._column_types().text %}
    {% set time = 'cast(' ~ hindsight._source_time(table, time_column) ~ ' as ' ~ text_type ~ ')' %}
    {% set facts = hindsight._text_literal(project_name ~ ' ') ~ ' || coalesce(' ~ target_name ~ ", '') || " ~ time %}
    {% set made_up_id = hindsight._warehouse('md5')(facts) %}
    {{ return('coalesce(' ~ hindsight._source_text(table, 'invocation_id') ~ ', ' ~ made_up_id ~ ')') }}
{% endmacro %}


{# One row for each run, so that its id and time are worked out once. #}
{% macro _old_run_rows(table, time_column) %}
    {% set names = [
        time_column, 'invocation_id', 'project_name', 'dbt_cloud_target_name', 'target_name',
        '_audit_run_id', '_audit_job_id',
    ] %}
    {% set columns = [] %}
    {% for name in names if name in table.columns %}
        {% do columns.append(table.columns[name]) %}
    {% endfor %}
    {{ return('(select distinct ' ~ columns | join(', ') ~ ' from ' ~ table.relation ~ ') as runs') }}
{% endmacro %}


{# What a row says about its test, and the columns that copies of the macro use for it. #}
{% macro _old_test_fields() %}
    {{ return({
        'unique_id': ['test_unique_id', 'unique_id', 'node_id'],
        'name': ['test_name_long'],
        'short_name': ['test_name'],
        'models': ['model_refs'],
        'sources': ['source_refs'],
        'file_path': ['file_test_defined'],
        'columns': ['column_names', 'column_name'],
    }) }}
{% endmacro %}


{# SQL for those fields, each on a line. #}
{% macro _old_test_key(table) %}
    {% set parts = [] %}
    {% for names in hindsight._old_test_fields().values() %}
        {% do parts.append('coalesce(' ~ hindsight._source_text(table, names) ~ ", '')") %}
        {% do parts.append(hindsight._text_literal('\n')) if not loop.last %}
    {% endfor %}
    {{ return(dbt.concat(parts)) }}
{% endmacro %}
