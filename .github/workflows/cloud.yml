name: Test on a real warehouse
on:
  workflow_dispatch:
    inputs:
      warehouse:
        type: choice
        options: [snowflake, bigquery, databricks]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    env:
      WAREHOUSE: ${{ inputs.warehouse }}
      HINDSIGHT_BIGQUERY_KEY: ${{ secrets.BIGQUERY_KEY }}
      HINDSIGHT_DATABRICKS_HOST: ${{ secrets.DATABRICKS_HOST }}
      HINDSIGHT_DATABRICKS_HTTP_PATH: ${{ secrets.DATABRICKS_HTTP_PATH }}
      HINDSIGHT_DATABRICKS_TOKEN: ${{ secrets.DATABRICKS_TOKEN }}
      HINDSIGHT_DATABRICKS_CATALOG: ${{ secrets.DATABRICKS_CATALOG }}
      HINDSIGHT_SNOWFLAKE_ACCOUNT: ${{ secrets.SNOWFLAKE_ACCOUNT }}
      HINDSIGHT_SNOWFLAKE_USER: ${{ secrets.SNOWFLAKE_USER }}
      HINDSIGHT_SNOWFLAKE_ROLE: ${{ secrets.SNOWFLAKE_ROLE }}
      HINDSIGHT_SNOWFLAKE_DATABASE: ${{ secrets.SNOWFLAKE_DATABASE }}
      HINDSIGHT_SNOWFLAKE_WAREHOUSE: ${{ secrets.SNOWFLAKE_WAREHOUSE }}
      HINDSIGHT_SNOWFLAKE_PRIVATE_KEY_PATH: /tmp/snowflake.p8
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0} # The upgrade tests install earlier releases.
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - name: Insist on credentials, or the emulator would stand in
        env:
          PRIVATE_KEY: ${{ secrets.SNOWFLAKE_PRIVATE_KEY }}
        run: |
          case "$WAREHOUSE" in
            snowflake) test -n "$HINDSIGHT_SNOWFLAKE_ACCOUNT" ;;
            bigquery) test -n "$HINDSIGHT_BIGQUERY_KEY" ;;
            databricks) test -n "$HINDSIGHT_DATABRICKS_HOST" ;;
          esac
          printf '%s\n' "$PRIVATE_KEY" > "$HINDSIGHT_SNOWFLAKE_PRIVATE_KEY_PATH"
      - run: make ${{ inputs.warehouse == 'databricks' && 'test-spark' || 'test-on' }}
