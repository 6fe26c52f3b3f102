shop:
  target: prod
  outputs:
    prod:
      type: duckdb
      path: shop.duckdb
    ci:
      type: duckdb
      path: shop.duckdb
      schema: ci
