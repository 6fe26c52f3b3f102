"""The hook, the marts and the operations on Trino, where every statement takes a good part of a second."""

from functools import partial

from bench import marts
from bench.figures import seconds, show
from bench.recorder import build, latest_run, write_models
from harness.project import Project
from harness.runner import DBT


def measure(project: Project) -> None:
    project.target("dev", threads=4)
    project.configure({"models": {"shop": {"+materialized": "table"}}})
    write_models(project, 200)
    project.build("--select", "model_0")

    project.executable = DBT
    project.build()
    full = latest_run(project)
    show("1,000 nodes, one run: the rest of the build", full.rest, "s")
    show(f"the recorder, {full.recorder:.2f} s, as a share of that", 100 * full.recorder / full.rest, "%", 2)
    show("5 nodes: the recorder", build(project, "--select", "model_199").recorder, "s")
    failing = build(project, ok=False, env={"FIRST": "missing"}).recorder
    show(f"999 skips behind one failure, {failing:.2f} s, against a green run", failing / full.recorder, "x", 3)

    project.executable = None
    show("statements", len(project.build("--select", "model_199").statements), limit=3)
    marts.measure(project)

    project.executable = DBT
    show("5 nodes, on that history: the recorder", build(project, "--select", "model_199").recorder, "s")
    project.executable = None
    for label, name in (("triage", "triage"), ("a channel's first alert", "alert"), ("the next", "alert")):
        show(f"{label}, one run", seconds(partial(project.operation, name), repeats=1), "s")
    show("the report, one run", seconds(partial(project.operation, "report"), repeats=1), "s")


def measure_small_files(project: Project) -> None:
    """Each write is one run of 5 nodes, as when a scheduler runs one command for each model."""
    table = "<marts>.hindsight_results"
    project.configure({"models": {"shop": {"+materialized": "table"}}})
    write_models(project, 1)
    project.dbt("build")
    project.query(f"create table <dev>.one_run as select * from {table}")
    project.executable = DBT

    def time_history(label: str) -> None:
        show(f"{label}: the recorder", build(project).recorder, "s")
        show("  all of test_history", seconds(partial(project.query, "select * from <marts>.test_history")), "s")

    for target in (50, 200, 1000):
        [written] = project.values('select count(*) from <marts>."hindsight_results$snapshots"')
        for _ in range(target - written):
            project.query(f"insert into {table} select * from <dev>.one_run")
        time_history(f"{target:,} writes")

    project.query(f"alter table {table} execute optimize")
    time_history("after optimize")
