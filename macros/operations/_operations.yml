# Only macros of this folder, which come and go with this file. dbt 1.9 would fail to parse otherwise.
macros:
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
        type: list[string]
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
      - name: replace
        type: bool
        description: Overwrite development tables that exist.
      - &dry_run
        name: dry_run
        type: bool
        description: Only say what would happen.

  - name: compare
    description: >
      Compares the models of the latest job run with production's. It only reads. Say where production is with
      --defer --state, or as for cloning.
    arguments:
      - name: select
        type: list[string]
        description: Other models instead. Names, tag:NAME or package:NAME, each with + if you like.
      - *from_schema
      - *schema_map
      - *from_history
      - *from_database
      - *from_environment
      - name: where
        type: string
        description: SQL that picks the rows to compare, in every model.
      - name: format
        type: string
        description: text (the default), json, or markdown for a comment on a pull request.
      - name: show_values
        type: bool
        description: Also print sums, ranges and sample rows.
      - name: fail_on_change
        type: bool
        description: Fail if a model differs or could not be compared.

  - name: report
    description: Prints one self-contained HTML page.
    arguments:
      - name: days
        type: integer
        description: How many days to cover. The default is 30.
      - *environment

  - name: alert
    description: Prints what has changed since its channel's last alert, or nothing.
    arguments:
      - name: format
        type: string
        description: slack (the default), teams, markdown, json or text.
      - name: run_id
        type: string
        description: Report on this run instead, and remember nothing.
      - name: since
        type: string
        description: The start of a window of recording time.
      - name: until
        type: string
        description: Its exclusive end. The default is now.
      - name: include_warnings
        type: bool
        description: Also report warnings.
      - name: max_silence_hours
        type: integer
        description: Also report jobs that have recorded nothing for this long.
      - *environment
      - name: owner
        type: list[string]
        description: Only these owners' nodes. The word none stands for nodes without an owner.
      - name: tag
        type: list[string]
        description: Only nodes with one of these tags, and their tests.
      - name: channel
        type: string
        description: The name of its memory. The default comes from the format and filters.
      - name: dry_run
        type: bool
        description: Print the news, and remember nothing.
      - name: undo
        type: bool
        description: After a failed post. The channel's next call prints this job run's last news again.
      - &project
        name: project
        type: string
        description: Your project's name, when the package runs as a project of its own.
      - &history_schema
        name: history_schema
        type: string
        description: The schema or database.schema of hindsight_results, if it is not the usual one.
      - name: remind_after_hours
        type: integer
        description: Repeat what is still broken this long after its last alert.

  - name: record_failed_run
    description: Stores a run that died before it could record, so that alert reports it.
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

  - name: suggest_monitors
    description: Prints the YAML that watches tables with anomalies, with a time column for each. It writes nothing.
    arguments:
      - name: select
        type: list[string]
        description: Names, tag:NAME, package:NAME or source:NAME, with + as in dbt. The default is your own tables.

  - name: doctor
    description: Checks the set-up, and says how to fix it. It writes nothing.
    arguments:
      - {name: environment, type: string, description: The default is to list the runs of all.}
