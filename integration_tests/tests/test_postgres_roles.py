"""Several writers, and roles with few rights."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import REPOSITORY
from harness.runner import DBT

pytestmark = pytest.mark.only("postgres")
PASSING_TEST = {"tests/fine.sql": "select 1 where false"}


def add_role(project, name):
    role = project.prefix + name
    project.query(f"create role {role} login")
    project.target(name, schema=project.schema, user=role)
    return role


def grant_as_documented(project, placeholder, role):
    """Runs the block of docs/production.md that names `placeholder`."""
    blocks = [text.split("```")[0] for text in (REPOSITORY / "docs/production.md").read_text().split("```sql")[1:]]
    [block] = [text for text in blocks if placeholder in text]
    project.query(block.replace(placeholder, role).replace("analytics_hindsight", "<marts>"))


def test_eight_processes_at_once_on_an_empty_database(project):
    project.write(PASSING_TEST)
    # Each waits for the others, so that all eight reach the recorder together.
    project.query(f"create sequence {project.prefix}arrived")
    wait = f"""do $$ begin perform nextval('{project.prefix}arrived'); for i in 1..6000 loop
        exit when (select last_value from {project.prefix}arrived) = 8; perform pg_sleep(0.02); end loop; end $$"""
    project.configure({"on-run-end": [wait, "{{ hindsight.store_test_results(results) }}"]})
    project.executable = DBT
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: project.dbt("test", "--target-path", f"target/{number}"), range(8)))

    assert len(set(project.stored("invocation_id"))) == 8


@pytest.mark.main_path
def test_a_second_writer_needs_only_the_documented_grants(project):
    project.write(PASSING_TEST)
    project.dbt("test")
    writer = add_role(project, "writer")

    refused = project.dbt("test", "--target", "writer")
    assert refused.output.count("nothing was recorded, because this connection may not insert into") == 1

    grant_as_documented(project, "second_writer", writer)
    project.dbt("test", "--target", "writer")
    project.query("alter table <marts>.hindsight_results drop column git_sha")
    behind = project.dbt("test", "--target", "writer", vars={"hindsight_latest_only_environments": "writer"})

    assert project.stored("environment") == ["dev", "writer", "writer"]
    assert "It lacks git_sha" in behind.output
    assert "may not delete" in behind.output


def test_a_role_that_cannot_create_the_schema(project):
    project.write(PASSING_TEST)
    add_role(project, "guest")

    assert "nothing was recorded, because this connection may not create" in project.dbt("test", "-t", "guest").output


@pytest.mark.main_path
def test_a_bi_role_reads_the_marts_after_a_rebuild_and_nothing_private(shop):
    reader = add_role(shop, "reader")
    shop.configure({"models": {"hindsight": {"+grants": {"select": [reader]}}}})
    shop.dbt("build")
    grant_as_documented(shop, "bi_role", reader)
    shop.dbt("build", "--store-failures", ok=False, vars={"nulls": True, "hindsight_sample_rows": 5})

    assert shop.values(f"set role {reader}; select count(*) from <marts>.test_history") == [2]
    for table in ("<marts>.hindsight_results", "<private>.test_failure_samples"):
        with pytest.raises(Exception, match="permission denied"):
            shop.query(f"set role {reader}; select * from {table}")
