# Every column has a type, so that a project-wide `+contract: {enforced: true}` holds.
models:
  - name: test_history
    description: One row per execution of a data test, unit test or freshness check.
    columns:
      - &result_id
        name: result_id
        data_type: string
        description: "The result's key: a hash of the invocation id and the node's unique id."
      - &invocation_id
        name: invocation_id
        data_type: string
        description: dbt's id for the command.
      - &project_name
        name: project_name
        data_type: string
        description: The name of your dbt project.
      - &environment
        name: environment
        data_type: string
        description: >-
          The environment's name: the var hindsight_environment, else dbt Cloud's context, else the target's name.
      - &executed_at
        name: executed_at
        data_type: &timestamp >-
          {{ {'trino': 'timestamp(6)', 'spark': 'timestamp_ntz', 'databricks': 'timestamp_ntz'}.get(
          target.type, 'timestamp') }}
        description: When the node started, in UTC. For a skipped node, when the run was recorded.
      - &test_unique_id
        name: test_unique_id
        data_type: string
        description: dbt's unique id. Editing a generic test's arguments changes it.
      - &test_name
        name: test_name
        data_type: string
        description: The test's name. For a freshness check, the name of the source table.
      - name: test_type
        data_type: string
        description: generic, singular, unit or freshness.
      - name: generic_name
        data_type: string
        description: The name of the generic test, such as not_null.
      - &status
        name: status
        data_type: string
        description: The status that dbt reported. It is no-op for a monitor that has judged nothing since it warned.
      - name: outcome
        data_type: string
        description: >-
          pass, warn, fail, error or skipped. A stale source counts as fail. A status that hindsight does not know
          counts as skipped.
      - name: failures
        data_type: bigint
        description: >-
          The number of failures that dbt reported. A test that passes under its threshold reports 0. Null if the number
          is too large for 64 bits.
      - name: severity
        data_type: string
        description: error or warn, for data tests.
      - name: warn_if
        data_type: string
        description: A data test's warning threshold.
      - name: error_if
        data_type: string
        description: A data test's error threshold.
      - name: column_name
        data_type: string
        description: The tested column.
      - &model_name
        name: model_name
        data_type: string
        description: The model, seed or snapshot that is tested or built. A versioned model looks like orders.v2.
      - &source_name
        name: source_name
        data_type: string
        description: The tested source, as source.table.
      - name: model_refs
        data_type: string
        description: All models that the test reads, comma-separated.
      - name: source_refs
        data_type: string
        description: All sources that the test reads, comma-separated.
      - &owner
        name: owner
        data_type: string
        description: >-
          The node's meta.owner. Without one, the meta.owner of the tested model or source. Without that, the group's
          owner.
      - &tags
        name: tags
        data_type: string
        description: The node's tags, comma-separated.
      - &message
        name: message
        data_type: string
        description: >-
          dbt's message, with data values masked by default. Vars and colour codes are removed. It is cut at 8,000
          characters.
      - &blocked_by
        name: blocked_by
        data_type: string
        description: >-
          For a skipped node, the unique ids of the failures that caused the skip, comma-separated. Only the first 10 in
          alphabetical order are listed.
      - &execution_seconds
        name: execution_seconds
        data_type: &float >-
          {{ {'bigquery': 'float64', 'spark': 'double', 'databricks': 'double'}.get(target.type, 'double precision') }}
        description: How long dbt spent on the node.
      - &query_id
        name: query_id
        data_type: string
        description: Snowflake's or Trino's query id, or BigQuery's job id.
      - &bytes_processed
        name: bytes_processed
        data_type: bigint
        description: The bytes that BigQuery processed.
      - &file_path
        name: file_path
        data_type: string
        description: The file that defines the node.
      - &is_partial_data
        name: is_partial_data
        data_type: boolean
        description: >-
          True for a run with --empty or --sample. Such runs do not count towards success rates, broken_since or
          incidents.
      - &run_id
        name: run_id
        data_type: string
        description: Groups the invocations of one job run. Without a scheduler it is the invocation id.
      - &job_id
        name: job_id
        data_type: string
        description: The scheduler's name for the job.
      - &run_url
        name: run_url
        data_type: string
        description: A link to the run in the scheduler.
      - name: max_loaded_at
        data_type: *timestamp
        description: For a freshness check, the time of the source's newest row. Null if it has no rows.
      - name: age_seconds
        data_type: *float
        description: For a freshness check, how old that row was.
      - name: observed_value
        data_type: *float
        description: What a monitor measured. If it judged several groups or periods, this is the worst one.
      - name: expected_low
        data_type: *float
        description: The lowest usual value. Null while the monitor is still learning.
      - name: expected_high
        data_type: *float
        description: The highest usual value.
      - &imported_from
        name: imported_from
        data_type: string
        description: The tool that import_history took this from. Null if hindsight recorded it.

  - name: model_history
    description: One row per execution of a model, seed or snapshot.
    columns:
      - *result_id
      - *invocation_id
      - *project_name
      - *environment
      - *executed_at
      - &model_unique_id
        name: model_unique_id
        data_type: string
        description: dbt's unique id.
      - *model_name
      - &resource_type
        name: resource_type
        data_type: string
        description: dbt's resource type, such as model, seed or snapshot.
      - &materialization
        name: materialization
        data_type: string
        description: The materialization, such as table or incremental.
      - name: relation_name
        data_type: string
        description: The full name of the table or view, as dbt writes it in SQL.
      - *status
      - *message
      - *blocked_by
      - *execution_seconds
      - name: rows_affected
        data_type: bigint
        description: The number of rows written, if the adapter reports it.
      - *query_id
      - *bytes_processed
      - name: checksum
        data_type: string
        description: dbt's hash of the node's file.
      - *owner
      - *tags
      - name: backup_relation
        data_type: string
        description: >-
          The table in which the type guard saved the incoming rows. Comma-separated if there were several batches.
      - *file_path
      - name: is_full_refresh
        data_type: boolean
        description: True if a full refresh applied to the node.
      - *is_partial_data
      - *run_id
      - *job_id
      - *run_url
      - *imported_from

  - name: run_history
    description: One row per dbt invocation.
    columns:
      - *invocation_id
      - *project_name
      - *environment
      - name: command
        data_type: string
        description: build, run, test, seed, snapshot, retry or source freshness.
      - name: selection
        data_type: string
        description: The values of --select, --exclude and --selector.
      - name: started_at
        data_type: *timestamp
        description: When dbt started, in UTC.
      - name: finished_at
        data_type: *timestamp
        description: When the results were recorded, in UTC.
      - name: dbt_version
        data_type: string
        description: The version of dbt.
      - *run_id
      - *job_id
      - *run_url
      - name: git_sha
        data_type: string
        description: The git commit, if the scheduler provides it.
      - *is_partial_data
      - name: tests_passed
        data_type: bigint
        description: Tests that passed.
      - name: tests_warned
        data_type: bigint
        description: Tests that warned.
      - name: tests_failed
        data_type: bigint
        description: Tests that failed.
      - name: tests_errored
        data_type: bigint
        description: Tests that could not run.
      - name: tests_skipped
        data_type: bigint
        description: Tests that were skipped.
      - name: models_succeeded
        data_type: bigint
        description: Models and other nodes that were built. Tests are not counted.
      - name: models_failed
        data_type: bigint
        description: Models and other nodes that failed, fully or partly. Tests are not counted.
      - name: models_skipped
        data_type: bigint
        description: Models and other nodes that were skipped. Tests are not counted.
      - name: success_rate
        data_type: *float
        description: >-
          Passed tests divided by tests that were not skipped. Null if there are none, and for a run with --empty or
          --sample.
      - name: finished_on
        data_type: date
        description: The UTC date of finished_at. Filter on it to read less of the history.
      - name: is_success
        data_type: boolean
        description: True if no node or on-run-start hook failed or errored. A warning does not count.
      - name: evaluated_share
        data_type: *float
        description: The share of the invocation's tests that were not skipped, from 0 to 1. Null if it had no tests.
      - *imported_from

  - name: test_success_rates
    description: One row per test, with its success rates and whether it is broken or flaky now.
    columns:
      - *project_name
      - *environment
      - *test_unique_id
      - *test_name
      - *model_name
      - *source_name
      - *owner
      - *tags
      - &evaluated_runs
        name: evaluated_runs
        data_type: bigint
        description: Runs that were not skipped.
      - &passed_runs
        name: passed_runs
        data_type: bigint
        description: Runs that passed.
      - &warned_runs
        name: warned_runs
        data_type: bigint
        description: Runs that warned.
      - &failed_runs
        name: failed_runs
        data_type: bigint
        description: Runs that failed.
      - &errored_runs
        name: errored_runs
        data_type: bigint
        description: Runs that ended with an error.
      - &skipped_runs
        name: skipped_runs
        data_type: bigint
        description: Runs that were skipped.
      - &success_rate
        name: success_rate
        data_type: *float
        description: passed_runs divided by evaluated_runs, from 0 to 1. Null if every run was skipped.
      - name: success_rate_7d
        data_type: *float
        description: The success rate over the last 7 days, counted back from now.
      - name: success_rate_30d
        data_type: *float
        description: The success rate over the last 30 days, counted back from now.
      - name: last_outcome
        data_type: string
        description: The outcome of the latest run that was not skipped.
      - &last_run_at
        name: last_run_at
        data_type: *timestamp
        description: The time of the latest run that was not skipped.
      - name: is_broken
        data_type: boolean
        description: True if the test is active and last_outcome is fail or error.
      - &broken_since
        name: broken_since
        data_type: *timestamp
        description: When the node started failing, if it is still failing. Null if it is not failing or not active.
      - name: is_flaky
        data_type: boolean
        description: >-
          True if the test switched between broken and not broken 3 or more times in its last 10 runs. Skipped runs are
          not counted.
      - &is_active
        name: is_active
        data_type: boolean
        description: >-
          False once the node is removed or disabled. If only one job enables the node, it stays active until that job
          runs without it.
      - &muted_until
        name: muted_until
        data_type: *timestamp
        description: When the mute ends, as of the node's latest evaluated run. Null if it is not muted now.
      - &mute_reason
        name: mute_reason
        data_type: string
        description: Why it is muted. Null if it is not muted now.
      - name: recent_warnings
        data_type: bigint
        description: How many of its last 10 evaluated runs warned.

  - name: test_success_daily
    description: One row per day and tested model or source.
    columns:
      - *project_name
      - *environment
      - name: day
        data_type: date
        description: The UTC date.
      - name: tested_unique_id
        data_type: string
        description: The unique id of the tested model or source. Null for tests that belong to no model or source.
      - *model_name
      - *source_name
      - name: owner
        data_type: string
        description: The owner of the tested model or source.
      - *evaluated_runs
      - *passed_runs
      - *warned_runs
      - *failed_runs
      - *errored_runs
      - *skipped_runs
      - *success_rate
      - name: tests_evaluated
        data_type: bigint
        description: How many different tests ran that day. Skipped runs are not counted.
      - name: tests_broken
        data_type: bigint
        description: How many tests ended that day with fail or error. Skipped runs are not counted.
      - name: evaluated_share
        data_type: *float
        description: evaluated_runs divided by all runs. A low value means that many tests were skipped.

  - name: test_incidents
    description: One row per period during which a test kept failing.
    columns:
      - *project_name
      - *environment
      - *test_unique_id
      - *test_name
      - *model_name
      - *source_name
      - &incident_owner
        name: owner
        data_type: string
        description: The node's present owner while the incident is open. After that, its owner when it opened.
      - name: opened_at
        data_type: *timestamp
        description: The time of the first run that ended with fail or error.
      - name: resolved_at
        data_type: *timestamp
        description: The time of the next run that passed or warned. Null while the incident is open.
      - name: broken_runs
        data_type: bigint
        description: How many runs ended with fail or error during the incident.
      - name: seconds_to_resolve
        data_type: bigint
        description: The seconds from opened_at to resolved_at. Null for a downgrade, which fixed nothing.
      - *is_active
      - name: model_code_changed
        data_type: boolean
        description: >-
          True if the tested model's file changed between the last good run and the first failure. Null if there was no
          good run before, or the test belongs to no model.
      - name: resolution
        data_type: string
        description: >-
          How the incident ended. passed; below_threshold, if fewer rows fail and it only warns; or downgraded, if its
          severity or limits were changed. Null while it is open.

  - name: model_incidents
    description: One row per period during which a model, seed or snapshot kept failing.
    columns:
      - *project_name
      - *environment
      - *model_unique_id
      - name: model_name
        data_type: string
        description: The name of the model, seed or snapshot.
      - *incident_owner
      - name: opened_at
        data_type: *timestamp
        description: The time of the first run that failed.
      - name: resolved_at
        data_type: *timestamp
        description: The time of the next run that succeeded. Null while the incident is open.
      - name: broken_runs
        data_type: bigint
        description: How many runs failed during the incident.
      - name: seconds_to_resolve
        data_type: bigint
        description: The seconds from opened_at to resolved_at.
      - name: blocked_count
        data_type: bigint
        description: The most nodes that it made dbt skip in one run.
      - *is_active

  - name: model_health
    description: One row per model, seed or snapshot that has run.
    columns:
      - *project_name
      - *environment
      - *model_unique_id
      - *model_name
      - *resource_type
      - *materialization
      - *owner
      - *tags
      - *evaluated_runs
      - name: success_rate
        data_type: *float
        description: Successful runs divided by evaluated_runs. A partial success does not count as a success.
      - name: last_status
        data_type: string
        description: dbt's status for the latest run that was not skipped.
      - *last_run_at
      - *broken_since
      - name: last_seconds
        data_type: *float
        description: The duration of the latest run that was not skipped.
      - name: typical_seconds
        data_type: *float
        description: >-
          The median duration of up to 20 earlier successful runs with the same materialization. For an incremental
          model, full refreshes and incremental runs are kept apart.
      - name: is_slower_than_usual
        data_type: boolean
        description: >-
          True if the latest run succeeded, and took at least 1.5 times typical_seconds and at least 5 seconds longer.
          It needs 3 or more earlier runs to compare with.
      - name: tests_run_30d
        data_type: bigint
        description: How many different tests ran on the model in the last 30 days. Skipped runs are not counted.
      - name: columns_tested_30d
        data_type: bigint
        description: How many different columns were tested in the last 30 days.
      - name: is_tested
        data_type: boolean
        description: True if any test ran on the model in the last 30 days. Skipped runs are not counted.
      - *is_active
      - *muted_until
      - *mute_reason
      - name: last_rows
        data_type: bigint
        description: The table's size after its latest successful run. Null if that run did not report the size.
      - name: typical_rows
        data_type: bigint
        description: The size that its earlier days led one to expect. Null until there are 3 earlier runs.
      - name: has_unusual_rows
        data_type: boolean
        description: True if last_rows is at least 30% off typical_rows, and further off than this table usually is.
      - name: total_seconds_30d
        data_type: *float
        description: How long its runs of the last 30 days took together.
      - name: bytes_processed_30d
        data_type: bigint
        description: The bytes that those runs processed, where the adapter reports them.
      - name: untested_columns
        data_type: string
        description: >-
          The columns that its YAML declares, and that no test ran on in the last 30 days, separated by commas.
          Null if there are none, or if it was not built in those days.

  - name: failure_causes
    description: One row per failed node in an invocation. Nodes that were only skipped are left out.
    columns:
      - *result_id
      - *invocation_id
      - *project_name
      - *environment
      - *executed_at
      - name: unique_id
        data_type: string
        description: dbt's unique id.
      - name: name
        data_type: string
        description: The node's name.
      - *resource_type
      - name: category
        data_type: string
        description: >-
          compilation, dependency, database, runtime, type_drift, test_failure, unit_test_failure or stale_source.
      - *message
      - name: blocked_count
        data_type: bigint
        description: >-
          How many nodes were skipped because of this failure. A node that two failures block counts for both.
      - name: compiled_path
        data_type: string
        description: The path of the compiled SQL in the project, if the node compiled.
      - name: next_step
        data_type: string
        description: What to look at or run next.
      - *owner
      - *is_partial_data
      - *run_id
      - *run_url
      - name: affected_exposures
        data_type: string
        description: The names of the exposures downstream of what failed, comma-separated. At most 100.
      - name: changed_upstream
        data_type: string
        description: >-
          What differs from when the node last passed, comma-separated: its limits, it and its ancestors, and macros.
          At most 50, nearest first. Null if there are none, or if no pass in the last 30 days is known.
      - name: symptom_of
        data_type: string
        description: The unique id of an upstream failure in the same invocation that probably explains this one.
      - name: production_status
        data_type: string
        description: broken or passing, by the node's latest result in production. Null if that is not known.
      - name: passed_at
        data_type: *timestamp
        description: When the node last passed in this environment, if that was in the 30 days before.
      - name: passed_git_sha
        data_type: string
        description: The commit of the run that changed_upstream compares with, if the scheduler gave it.
      - name: git_sha
        data_type: string
        description: The commit of this run, if the scheduler gave it.
      - *imported_from

  - name: deadline_history
    description: One row per node with hindsight_due_by, and day. Today has one once the node is ready or overdue.
    columns:
      - *project_name
      - *environment
      - name: unique_id
        data_type: string
        description: dbt's unique id of the model, snapshot or exposure.
      - name: name
        data_type: string
        description: The node's name.
      - *owner
      - name: day
        data_type: date
        description: The day, in the deadline's zone.
      - name: due_at
        data_type: *timestamp
        description: The deadline on that day, in UTC.
      - name: ready_at
        data_type: *timestamp
        description: When it was built and none of its tests was failing, in UTC. Null if that never came on that day.
      - name: is_met
        data_type: boolean
        description: Whether it was ready at the deadline.
      - name: minutes_late
        data_type: bigint
        description: From the deadline until it was ready, rounded up. It is 0 if met, and null if never ready.
      - name: time_zone
        data_type: string
        description: The deadline's zone.
      - name: failed_unique_id
        data_type: string
        description: For a missed day, the model or test whose failure stood in the way, if there was one.
