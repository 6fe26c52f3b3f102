name: hindsight
version: "0.3.0"
config-version: 2
require-dbt-version: [">=1.9.0", "<3.0.0"]

# dbt parses every macro in these folders, and before 1.12 each one slows every node. So a command that builds leaves
# out the operations and the other warehouses. Any other command loads the operations, since a program may hand its
# manifest to a run-operation. An unknown adapter gets all warehouses, since it may inherit from one.
macro-paths:
  - macros/always
  - >-
    {%- set builds = ['build', 'run', 'test', 'seed', 'snapshot', 'freshness'] -%}
    macros/{{ 'none' if flags is defined and flags.WHICH in builds else 'operations' }}
  - >-
    {%- set builds = ['build', 'run', 'test', 'seed', 'snapshot', 'freshness'] -%}
    {%- set folder = target.type | replace('databricks', 'spark') if target is defined else none -%}
    {%- if folder in ['bigquery', 'duckdb', 'postgres', 'snowflake', 'spark', 'trino'] -%}
    macros/warehouses/{{ folder }}{{ '/always' if flags is defined and flags.WHICH in builds }}
    {%- else -%}
    macros/warehouses
    {%- endif -%}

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
