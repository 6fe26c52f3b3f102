{#
    dbt's results as rows of the history table: dicts of plain values, keyed by column. Any field of a result may be
    undefined. Each step loops over all rows, because a macro call for each row would double the hook's time.
#}
{% macro _result_rows(results, recorded_at) %}
    {%- set rows = hindsight._basic_rows(results, recorded_at) %}
    {%- set nodes = dict(zip(
        results | map(attribute='node.unique_id') | list,
        results | map(attribute='node') | list
    )) %}

    {%- set data_tests = rows | selectattr('resource_type', 'equalto', 'test') | list %}
    {%- set builds = rows | rejectattr('resource_type', 'in', ['test', 'unit_test', 'source']) | list %}
    {%- do hindsight._add_subjects(rows, nodes) %}
    {%- do hindsight._add_test_settings(data_tests, nodes) %}
    {%- do hindsight._add_build_settings(builds, nodes) %}
    {%- do hindsight._add_other_checksums(data_tests + builds, nodes) %}
    {%- do hindsight._mark_switchable(rows, nodes) %}
    {%- if rows and rows[0]['resource_type'] == 'source' %}
        {%- do hindsight._add_freshness(rows, results) %}
    {%- endif %}
    {%- if hindsight._state('settings').get('has_mutes') %}
        {%- do hindsight._add_mutes(rows, nodes) %}
    {%- endif %}

    {%- set with_error = rows | rejectattr('status', 'in', ['pass', 'success']) | selectattr('message') | list %}
    {%- if with_error %}
        {%- do hindsight._make_messages_safe(with_error, nodes) %}
    {%- endif %}
    {{- return(rows) }}
{% endmacro %}


{# What every kind of node has. The package's own models, and hooks, get no row. #}
{% macro _basic_rows(results, recorded_at) %}
    {%- set built_kinds = ['model', 'seed', 'snapshot', 'function'] %}
    {%- set stored_kinds = built_kinds + ['test', 'unit_test', 'source'] %}
    {%- set keeps_messages = hindsight._setting('hindsight_store_messages') %}
    {%- set no_response = {'rows_affected': none, 'job_id': none, 'query_id': none, 'bytes_processed': none} %}
    {%- set rows = [] %}
    {%- for result in results %}
        {%- set node = result.node %}
        {%- set unique_id = node.unique_id | string %}
        {%- set kind = unique_id.split('.')[0] %}
        {%- if kind in stored_kinds and unique_id[:16] != 'model.hindsight.' %}
            {%- set timing = result.timing %}
            {%- set started_at = timing[-1].started_at if timing else none %}
            {%- set seconds = result.execution_time %}
            {%- set is_duration = (seconds is float or seconds is integer) and seconds >= 0 and seconds < 1e18 %}
            {%- set response = dict(no_response, **(result.adapter_response or {})) %}
            {%- set rows_affected = response['rows_affected'] if kind in built_kinds else none %}
            {%- do rows.append({
                'unique_id': unique_id,
                'resource_type': kind,
                'name': node.name | string,
                'status': result.status | string,
                'executed_at': ((started_at or recorded_at) | string)[:26],
                'execution_seconds': seconds if is_duration else none,
                'message': (result.message or '') | string if keeps_messages else none,
                'failures': result.failures | default(none),
                'rows_affected': rows_affected if rows_affected is number and rows_affected >= 0 else none,
                'query_id': response['job_id'] or response['query_id'] or none,
                'bytes_processed': response['bytes_processed'],
                'tags': (node.tags or []) | join(','),
                'file_path': node.original_file_path | string,
            }) %}
        {%- endif %}
    {%- endfor %}
    {{- return(rows) }}
{% endmacro %}


{% macro _add_test_settings(rows, nodes) %}
    {%- for row in rows %}
        {%- set node = nodes[row['unique_id']] %}
        {%- set config = node.config %}
        {%- set generic = node.test_metadata %}
        {%- do row.update({
            'generic_name': generic.name if generic else none,
            'severity': config.severity | lower,
            'warn_if': config.warn_if | string,
            'error_if': config.error_if | string,
            'column_name': node.column_name or none,
        }) %}
        {%- set monitor = hindsight._monitor_name(node) if not generic or generic.namespace else none %}
        {%- do hindsight._add_reading(row, monitor) if monitor %}
    {%- endfor %}
{% endmacro %}


{% macro _add_build_settings(rows, nodes) %}
    {%- set backups = hindsight._state('backups') %}
    {%- set is_full_refresh = hindsight._uniform_arguments().full_refresh is true %}
    {%- set type_warnings = hindsight._state('type warnings') %}
    {%- for row in rows %}
        {%- set node = nodes[row['unique_id']] %}
        {%- set config = node.config %}
        {%- do row.update({
            'materialization': config.materialized | string,
            'relation_name': node.relation_name or none,
            'is_full_refresh': config.full_refresh if config.full_refresh is boolean else is_full_refresh,
            'backup_relation': backups.get(row['unique_id'], []) | join(','),
            'declared_columns': (node.columns or {}) | join(','),
            'type_warnings': type_warnings.get(row['unique_id'], []) | join('\n'),
        }) %}
        {%- do row.update(is_inferred=true) if row['materialization'] == 'ephemeral' and row['status'] == 'error' %}
        {%- if row['rows_affected'] == 0 and hindsight._warehouse('may_skip_build')(node) %}
            {%- do row.update({'rows_affected': none}) %}
        {%- endif %}
    {%- endfor %}
{% endmacro %}


{# Some warehouses report the text of a query's own error() like any other error, and it can hold any words. #}
{% macro _make_messages_safe(rows, nodes) %}
    {%- for row, message in zip(rows, hindsight._safe_messages_of(rows, invocation_args_dict.vars)) %}
        {%- set code = nodes[row['unique_id']].compiled_code if 'Database Error' in (message or '')[:100] else none %}
        {%- if code and hindsight._raises_errors(code) and hindsight._setting('hindsight_store_messages') != 'full' %}
            {%- set message = message.split('\n')[0] ~ '\n  The SQL may have raised this error itself: [masked]' %}
        {%- endif %}
        {%- do row.update({'message': message}) %}
    {%- endfor %}
{% endmacro %}
