# Every column has a type, so that a project-wide `+contract: {enforced: true}` holds.
models:
  - name: int_hindsight__test_runs
    description: Each test's runs on full data, numbered in order, with what the run before was.
    columns:
      - {name: project_name, data_type: text}
      - {name: environment, data_type: text}
      - {name: test_unique_id, data_type: text}
      - {name: test_name, data_type: text}
      - {name: tested_unique_id, data_type: text}
      - {name: tested_owner, data_type: text}
      - {name: model_name, data_type: text}
      - {name: source_name, data_type: text}
      - {name: column_name, data_type: text}
      - {name: owner, data_type: text}
      - {name: tags, data_type: text}
      - {name: checksum, data_type: text}
      - {name: executed_at, data_type: timestamp}
      - {name: outcome, data_type: text}
      - {name: is_evaluated, data_type: boolean}
      - {name: is_broken, data_type: boolean}
      - {name: run_number, data_type: bigint}
      - {name: run_count, data_type: bigint}
      - {name: was_broken, data_type: boolean}
      - {name: previous_checksum, data_type: text}
      - {name: next_executed_at, data_type: timestamp}
      - {name: is_day_pruned, data_type: boolean}
      - {name: muted_until, data_type: timestamp}
      - {name: mute_reason, data_type: text}
      - {name: present_owner, data_type: text}
      - {name: resolution, data_type: text}

  - name: int_hindsight__nodes
    description: Each recorded node, and whether it is still in its project's graph.
    columns:
      - {name: project_name, data_type: text}
      - {name: environment, data_type: text}
      - {name: unique_id, data_type: text}
      - {name: is_active, data_type: boolean}
