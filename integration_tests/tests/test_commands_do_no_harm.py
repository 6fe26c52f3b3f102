"""A printed command never loses rows or objects."""

import json
import random

import pytest

from made_history import NOW, ago, clock_at_now
from pasting import paste, printed

pytestmark = pytest.mark.only("duckdb", "postgres")
DAYS = [ago(days=back).date() for back in range(6)]
WINDOW = ["--event-time-start", str(DAYS[3]), "--event-time-end", str(DAYS[2])]
SAMPLE = ["--sample", json.dumps({"start": str(DAYS[1]), "end": str(DAYS[0])})]
KINDS = {
    "view": "materialized='view'",
    "table": "materialized='table'",
    "ephemeral": "materialized='ephemeral'",
    "incremental": "materialized='incremental', unique_key='day'",
    "microbatch": "materialized='incremental', incremental_strategy='microbatch', batch_size='day',"
    f" begin='{DAYS[-1]}'",
}
AMOUNT = "cast(1 as numeric(12,2))"
FAULTS = {"error": "missing", "null": "cast(null as numeric(12,2))", "drift": "cast(1.2345 as numeric(12,4))"}


@pytest.fixture(autouse=True)
def one_day():
    with clock_at_now():
        yield


@pytest.fixture
def shop(project):
    """The source has one row a day, at noon or now, whichever is earlier."""
    noon = min(NOW, NOW.replace(hour=12))
    project.create_table(
        "<dev>.events", {"day": "timestamp"}, [[noon.replace(day.year, day.month, day.day)] for day in DAYS]
    )
    events = {"name": "events", "config": {"event_time": "day"}}
    project.write({"models/raw.yml": {"sources": [{"name": "raw", "schema": project.schema, "tables": [events]}]}})
    project.env = {"PGTZ": "UTC"}
    project.guard_types()
    return project


def model(project, kind, *parents, amount=AMOUNT):
    inputs = [f"ref('{parent}')" for parent in parents] or ["source('raw', 'events')"]
    days = " intersect ".join(f"select day from {{{{ {parent} }}}}" for parent in inputs)
    key = ", unique_key='day'" if kind == "microbatch" and project.warehouse.name == "postgres" else ""
    return f"{{{{ config({KINDS[kind]}, event_time='day'{key}) }}}} select day, {amount} as amount from ({days}) as t"


def sizes(project):
    names = [name for name in project.warehouse.tables(project.schema) if "__dbt_" not in name]
    return dict(project.values(" union all ".join(f"select '{name}', count(*) from <dev>.{name}" for name in names)))


def test_the_guards_rebuild_after_a_backfill_keeps_all_days_and_the_views(shop):
    shop.write({"models/daily.sql": model(shop, "microbatch"), "models/bi.sql": model(shop, "view", "daily")})
    shop.build()
    shop.write({"models/daily.sql": model(shop, "microbatch", amount=FAULTS["drift"])})
    run = shop.build("--select", "daily", *WINDOW, ok=False)

    assert "Each target that has the table needs its own, production too. To take the new types" in run.output
    paste(shop, *printed(run, "Next"))
    assert sizes(shop) == {"events": 6, "daily": 6, "bi": 6}
    assert {float(amount) for amount in shop.values("select amount from <dev>.daily")} == {1.2345}


@pytest.mark.main_path
def test_a_rerun_brings_back_the_views_on_what_it_rebuilds_and_builds_no_others(shop):
    shop.write(
        {
            "models/stg.sql": "select day, 1 as method from {{ source('raw', 'events') }}",
            "models/step.sql": model(shop, "ephemeral", "stg"),
            "models/bi_view.sql": model(shop, "view", "step"),
            "models/never_built.sql": model(shop, "view", "stg"),
            "models/payments.sql": model(shop, "table", "stg", amount="(select max(method) from {{ ref('stg') }})"),
        }
    )
    shop.build("--exclude", "never_built")
    shop.write({"models/stg.sql": "select day, 1 as payment_method from {{ source('raw', 'events') }}"})
    [rerun] = printed(shop.build("--exclude", "never_built", ok=False), "Rerun")
    assert printed(shop.operation("triage"), "Rerun") == [rerun]

    shop.write({"models/payments.sql": model(shop, "table", "stg")})
    paste(shop, rerun)
    assert sizes(shop) == dict.fromkeys(["events", "stg", "bi_view", "payments"], 6)


@pytest.mark.only("duckdb")
def test_a_model_with_the_name_of_its_folder_is_refreshed_alone(shop):
    log = "{{ config(materialized='incremental') }} select 1 as id"
    shop.write({"models/orders/orders.sql": model(shop, "incremental"), "models/orders/log.sql": log})
    shop.write({"models/report.sql": model(shop, "table", "orders")})
    shop.build()
    shop.write({"models/orders/orders.sql": model(shop, "incremental", amount=FAULTS["drift"])})
    run = shop.build(ok=False)

    paste(shop, *printed(run, "Next"))
    assert "report" in paste(shop, *printed(run, "Rerun")).output
    assert sizes(shop)["log"] == 2


def random_project(chance):
    """Each model's kind and parents."""
    kinds = [*KINDS, "view", "view", "table"]
    chance.shuffle(kinds)
    models = {}
    for number, kind in enumerate(kinds):
        models[f"m{number}"] = (kind, *chance.sample(list(models), min(number, chance.choice([1, 1, 2]))))
    return models


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_any_printed_command_after_any_failure(shop, seed):
    chance = random.Random(f"{seed} {shop.warehouse.name}")
    models = random_project(chance)
    built = [name for name, (kind, *_) in models.items() if kind != "ephemeral"]
    tested = [{"name": name, "columns": [{"name": "amount", "data_tests": ["not_null"]}]} for name in built]
    shop.write({"models/tests.yml": {"models": tested}})
    pasted = 0

    for flags in [[], ["--empty"], SAMPLE, WINDOW, ["--full-refresh"], ["--full-refresh", *WINDOW]]:
        shop.write({f"models/{name}.sql": model(shop, *shape) for name, shape in models.items()})
        shop.build("--full-refresh")

        edited, broken = chance.choice(list(models)), chance.choice(built)
        kind = models[broken][0]
        fault = chance.choice(
            ["error", "null", "drift", "drift"] if kind in ("incremental", "microbatch") else [*FAULTS][:2]
        )
        fault = "error" if flags == ["--empty"] else fault  # No rows, so no other fault shows.
        shop.write({f"models/{edited}.sql": model(shop, *models[edited]) + " -- edited"})
        shop.write({f"models/{broken}.sql": model(shop, *models[broken], amount=FAULTS[fault])})
        selection = chance.choice([[], ["-s", broken], ["-s", f"+{broken}"], ["-s", f"{broken}+"]])
        run = shop.build(*selection, *flags, ok=None)

        if fault != "drift":
            shop.write({f"models/{broken}.sql": model(shop, *models[broken])})
        for command in printed(run, "Next") + printed(run, "Rerun"):
            before = sizes(shop)
            paste(shop, command)
            after = sizes(shop)
            story = (models, edited, broken, fault, selection, flags, command)
            assert {name: after.get(name) for name, rows in before.items() if after.get(name, -1) < rows} == {}, story
            pasted += 1
        if not run.ok:
            # A plain build leaves six rows in every model.
            assert sizes(shop)[broken] == 6, story

    assert pasted >= 5
