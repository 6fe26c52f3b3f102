macros:
  - name: store_test_results
    description: Appends an invocation's results to the history table, once, and explains a failing run. For on-run-end.
    arguments:
      - name: results
        type: list[any]
        description: dbt's own results variable.

  - name: triage
    description: Prints the causes of a recorded run.
    arguments:
      - name: invocation_id
        type: string
        description: The default is the latest.
      - &environment
        name: environment
        type: string
        description: The default is the current one.
      - name: format
        type: string
        description: text (the default), or markdown for a comment on a pull request.

  - name: inspect_test
    description: Shows the rows that break a test, and what they suggest. It stores nothing.
    arguments:
      - name: test
        type: string
        description: The test's name or unique id.
      - name: limit
        type: integer
        description: How many rows to show. The default is 10.
      - name: columns
        type: any
        description: >
          The columns to read besides the tested ones and the model's key, or "all". The default is all, except where
          a query is billed by the columns that it reads.
      - name: stored
        type: bool
        description: >
          True shows the table of store_failures, and false the rows that fail now. By default the table is shown
          only if it is from the test's last run.

  - name: clone_incremental_models
    description: Copies production's incremental tables and snapshots into development.
    arguments:
      - &from_schema
        name: from_schema
        type: string
        description: Production's target schema.
      - &schema_map
        name: schema_map
        type: dict[string, any]
        description: Each development schema with its production schema, or a list of them.
      - &from_history
        name: from_history
        type: string
        description: The schema that holds production's hindsight_results.
      - &from_database
        name: from_database
        type: string
        description: Production's database if it is another.
      - &from_environment
        name: from_environment
        type: string
        description: Production's label if that history holds several.
      - name: to_schemas
        type: list[string]
        description: Target schemas to copy into instead. hindsight_clone_schemas must allow them.
      - name: select
        type: list[string]
        description: Names, tag:NAME or package:NAME.
      - &replace
        name: replace
        type: bool
        description: Overwrite development tables that exist.
      - &dry_run
        name: dry_run
        type: bool
        description: Only say what would happen.

  - name: clone_selected_models
    description: >-
      Copies the selected incremental tables that development lacks. For on-run-start; with no source it uses --defer.
    arguments: [*from_schema, *schema_map, *from_history, *from_database, *from_environment, *replace]

  - name: clone_table
    description: Copies one table, as an operation or from a hook.
    arguments:
      - name: source
        type: any
        description: A relation, schema.table or database.schema.table.
      - name: destination
        type: any
        description: The same for the copy.
      - *replace
      - *dry_run

  - name: report
    description: Prints one self-contained HTML page.
    arguments:
      - name: days
        type: integer
        description: How many days to cover. The default is 30.
      - *environment

  - name: alert
    description: Prints what has changed since its channel was last told, or nothing.
    arguments:
      - name: format
        type: string
        description: slack (the default), teams, markdown or json.
      - name: run_id
        type: string
        description: Tell of this run instead, and remember nothing.
      - name: since
        type: string
        description: The start of a window of recording time.
      - name: until
        type: string
        description: Its exclusive end. The default is now.
      - name: include_warnings
        type: bool
        description: Also tell of warnings.
      - name: max_silence_hours
        type: integer
        description: Also tell of jobs that have recorded nothing for this long.
      - *environment
      - name: owner
        type: any
        description: Only these owners' nodes. The word none stands for nodes without an owner.
      - name: tag
        type: any
        description: Only nodes with one of these tags, and their tests.
      - name: channel
        type: string
        description: The name under which it remembers what it has told. The default comes from the format and filters.
      - name: dry_run
        type: bool
        description: Print the news, and remember nothing.
      - name: undo
        type: bool
        description: After a failed post. The channel's next call tells this job run's last news again.
      - &project
        name: project
        type: string
        description: Your project's name, when the package runs as a project of its own.
      - &history_schema
        name: history_schema
        type: string
        description: The schema or database.schema of hindsight_results, if it is not the usual one.

  - name: record_failed_run
    description: Stores a run that died before it could record, so that alert tells of it.
    arguments:
      - name: log
        type: string
        description: The failed command's output.
      - name: log_env
        type: string
        description: The name of an environment variable that holds that output.
      - *environment
      - *project
      - *history_schema

  - name: prune
    description: Deletes this project's and environment's older history, samples and backups.
    arguments:
      - name: keep_days
        type: integer
        description: How many days to keep. Required.
      - *dry_run
      - *environment

  - name: import_history
    description: Copies this project's history from another tool's tables. Each result is stored once.
    arguments:
      - {name: source, type: string, description: "elementary, dbt_artifacts or store_test_results. Required."}
      - {name: from_schema, type: string, description: The schema of that tool's tables. Required.}
      - {name: from_database, type: string, description: The default is the target's database.}
      - name: environment
        type: string
        description: The one environment to import into. By default, each dbt target in the source is its own.
      - name: from_environment
        type: string
        description: The dbt target whose runs go into that environment, if it has another name.
      - {name: from_project, type: string, description: Another name under which the tool stored this project.}
      - {name: time_zone, type: string, description: The zone of a _timestamp that has none. The default is UTC.}
      - *dry_run

  - name: doctor
    description: Checks the set-up, and says how to fix it. It writes nothing.
    arguments:
      - {name: environment, type: string, description: The default is to list the runs of all.}

  - name: materialization_hindsight_view_default
    description: Builds the package's own views, and leaves them alone while they are current. Not for your models.

  - name: test_volume_anomalies
    description: Warns when a period has far fewer or far more rows than usual.
    arguments: &monitor_arguments
      - name: model
        type: relation
        description: The tested model or source. docs/monitors.md has the other arguments.

  - name: test_metric_anomalies
    description: Warns when an aggregate, such as sum(amount), is far from its usual value.
    arguments: *monitor_arguments

  - name: test_null_anomalies
    description: Warns when a column's share of nulls is far from its usual one.
    arguments: *monitor_arguments

  - name: test_freshness_anomalies
    description: Warns when the newest row is older than is usual at this time of the week.
    arguments: *monitor_arguments

  - name: test_schema_changes
    description: Warns when columns were added, removed or retyped since its last recorded run.
    arguments: *monitor_arguments
