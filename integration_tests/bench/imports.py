"""A million results from each tool, against plain copies of them."""

import json
from functools import partial

from bench.age import operation_seconds
from bench.figures import seconds, show
from harness import REPOSITORY
from harness.project import Project

RUNS, MODELS, TESTS_PER_MODEL = 1000, 200, 4
TYPES = {"instant": "timestamptz", "float": "double precision"}

RESULTS = """
    (
        select
            *,
            started + number * interval '10 milliseconds' as executed,
            case
                when is_test and is_bad then 'fail' when is_test then 'pass' when is_bad then 'error' else 'success'
            end as status,
            case
                when is_test and is_bad then 'Got 3 results, configured to fail if != 0'
                when is_bad then 'Database Error in model ' || name || ' (models/' || name || '.sql)' || chr(10)
                    || '  invalid input syntax for type integer: "' || run || '"'
                when not is_test then 'SELECT 1000'
            end as message
        from (
            select *, md5(id || unique_id) < '05' as is_bad from <dev>_old.runs cross join <dev>_old.nodes
        ) as pairs
        order by run, number
    ) as results
"""
# For each tool and table: the values that a run writes, and where they come from.
ROWS = {
    "elementary": {
        "dbt_invocations": (
            "invocation_id, project_name, target_name, command, run_started_at, run_completed_at",
            "id, 'shop', 'dev', 'build', cast(started as text), cast(started + interval '1 minute' as text)"
            " from <dev>_old.runs",
        ),
        "dbt_run_results": (
            "model_execution_id, invocation_id, unique_id, name, status, message, execution_time, failures,"
            " generated_at, execute_started_at, execute_completed_at, compile_started_at, compile_completed_at",
            "id || unique_id, id, unique_id, name, status, message, 0.05, 0,"
            " cast(started + interval '1 minute' as text), "
            + ", ".join(["replace(cast(executed as text), ' ', 'T') || 'Z'"] * 4)
            + f" from {RESULTS}",
        ),
    },
    "dbt_artifacts": {
        "invocations": (
            "command_invocation_id, project_name, target_name, dbt_command, run_started_at",
            "id, 'shop', 'dev', 'build', started from <dev>_old.runs",
        ),
        **{
            table: (
                "command_invocation_id, node_id, status, message, total_node_runtime,"
                " run_started_at, compile_started_at, query_completed_at",
                f"id, unique_id, status, message, 0.05, started, executed, executed from {RESULTS} where {condition}",
            )
            for table, condition in {"test_executions": "is_test", "model_executions": "not is_test"}.items()
        },
    },
    "store_test_results": {
        "test_results_history": (
            "sk_id, test_name, test_name_long, test_result, model_refs, column_names, execution_time_seconds,"
            " file_test_defined, _timestamp",
            "md5(id || unique_id), 'not_null', name, case when is_bad then 'fail' else 'pass' end, '', '', '0.05',"
            f" 'models/properties.yml', started from {RESULTS}",
        )
    },
}


def write_project(project: Project) -> None:
    """Also lists its nodes and the runs in two tables, from which each tool's rows are made."""
    columns = [{"name": f"column_{number}", "data_tests": ["not_null"]} for number in range(TESTS_PER_MODEL)]
    models = [{"name": f"orders_{number}", "columns": columns} for number in range(MODELS)]
    project.write({f"models/{model['name']}.sql": "select 1 as id" for model in models})
    project.write({"models/properties.yml": json.dumps({"models": models})})
    project.build_marts()

    nodes = [node for node in project.artifact("manifest")["nodes"].values() if node["package_name"] == "shop"]
    rows = [
        f"({number}, '{node['unique_id']}', '{node['name']}', {node['resource_type'] == 'test'})"
        for number, node in enumerate(nodes)
    ]
    project.query("create schema <dev>_old")
    project.query(
        f"create table <dev>_old.nodes as select * from (values {', '.join(rows)})"
        " as nodes (number, unique_id, name, is_test)"
    )
    project.query(
        "create table <dev>_old.runs as"
        " select run, md5('run ' || run) as id, timestamp '2025-01-01' + run * interval '12 hours' as started"
        f" from generate_series(1, {RUNS}) as numbers (run)"
    )


def write_tables(project: Project, tool: str) -> None:
    tables = json.loads((REPOSITORY / f"integration_tests/tests/other_tools/{tool}.json").read_text())
    for name, table in tables.items():
        definitions = ", ".join(f"{column} {TYPES.get(kind, kind)}" for column, kind in table["columns"].items())
        project.query(f"create table <dev>_old.{name} ({definitions})")
    for name, (columns, query) in ROWS[tool].items():
        project.query(f"insert into <dev>_old.{name} ({columns}) select {query}")
    project.query("vacuum analyze" if project.warehouse.name == "postgres" else "checkpoint")


def copy_tables(project: Project, tool: str) -> None:
    for name in ROWS[tool]:
        project.query(f"create table <dev>_old.copy_of_{name} as select * from <dev>_old.{name}")


def measure(project: Project) -> None:
    write_project(project)
    for tool in ROWS:
        write_tables(project, tool)
        source_copy = seconds(partial(copy_tables, project, tool), 1)
        arguments = {"source": tool, "from_schema": f"{project.schema}_old"}
        took = operation_seconds(project, "import_history", arguments)
        again = operation_seconds(project, "import_history", arguments)
        [count] = project.values("select count(*) from <marts>.hindsight_results")

        project.query("create table <dev>_old.imported as select * from <marts>.hindsight_results")
        project.query("truncate <marts>.hindsight_results")
        insert = "insert into <marts>.hindsight_results select * from <dev>_old.imported"
        history_copy = seconds(partial(project.query, insert), 1)
        project.query("truncate <marts>.hindsight_results")
        project.query("drop table <dev>_old.imported")

        show(f"{tool}: {count:,} results", took, "s")
        show(f"  against a plain insert of the same rows ({history_copy:.2f} s)", took / history_copy, "x", 10)
        show(f"  against a copy of the source, with no index ({source_copy:.2f} s)", took / source_copy, "x", 10)
        show("  the same import again, which finds all stored", again, "s")
