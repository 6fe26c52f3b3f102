"""What recording costs with this package, dbt_artifacts and Elementary, each set up as its own guide says."""

from bench.cost import project_with, timed_build
from bench.figures import show
from bench.other_packages import add_packages
from bench.recorder import write_models
from harness import REPOSITORY
from harness.project import Project

TABLES = {"shop": {"+materialized": "table"}}
ELEMENTARY_TEST = """
{% materialization test, default %}{{ return(elementary.materialization_test_default()) }}{% endmaterialization %}
"""


def prepare_projects(shop: Project) -> dict[str, Project]:
    """By the name of the package that each has."""
    projects = {name: project_with(None, name, shop) for name in ("none", "dbt_artifacts", "elementary")}
    projects["hindsight"] = project_with(REPOSITORY, "hindsight", shop)
    for project in projects.values():
        project.configure({"models": TABLES})
        write_models(project, 200)

    add_packages(projects["dbt_artifacts"], "brooklyn-data/dbt_artifacts")
    projects["dbt_artifacts"].configure({"on-run-end": "{{ dbt_artifacts.upload_results(results) }}"})

    add_packages(projects["elementary"], "elementary-data/dbt-data-reliability", "dbt-labs/dbt-utils")
    projects["elementary"].configure({"models": {**TABLES, "elementary": {"+schema": "elementary"}}})
    projects["elementary"].write({"macros/elementary_test.sql": ELEMENTARY_TEST})

    for project in projects.values():
        project.dbt("run")
    return projects


def time_build_and_hooks(project: Project, selector: str) -> tuple[float, float]:
    whole = timed_build(project, ["--select", selector], is_cold=False).wall
    hooks = [result for result in project.artifact()["results"] if result["unique_id"].startswith("operation.")]
    return whole, sum(hook["execution_time"] for hook in hooks)


def measure(shop: Project) -> None:
    projects = prepare_projects(shop)
    for nodes, selector in (("1,000", "package:shop"), ("5", "model_199")):
        rounds = [[time_build_and_hooks(project, selector) for project in projects.values()] for _ in range(2)]
        for name, timings in zip(projects, zip(*rounds, strict=True), strict=True):
            whole, hooks = min(timings)
            show(f"{nodes} nodes, {name}: {hooks:.1f} s in hooks; the whole command", whole, "s")
