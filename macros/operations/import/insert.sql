{#
    One insert stores all results, so an import is whole or not at all. What only Jinja knows (the nodes, the masked
    errors and the graph) waits for it in a table of its own. Returns what _masked_errors gave.
#}
{% macro _import_results(plan, survey) %}
    {% set table = plan.history.table %}
    {% set catalog_entry = hindsight._prepare_table(table, hindsight._history_columns()) %}
    {% if catalog_entry.missing or 'insert' in catalog_entry.denied %}
        {% do hindsight._fail(
            'nothing was imported, because this role may not write ' ~ table ~ ', or could not add its new columns.'
            ~ " Run this as the table's owner, when no other session is using it."
        ) %}
    {% endif %}
    {% do hindsight._say_new_history(table) if catalog_entry.is_new %}
    {% do plan.history.update(catalog_entry=catalog_entry) %}

    {% set errors = hindsight._masked_errors(plan) %}
    {% set rows = hindsight._described_nodes(survey.matches) + errors.rows %}
    {% set kinds = hindsight._lookup_columns() %}
    {% set lookup = hindsight._scratch_table(table, 'import') %}
    {% set destination = {
        'table': lookup, 'catalog_entry': dict(catalog_entry, columns=kinds | list), 'kinds': kinds, 'computed': {},
    } %}
    {% set values = hindsight._imported_values(plan, survey) %}
    {% set query = hindsight._imported_rows(plan, survey, lookup, values) %}
    {% set insert = hindsight._warehouse('insert_into')(table, values, query) %}
    {% set has_replaced = survey.new | selectattr('thinned_rows') | list %}
    {% do hindsight._commit(
        hindsight._begin_ddl(table, false)
        + [hindsight._warehouse('create_scratch_table')(lookup, hindsight._column_definitions(kinds | list, kinds))]
        + hindsight._insert_statements(destination, {}, rows, {'project_nodes': hindsight._graph_keys()})
        + [hindsight._warehouse('large_query')(insert), 'drop table ' ~ lookup]
        + ([hindsight._warehouse('delete_rows')(table, hindsight._is_replaced(plan))] if has_replaced else [])
    ) %}
    {{ return(errors) }}
{% endmacro %}


{# Whether a row is what prune had left of a run that is now whole again. Only a result that has its new copy is. #}
{% macro _is_replaced(plan) -%}
    {{ hindsight._is_left_by_prune(plan) }} and invocation_id || unique_id in (
        select invocation_id || unique_id from {{ plan.history.table }}
        where imported_from is not null and is_day_pruned is null
    )
{%- endmacro %}


{# The history's columns that describe a node. #}
{% macro _node_columns() %}
    {{ return([
        'unique_id', 'resource_type', 'name', 'owner', 'tags', 'file_path', 'model_name', 'generic_name', 'column_name',
        'tested_unique_id', 'tested_owner', 'tested_tags', 'source_name', 'model_refs', 'source_refs',
    ]) }}
{% endmacro %}


{% macro _lookup_columns() %}
    {% set names = hindsight._node_columns() + ['node_key', 'severity', 'error_key', 'message', 'project_nodes'] %}
    {{ return(dict(zip(names, ['text'] * names | length))) }}
{% endmacro %}


{# Each node as the recorder would describe it today. Its checksum and limits are left out: the old ones are unknown. #}
{% macro _described_nodes(matches) %}
    {% set nodes = {} %}
    {% set rows = [] %}
    {% for node_key, match in matches.items() %}
        {% set node = match.node %}
        {% set kind = match.unique_id.split('.')[0] %}
        {% do nodes.update({match.unique_id: node}) %}
        {% do rows.append({
            'node_key': node_key,
            'unique_id': match.unique_id,
            'resource_type': kind,
            'name': node.name,
            'tags': (node.tags or []) | join(','),
            'file_path': node.original_file_path or none,
            'generic_name': node.test_metadata.name if node.test_metadata else none,
            'severity': (node.config.severity or '') | lower if kind == 'test' else none,
            'column_name': node.column_name or none,
        }) %}
    {% endfor %}

    {% do hindsight._add_subjects(rows, nodes) %}
    {% for row in rows %}
        {% do row.pop('checksum', none) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro _imported_rows(plan, survey, lookup, values) %}
    {% set worst_first = 'case when ' ~ hindsight._is_broken() ~ " then 1 when status = 'warn' then 2 else 3 end" %}
    {% set in_order = 'partition by invocation_id order by node_id, ' ~ worst_first %}
    select {{ hindsight._cast_list(hindsight._kinds_of(values), values) }}
    from (
        select
            *,
            row_number() over ({{ in_order }}) as place_in_run,
            count(*) over ({{ in_order }} rows between unbounded preceding and unbounded following) as run_size
        from (
            select *, lag(node_id) over ({{ in_order }}) as previous_id
            from ({{ hindsight._judged_results(plan) }}) as judged
            inner join (select node_key as id_key, unique_id as node_id from {{ lookup }}) as ids
                on judged.node_key = ids.id_key
            where verdict = 'new'
        ) as ordered
        where previous_id is null or previous_id != node_id
    ) as results
    inner join (
        select node_key as described_key, severity as present_severity, {{ hindsight._node_columns() | join(', ') }}
        from {{ lookup }}
    ) as nodes on results.node_key = nodes.described_key
    left join (select error_key, message as masked_message from {{ lookup }}) as errors
        on case when {{ hindsight._needs_masking() }} then {{ hindsight._error_key() }} end = errors.error_key
    left join (
        select 1 as graph_place, project_nodes as graph_keys from {{ lookup }} where project_nodes is not null
    ) as graphs
        on case when place_in_run = 1 and ({{ hindsight._is_newest_run(survey) }}) then 1 end = graphs.graph_place
{% endmacro %}


{# SQL for each column that an import fills. #}
{% macro _imported_values(plan, survey) %}
    {% set as_they_are = hindsight._node_columns() + [
        'invocation_id', 'project_name', 'environment', 'command', 'selection', 'dbt_version', 'job_id', 'run_url',
        'git_sha', 'is_partial_data', 'started_at', 'recorded_at', 'execution_seconds', 'query_id',
        'bytes_processed', 'max_loaded_at', 'age_seconds', 'failures',
    ] %}
    {% set if_built = 'case when not ' ~ hindsight._is_test() ~ ' then ' %}
    {% set failed_severity = "case when status = 'fail' and resource_type = 'test' then 'error' end" %}
    {# As in core/dbt_2.sql: a build with a warning has succeeded, and its 0 rows were not counted. #}
    {% set status = "case when status = 'warn' and not " ~ hindsight._is_test() ~ " then 'success' else status end" %}
    {% set uncounted = "case when dbt_version like '2.%' and resource_type != 'seed' then 0 else -1 end" %}
    {{ return(dict(
        dict(zip(as_they_are, as_they_are)),
        status=status,
        run_id='coalesce(run_id, invocation_id)',
        executed_at='coalesce(executed_at, recorded_at)',
        message=hindsight._imported_message('masked_message'),
        category=hindsight._imported_category(),
        severity='coalesce(severity, ' ~ failed_severity ~ ', present_severity)',
        materialization=if_built ~ 'materialization end',
        is_full_refresh=if_built ~ 'is_full_refresh end',
        rows_affected=if_built ~ 'nullif(nullif(rows_affected, -1), ' ~ uncounted ~ ') end',
        result_count='case when place_in_run = 1 then run_size end',
        project_nodes='graph_keys',
        imported_from=hindsight._text_literal(plan.origin.name)
    )) }}
{% endmacro %}


{# Each environment's newest run gets today's graph. Without one, a test that was deleted while failing stays broken. #}
{% macro _is_newest_run(survey) %}
    {% set conditions = [] %}
    {% for environment in hindsight._surveyed_environments(survey.new | selectattr('last_started_at')) %}
        {% set rows = survey.new | selectattr('last_started_at') | selectattr('environment', 'equalto', environment) %}
        {% set newest = hindsight._time_text(rows | map(attribute='last_started_at') | max)[:19] %}
        {% do conditions.append(
            'environment = ' ~ hindsight._text_literal(environment)
            ~ ' and started_at >= ' ~ hindsight._time_literal(newest)
        ) %}
    {% endfor %}
    {{ return(conditions | join(' or ') or 'false') }}
{% endmacro %}
