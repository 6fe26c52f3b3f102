name: hindsight
version: "0.2.0"
config-version: 2
require-dbt-version: [">=1.9.0", "<3.0.0"]

on-run-start: "{{ hindsight._on_run_start() }}"
on-run-end: "{{ store_test_results(results) }}"

models:
  hindsight:
    +schema: hindsight
    +materialized: hindsight_view
    # These keep the marts right when a project-wide +materialized: incremental reaches them.
    +full_refresh: true
    +on_schema_change: append_new_columns
    +pre-hook: "{{ hindsight._empty_if_incremental() }}"
