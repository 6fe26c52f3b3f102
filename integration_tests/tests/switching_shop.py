"""The project in which the other tools made the rows in other_tools/. Its README tells the runs."""

import json
from pathlib import Path

ORDERS = """
{{ config(materialized='table', tags=['daily']) }}
select id, customer_id, status from {{ ref('stg_orders') }}
{% if var('nulls', false) %} union all select null, 1, 'open' {% endif %}
"""

STAGED_ORDERS = """
select id, customer_id, status, cast({{ "'ada@example.com'" if var('bad', false) else 1 }} as integer) as channel
from {{ ref('raw_orders') }}
"""

PROPERTIES = """
sources:
  - name: raw
    schema: "{{ target.schema }}"
    tables:
      - name: payments
        config:
          loaded_at_field: loaded_at
          freshness: {warn_after: {count: 1, period: hour}, error_after: {count: 12, period: hour}}
          meta: {owner: payments}
        columns:
          - name: id
            data_tests: [not_null]
models:
  - name: orders
    config: {meta: {owner: finance}}
    columns:
      - name: id
        data_tests: [not_null, {unique: {name: has_a_key}}]
      - name: customer_id
        data_tests:
          - relationships: {arguments: {to: ref('customers'), field: id}}
      - name: status
        data_tests:
          - accepted_values: {arguments: {values: [open]}, config: {severity: warn}}
  - name: customers
    config: {meta: {owner: support}}
    columns:
      - name: id
        data_tests: [{unique: {name: has_a_key}}]
"""

UNIT_TESTS = """
unit_tests:
  - name: counts_each_customer_once
    model: customers
    given: [{input: ref('raw_orders'), rows: [{customer_id: 1}, {customer_id: 1}]}]
    expect: {rows: [{id: 1}]}
"""

SNAPSHOT = """
snapshots:
  - name: order_states
    relation: ref('raw_orders')
    config: {unique_key: id, strategy: check, check_cols: [status]}
"""

FILES = {
    "seeds/raw_orders.csv": "id,customer_id,status\n1,1,open\n2,2,paid\n",
    "models/stg_orders.sql": STAGED_ORDERS,
    "models/orders.sql": ORDERS,
    "models/customers.sql": "select distinct customer_id as id from {{ ref('raw_orders') }}",
    "models/properties.yml": PROPERTIES,
    "models/unit_tests.yml": UNIT_TESTS,
    "snapshots/order_states.yml": SNAPSHOT,
    "tests/has_orders.sql": "select 1 as one from {{ ref('orders') }} where id < 0",
}

TYPES = {"instant": "timestamptz", "float": "double precision"}


def create_table(project, name, columns, rows):
    """In the schema <dev>_old. `columns` has each one's kind."""
    project.create_table(f"<dev>_old.{name}", {column: TYPES.get(kind, kind) for column, kind in columns.items()}, rows)


def load_tables(project, tool):
    tables = json.loads((Path(__file__).parent / f"other_tools/{tool}.json").read_text())
    for name, table in tables.items():
        create_table(project, name, table["columns"], table["rows"])
