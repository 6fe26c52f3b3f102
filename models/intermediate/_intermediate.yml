# Every column has a type, so that a project-wide `+contract: {enforced: true}` holds.
models:
  - name: int_hindsight__test_runs
    description: Each test's runs on full data, numbered in order, with what the run before was.
    columns:
      - {name: project_name, data_type: string}
      - {name: environment, data_type: string}
      - {name: test_unique_id, data_type: string}
      - {name: test_name, data_type: string}
      - {name: tested_unique_id, data_type: string}
      - {name: tested_owner, data_type: string}
      - {name: model_name, data_type: string}
      - {name: source_name, data_type: string}
      - {name: column_name, data_type: string}
      - {name: owner, data_type: string}
      - {name: tags, data_type: string}
      - {name: checksum, data_type: string}
      - name: executed_at
        data_type: &timestamp "{{ 'timestamp(6)' if target.type == 'trino' else 'timestamp' }}"
      - {name: outcome, data_type: string}
      - {name: is_evaluated, data_type: boolean}
      - {name: is_broken, data_type: boolean}
      - {name: run_number, data_type: bigint}
      - {name: run_count, data_type: bigint}
      - {name: was_broken, data_type: boolean}
      - {name: previous_checksum, data_type: string}
      - {name: next_executed_at, data_type: *timestamp}
      - {name: is_day_pruned, data_type: boolean}
      - {name: muted_until, data_type: *timestamp}
      - {name: mute_reason, data_type: string}
      - {name: present_owner, data_type: string}
      - {name: resolution, data_type: string}

  - name: int_hindsight__nodes
    description: Each recorded node, and whether it is still in its project's graph.
    columns:
      - {name: project_name, data_type: string}
      - {name: environment, data_type: string}
      - {name: unique_id, data_type: string}
      - {name: is_active, data_type: boolean}
