sources:
  - name: raw
    tables: [{name: customers}, {name: orders}, {name: payments}]

models:
  - name: customers
    config: {meta: {owner: growth}, tags: [crm]}
    columns:
      - {name: customer_id, data_tests: [unique, not_null]}
      - {name: email, data_tests: [unique, not_null]}

  - name: orders
    config: {meta: {owner: checkout}, tags: [sales]}
    data_tests:
      - hindsight.volume_anomalies:
          name: usual_order_volume
          arguments: {timestamp_column: ordered_on}
    columns:
      - {name: order_id, data_tests: [unique, not_null]}
      - name: status
        data_tests:
          - accepted_values:
              name: known_order_status
              arguments: {values: [placed, shipped, returned]}
              config: {severity: warn}

  - name: payments
    config: {meta: {owner: finance}, tags: [sales]}
    columns:
      - {name: payment_id, data_tests: [unique]}
      - {name: amount, data_tests: [not_null]}
      - name: order_id
        data_tests:
          - relationships:
              name: payment_has_order
              arguments: {to: "ref('orders')", field: order_id}

  - name: daily_revenue
    config: {meta: {owner: finance}, tags: [sales]}
    columns:
      - {name: ordered_on, data_tests: [unique]}
      - {name: revenue}

  - name: customer_value
    config: {meta: {owner: growth}, tags: [crm]}

exposures:
  - name: weekly_revenue
    type: dashboard
    owner: {name: Finance}
    config: {meta: {hindsight_due_by: "07:00"}}
    depends_on: ["ref('daily_revenue')"]

  - name: loyalty_mailing
    type: application
    owner: {name: Growth}
    depends_on: ["ref('customer_value')"]
