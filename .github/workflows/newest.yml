# Every other job pins its versions, so only this one notices when a new release breaks the package.
name: Test the newest dbt and adapters
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        target: [test-newest, test-next, test-newest-dbt-2]
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0} # The upgrade tests install earlier releases.
      - name: Let git read the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2 # Fetches the Trino server.
        with: {init-shell: none}
      - run: bash .ci/run ${{ matrix.target }}
