# Every column has a type, so that a project-wide `+contract: {enforced: true}` holds.
models:
  - name: stg_hindsight__results
    description: >
      The history table's rows, with each one's outcome and whether it counts as evaluated or broken.
      The table itself, hindsight_results, sits beside this view and is not a model, so that nothing can rebuild it.
    columns:
      - {name: invocation_id, data_type: string}
      - {name: project_name, data_type: string}
      - {name: environment, data_type: string}
      - {name: command, data_type: string}
      - {name: selection, data_type: string}
      - {name: dbt_version, data_type: string}
      - {name: run_id, data_type: string}
      - {name: job_id, data_type: string}
      - {name: run_url, data_type: string}
      - {name: git_sha, data_type: string}
      - {name: is_partial_data, data_type: boolean}
      - name: started_at
        data_type: &timestamp >-
          {{ {'trino': 'timestamp(6)', 'spark': 'timestamp_ntz', 'databricks': 'timestamp_ntz'}.get(
          target.type, 'timestamp') }}
      - {name: recorded_at, data_type: *timestamp}
      - {name: unique_id, data_type: string}
      - {name: resource_type, data_type: string}
      - {name: name, data_type: string}
      - {name: status, data_type: string}
      - {name: executed_at, data_type: *timestamp}
      - name: execution_seconds
        data_type: &float >-
          {{ {'bigquery': 'float64', 'spark': 'double', 'databricks': 'double'}.get(target.type, 'double precision') }}
      - {name: message, data_type: string}
      - {name: query_id, data_type: string}
      - {name: bytes_processed, data_type: bigint}
      - {name: owner, data_type: string}
      - {name: tags, data_type: string}
      - {name: file_path, data_type: string}
      - {name: model_name, data_type: string}
      - {name: checksum, data_type: string}
      - {name: materialization, data_type: string}
      - {name: relation_name, data_type: string}
      - {name: rows_affected, data_type: bigint}
      - {name: is_full_refresh, data_type: boolean}
      - {name: backup_relation, data_type: string}
      - {name: generic_name, data_type: string}
      - {name: failures, data_type: bigint}
      - {name: severity, data_type: string}
      - {name: warn_if, data_type: string}
      - {name: error_if, data_type: string}
      - {name: column_name, data_type: string}
      - {name: tested_unique_id, data_type: string}
      - {name: tested_owner, data_type: string}
      - {name: source_name, data_type: string}
      - {name: model_refs, data_type: string}
      - {name: source_refs, data_type: string}
      - {name: category, data_type: string}
      - {name: next_step, data_type: string}
      - {name: compiled_path, data_type: string}
      - {name: blocked_count, data_type: bigint}
      - {name: blocked_by, data_type: string}
      - {name: rerun_selector, data_type: string}
      - {name: is_inferred, data_type: boolean}
      - {name: result_count, data_type: bigint}
      - {name: project_nodes, data_type: string}
      - {name: result_id, data_type: string}
      - {name: outcome, data_type: string}
      - {name: is_test, data_type: boolean}
      - {name: is_evaluated, data_type: boolean}
      - {name: is_broken, data_type: boolean}
      - {name: vars_key, data_type: string}
      - {name: is_switchable, data_type: boolean}
      - {name: is_day_pruned, data_type: boolean}
      - {name: other_checksums, data_type: string}
      - {name: rerun_options, data_type: string}
      - {name: symptom_of, data_type: string}
      - {name: affected_exposures, data_type: string}
      - {name: changed_upstream, data_type: string}
      - {name: passed_at, data_type: *timestamp}
      - {name: passed_git_sha, data_type: string}
      - {name: production_status, data_type: string}
      - {name: production_note, data_type: string}
      - {name: stored_at, data_type: *timestamp}
      - {name: tested_tags, data_type: string}
      - {name: max_loaded_at, data_type: *timestamp}
      - {name: age_seconds, data_type: *float}
      - {name: muted_until, data_type: *timestamp}
      - {name: mute_reason, data_type: string}
      - {name: is_monitor, data_type: boolean}
      - {name: observed_value, data_type: *float}
      - {name: expected_low, data_type: *float}
      - {name: expected_high, data_type: *float}
      - {name: observed_columns, data_type: string}
      - {name: type_warnings, data_type: string}
      - {name: imported_from, data_type: string}
      - {name: deadlines, data_type: string}
      - {name: declared_columns, data_type: string}
