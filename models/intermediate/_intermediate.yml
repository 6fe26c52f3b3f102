# Every column has a type, so that a project-wide `+contract: {enforced: true}` holds.
models:
  - name: int_hindsight__nodes
    description: Each recorded node, and whether it is still in its project's graph.
    columns:
      - {name: project_name, data_type: string}
      - {name: environment, data_type: string}
      - {name: unique_id, data_type: string}
      - {name: is_active, data_type: boolean}
