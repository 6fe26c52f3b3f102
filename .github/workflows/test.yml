name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        targets:
          - test demo lint-report
          - test-on WAREHOUSE=duckdb
          - test-on WAREHOUSE=postgres
          - test-on WAREHOUSE=snowflake
          - test-on WAREHOUSE=bigquery
          - test-on WAREHOUSE=trino
          - test-spark WAREHOUSE=databricks
          - test-spark WAREHOUSE=spark
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, whose Chromium and Postgres the tests use.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0} # The upgrade tests install earlier releases.
      - name: Let git read the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2 # Fetches the Trino server.
        with: {init-shell: none}
      - run: bash .ci/run ${{ matrix.targets }}
