"""compare, beside dbt-audit-helper's comparisons of rows and of columns."""

import json

from bench.figures import seconds, show
from bench.other_packages import add_packages
from harness.project import Project

AUDIT = """
{% macro audit(production) %}
    {% set here = ref('wide') %}
    {% set there = here.incorporate(path={'schema': production}) %}
    {% do run_query(audit_helper.compare_relations(there, here, primary_key='id')) %}
    {% do run_query(audit_helper.compare_which_relation_columns_differ(there, here, ['id'])) %}
{% endmacro %}
"""
KINDS = [
    "n * {} % 1000",
    "md5(cast(n + {} as text))",
    "cast((n + {}) % 100000 / 100.0 as numeric(12, 2))",
    "'kind ' || (n + {}) % 20",
    "timestamp '2026-01-01' + (n + {}) * interval '1 second'",
    "cast(n as double precision) / {}",
]
# Of each 1,000 rows, one is removed, one is added and eight are changed.
EDITS = """
    delete from <dev>.wide where id % 1000 = 0;
    insert into <dev>.wide (id) select -id from <dev>.wide where id % 1000 = 1;
    update <dev>.wide set c2 = c2 + 1, c3 = 'other' where id % 1000 between 2 and 9
"""


def measure(project: Project) -> None:
    measure_large(project, 10_000_000 if project.warehouse.name == "duckdb" else 1_000_000)
    project.write({"models/wide.sql": None, "macros/audit.sql": None})
    measure_many(project)


def measure_large(project: Project, rows: int) -> None:
    def race(label: str, changed: int, limit: float) -> None:
        arguments = {"from_schema": project.production, "format": "json"}
        answers = []
        ours = seconds(lambda: answers.append(project.operation("compare", arguments).output), repeats=1)
        if json.loads(answers[0])["models"][0]["rows"]["changed"] != changed:
            raise SystemExit(f"compare has miscounted:\n{answers[0]}")
        audit = ["run-operation", "audit", "--args", json.dumps({"production": project.production})]
        theirs = seconds(lambda: project.dbt(*audit), repeats=1)
        show(f"{rows:,} rows, {label}: {ours:.1f} s, against {theirs:.1f} s", ours / theirs, "x", limit)

    add_packages(project, "dbt-labs/dbt-audit-helper", "dbt-labs/dbt-utils")
    for target in ("dev", "prod") if project.warehouse.name == "duckdb" else ():
        project.target(target, settings={"memory_limit": "10GB"})
    columns = ", ".join(f"{KINDS[number % len(KINDS)].format(number + 1)} as c{number}" for number in range(19))
    query = f"select n as id, {columns} from generate_series(1, {rows}) as numbers (n)"
    project.write({"models/wide.sql": "{{ config(materialized='table', unique_key='id') }}" + query})
    project.write({"macros/audit.sql": AUDIT})
    project.build("--target", "prod")
    project.build()
    project.query("analyze")
    project.operation("doctor")  # So that neither pays for parsing the operations.

    race("equal", 0, limit=0.333)
    project.query(EDITS)
    race("1% differ", rows * 8 // 1000, limit=1)


def measure_many(project: Project) -> None:
    model = "{{ config(materialized='table', unique_key='id') }} select n as id, md5(cast(n as text)) as code,"
    model += " n * {{ env_var('FACTOR') }} as amount from generate_series(1, 1000) as numbers (n)"
    project.write({f"models/small_{number}.sql": model for number in range(100)})
    project.build("--target", "prod", env={"FACTOR": "1"})
    for label, factor in [("equal", "1"), ("all changed", "2")]:
        project.env["FACTOR"] = factor
        build = seconds(project.build)
        ours = seconds(lambda: project.operation("compare", {"from_schema": project.production}))
        show(f"100 small models, {label}: {ours:.1f} s, against their build", ours / build, "x", 3)
