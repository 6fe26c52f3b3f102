{#
    The stored format. It drives the DDL, the upgrade and the insert. Stored history must open in every later release,
    so columns are only ever added, at the end, and never renamed, retyped or dropped.
    It is JSON because Jinja compiles that five times faster than a dict, and does so on every run.
#}
{% macro _history_columns() %}
    {{ return(fromjson('{
        "invocation_id": "text",
        "project_name": "text",
        "environment": "text",
        "command": "text",
        "selection": "text",
        "dbt_version": "text",
        "run_id": "text",
        "job_id": "text",
        "run_url": "text",
        "git_sha": "text",
        "is_partial_data": "boolean",
        "started_at": "timestamp",
        "recorded_at": "timestamp",

        "unique_id": "text",
        "resource_type": "text",
        "name": "text",
        "status": "text",
        "executed_at": "timestamp",
        "execution_seconds": "float",
        "message": "text",
        "query_id": "text",
        "bytes_processed": "integer",
        "owner": "text",
        "tags": "text",
        "file_path": "text",
        "model_name": "text",
        "checksum": "text",

        "materialization": "text",
        "relation_name": "text",
        "rows_affected": "integer",
        "is_full_refresh": "boolean",
        "backup_relation": "text",

        "generic_name": "text",
        "failures": "integer",
        "severity": "text",
        "warn_if": "text",
        "error_if": "text",
        "column_name": "text",
        "tested_unique_id": "text",
        "tested_owner": "text",
        "source_name": "text",
        "model_refs": "text",
        "source_refs": "text",

        "category": "text",
        "next_step": "text",
        "compiled_path": "text",
        "blocked_count": "integer",
        "blocked_by": "text",
        "rerun_selector": "text",
        "is_inferred": "boolean",

        "result_count": "integer",
        "project_nodes": "text",

        "vars_key": "text",
        "is_switchable": "boolean",
        "is_day_pruned": "boolean",

        "other_checksums": "text",
        "rerun_options": "text",
        "symptom_of": "text",
        "affected_exposures": "text",
        "changed_upstream": "text",
        "passed_at": "timestamp",
        "passed_git_sha": "text",
        "production_status": "text",
        "production_note": "text",
        "stored_at": "timestamp",
        "tested_tags": "text",
        "max_loaded_at": "timestamp",
        "age_seconds": "float",
        "muted_until": "timestamp",
        "mute_reason": "text",

        "is_monitor": "boolean",
        "observed_value": "float",
        "expected_low": "float",
        "expected_high": "float",
        "observed_columns": "text",

        "type_warnings": "text",
        "imported_from": "text",

        "deadlines": "text",
        "declared_columns": "text"
    }')) }}
{% endmacro %}


{# A from-clause item for the table's rows. Columns that it has not been given yet read as null. #}
{% macro _history_rows(table, catalog_entry, condition='true') %}
    {% set columns = hindsight._select_list(hindsight._history_columns(), catalog_entry.columns) %}
    {% set stored = '(select ' ~ columns ~ ' from ' ~ table ~ ') as stored_rows' %}
    {{ return('(select * from ' ~ stored ~ ' where ' ~ condition ~ ') as history') }}
{% endmacro %}


{% macro _kinds_of(names) %}
    {% set history_kinds = hindsight._history_columns() %}
    {% set kinds = {} %}
    {% for name in names %}
        {% do kinds.update({name: history_kinds[name]}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}
