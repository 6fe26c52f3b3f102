macros:
  - name: store_test_results
    description: Appends an invocation's results to the history table, once, and explains a failing run. For on-run-end.
    arguments:
      - name: results
        type: list[any]
        description: dbt's own results variable.

  - name: clone_selected_models
    description: >-
      Copies the selected incremental tables that development lacks. For on-run-start; with no source it uses --defer.
    arguments:
      - {name: from_schema, type: string, description: As for clone_incremental_models.}
      - {name: schema_map, type: "dict[string, any]", description: As for clone_incremental_models.}
      - {name: from_history, type: string, description: As for clone_incremental_models.}
      - {name: from_database, type: string, description: As for clone_incremental_models.}
      - {name: from_environment, type: string, description: As for clone_incremental_models.}
      - &replace {name: replace, type: bool, description: Overwrite development tables that exist.}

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
      - {name: dry_run, type: bool, description: Only say what would happen.}

  - name: materialization_hindsight_view_default
    description: Builds the package's own views, and leaves them alone while they are current. Not for your models.

  - name: test_volume_anomalies
    description: Warns when a period has far fewer or far more rows than usual.
    arguments: &monitor_arguments
      - name: model
        type: relation
        description: The tested model or source. docs/monitors.md has the other arguments.

  - name: test_anomalies
    description: Warns when a table's volume, freshness, columns or nulls are unusual.
    arguments: *monitor_arguments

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
