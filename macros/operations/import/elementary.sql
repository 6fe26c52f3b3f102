{# Elementary's times are UTC text. Its created_at is never read, because that is in the session's zone. #}
{% macro _read_elementary(request) %}
    {% set tables = hindsight._open_source_tables(request.place, {
        'dbt_run_results': [
            'invocation_id', 'unique_id', 'status', 'message', 'generated_at', 'execute_started_at', 'execution_time',
        ],
        'dbt_invocations': ['invocation_id', 'run_started_at', 'run_completed_at', 'command', 'target_name'],
        'dbt_source_freshness_results': [
            'invocation_id', 'unique_id', 'status', 'generated_at', 'execute_started_at',
            'max_loaded_at', 'max_loaded_at_time_ago_in_s',
        ],
    }) %}
    {% set results = [
        hindsight._elementary_results(tables.dbt_run_results, tables.dbt_source_freshness_results),
        hindsight._elementary_freshness(tables.dbt_source_freshness_results),
    ] %}
    {% if hindsight._find_table(dict(request.place, identifier='elementary_test_results')) %}
        {% do results.append(hindsight._elementary_tests(request.place, tables.dbt_run_results)) %}
    {% endif %}
    {{ return({
        'results': results,
        'runs': [
            hindsight._elementary_invocations(tables.dbt_invocations),
            hindsight._elementary_runs_of(tables.dbt_run_results),
            hindsight._elementary_runs_of(tables.dbt_source_freshness_results),
        ],
        'describe': hindsight._nodes_by_id,
        'test_key': 'name',
        'notes': [],
    }) }}
{% endmacro %}


{% macro _elementary_result_values(table) %}
    {{ return({
        'invocation_id': table.columns.invocation_id,
        'node_key': table.columns.unique_id,
        'test_key': hindsight._name_in_id(table.columns.unique_id),
        'status': table.columns.status,
        'executed_at': hindsight._source_time(table, 'execute_started_at'),
    }) }}
{% endmacro %}


{# A freshness check can be in both tables. Its own table has more of it. #}
{% macro _elementary_results(table, freshness) %}
    {% set values = dict(
        hindsight._elementary_result_values(table),
        execution_seconds=table.columns.execution_time,
        message=hindsight._source_text(table, 'message'),
        failures=hindsight._source_number(table, ['failures']),
        rows_affected=hindsight._source_number(table, ['rows_affected']),
        query_id=hindsight._source_text(table, 'query_id'),
        materialization=hindsight._source_text(table, 'materialization'),
        is_full_refresh=table.columns.get('full_refresh')
    ) %}
    {{ return(hindsight._source_results(values, hindsight._rows_of_other_runs(table, freshness))) }}
{% endmacro %}


{# With disable_run_results, only this table has the tests. Its descriptions are left out, because they quote data. #}
{% macro _elementary_tests(place, run_results) %}
    {% set needs = {'elementary_test_results': ['invocation_id', 'test_unique_id', 'status']} %}
    {% set table = hindsight._open_source_tables(place, needs).elementary_test_results %}
    {% set values = {
        'invocation_id': table.columns.invocation_id,
        'node_key': table.columns.test_unique_id,
        'test_key': hindsight._name_in_id(table.columns.test_unique_id),
        'status': table.columns.status,
        'failures': hindsight._source_number(table, ['failures']),
        'severity': 'lower(' ~ hindsight._source_text(table, 'severity') ~ ')',
    } %}
    {{ return(hindsight._source_results(values, hindsight._rows_of_other_runs(table, run_results))) }}
{% endmacro %}


{# A from-clause item and its filter, for the rows of `table` whose invocation is not in `other`. #}
{% macro _rows_of_other_runs(table, other) %}
    {{ table.relation }}
    left join (select distinct {{ other.columns.invocation_id }} as other_id from {{ other.relation }}) as others
        on {{ table.columns.invocation_id }} = others.other_id
    where others.other_id is null
{% endmacro %}


{# dbt gives a table without rows the year 1, and dbt 2.0 the start of 1970. #}
{% macro _elementary_freshness(table) %}
    {% set datediff = hindsight._functions().datediff %}
    {% set newest = hindsight._source_text(table, 'max_loaded_at') %}
    {% set has_rows = 'case when substr(' ~ newest ~ ", 1, 10) not in ('0001-01-01', '1970-01-01') then " %}
    {% set started_at = hindsight._source_time(table, 'execute_started_at') %}
    {% set completed_at = hindsight._source_time(table, 'execute_completed_at') %}
    {% set values = dict(
        hindsight._elementary_result_values(table),
        execution_seconds=hindsight._ratio(datediff(started_at, completed_at, 'millisecond'), 1000),
        message=hindsight._source_text(table, 'error'),
        max_loaded_at=has_rows ~ hindsight._source_time(table, 'max_loaded_at') ~ ' end',
        age_seconds=has_rows ~ table.columns.max_loaded_at_time_ago_in_s ~ ' end'
    ) %}
    {{ return(hindsight._source_results(values, table.relation)) }}
{% endmacro %}


{% macro _elementary_invocations(table) %}
    {# `selected` is a JSON list of texts. #}
    {% set spaced = 'replace(' ~ hindsight._source_text(table, 'selected') ~ ", '\", \"', ' ')" %}
    {% set words = 'replace(replace(replace(' ~ spaced ~ ", '[\"', ''), '\"]', ''), '[]', '')" %}
    {% set selector = "'--selector ' || " ~ hindsight._source_text(table, 'yaml_selector') %}
    {% set values = {
        'invocation_id': table.columns.invocation_id,
        'project_name': hindsight._source_text(table, 'project_name'),
        'target_name': hindsight._source_text(table, 'target_name'),
        'command': hindsight._source_command(table.columns.command),
        'selection': 'coalesce(nullif(' ~ words ~ ", ''), " ~ selector ~ ')',
        'dbt_version': hindsight._source_text(table, 'dbt_version'),
        'run_id': hindsight._source_text(table, 'job_run_id'),
        'job_id': hindsight._source_text(table, 'job_id'),
        'run_url': hindsight._source_text(table, 'job_run_url'),
        'git_sha': hindsight._source_text(table, 'git_sha'),
        'arguments_json': "'{\"vars\": ' || " ~ hindsight._source_text(table, 'invocation_vars') ~ " || '}'",
        'started_at': hindsight._source_time(table, 'run_started_at'),
        'recorded_at': hindsight._source_time(table, 'run_completed_at'),
    } %}
    {{ return(hindsight._source_runs(values, table.relation)) }}
{% endmacro %}


{# A project can turn dbt_invocations off, so the results tell of their runs too. #}
{% macro _elementary_runs_of(table) %}
    {% set values = {
        'invocation_id': table.columns.invocation_id,
        'likely_project': 'max(' ~ hindsight._project_if_own(table.columns.unique_id) ~ ')',
        'started_at': 'min(' ~ hindsight._source_time(table, 'execute_started_at') ~ ')',
        'recorded_at': 'max(' ~ hindsight._source_time(table, 'generated_at') ~ ')',
    } %}
    {{ return(hindsight._source_runs(values, table.relation ~ ' group by ' ~ table.columns.invocation_id)) }}
{% endmacro %}
