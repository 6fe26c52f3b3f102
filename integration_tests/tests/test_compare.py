"""What compare says of a pull request, and what it refuses to call the same."""

import json
import re
from datetime import timedelta

import pytest

from command_line import hindsight
from comparing import changes, compare, compared, counts, declare, make_pairs, verdicts
from harness.other_versions import edited

duckdb = pytest.mark.only("duckdb")
STATE = ["--defer", "--state", "state"]
RAW = {"id": "bigint", "country": "text", "amount": "bigint", "day": "bigint"}
ORDERS = "{{ config(materialized='table') }} select id as order_id, country, %s from {{ ref('stg_orders') }} %s"
PROPERTIES = {
    "models": [
        {"name": "orders", "columns": [{"name": "order_id", "data_tests": ["unique"]}]},
        {"name": "daily", "constraints": [{"type": "primary_key", "columns": ["day"], "warn_unenforced": False}]},
    ],
    "exposures": [
        {"name": "weekly", "type": "dashboard", "owner": {"name": "Finance"}, "depends_on": ["ref('daily')"]}
    ],
}


@pytest.fixture
def pull_request(project):
    """It drops one country of four, doubles the other amounts, and adds a column and a model."""
    countries = ["DE", "FR", "NL", "Secretland"]
    project.create_table("<prod>_raw.orders", RAW, [(70001 + n, countries[n % 4], 4321, n // 4) for n in range(8)])
    sources = [{"name": "raw", "schema": f"{project.production}_raw", "tables": [{"name": "orders"}]}]
    project.write(
        {
            "models/stg_orders.sql": "select * from {{ source('raw', 'orders') }}",
            "models/orders.sql": ORDERS % ("amount, day", ""),
            "models/daily.sql": "select day, sum(amount) as revenue from {{ ref('orders') }} group by day",
            "models/properties.yml": {**PROPERTIES, "sources": sources},
        }
    )
    project.build("--target", "prod", "--target-path", "state")
    project.write(
        {
            "models/orders.sql": ORDERS % ("amount * 2 as amount, day, 1 as discount", "where country != 'Secretland'"),
            "models/refunds.sql": "select 1 as id",
        }
    )
    project.build()
    return project


@pytest.mark.main_path
def test_a_green_pull_request_whose_data_is_wrong(pull_request):
    run = pull_request.operation("compare", {}, *STATE)
    text = re.sub(r"\nThe queries read .*", "", run.output)

    assert text.lower().splitlines() == [
        "hindsight: 2 of 4 models differ from production",
        "",
        "orders (edited)   8 -> 6 rows: 2 removed, 6 changed, by order_id",
        "  discount   added",
        "  amount     6 rows differ; sum +50.0%; min +100.0%; max +100.0%",
        "  country    1 of 4 values is gone",
        "  day        sum -25.0%",
        "  affects: weekly (finance)",
        "",
        "daily (downstream of orders)   2 rows: 2 changed, by day",
        "  revenue   2 rows differ; sum +50.0%; min +50.0%; max +50.0%",
        "",
        "same: stg_orders.",
        "new: refunds.",
    ]
    assert ("The queries read" in run.output) == (pull_request.warehouse.name == "bigquery")
    changing = r"(?i)\*/\s*(begin\W+)?(create|insert|update|delete|merge|drop|alter)\b"
    assert [sql for sql in run.statements if re.search(changing, sql)] == []
    of_equal = [sql for sql in run.statements if re.search(r"(?i)stg_orders\W+where", sql)]
    assert len(of_equal) == 1
    assert not re.search(r"(?i)\b(join|group by)\b", of_equal[0])


@duckdb
def test_the_three_formats_show_values_only_when_asked(pull_request):
    secrets = r"Secretland|7000\d|4,?321|8,?642|34,?568|51,?852"
    for format in ("text", "markdown", "json"):
        assert not re.search(secrets, compare(pull_request, format=format))
        assert "Secretland" in compare(pull_request, format=format, show_values=True)

    shown = compare(pull_request, show_values=True)
    assert "sum 34568 -> 51852 (+50.0%)" in shown
    assert re.search(r"changed +70001 +4321 -> 8642 +DE +0\n", shown)
    assert re.search(r"removed +70004 +4321 +Secretland +0\n", shown)

    orders = compared(pull_request)["orders"]
    assert orders["rows"] == {"production": 8, "here": 6, "added": 0, "removed": 2, "changed": 6}
    assert changes(orders) == {"discount": ("added", None), "amount": ("values", 6)}
    assert (orders["unique_id"], orders["key"]) == ("model.shop.orders", ["order_id"])
    assert orders["affected_exposures"] == ["weekly"]
    assert orders["shifts"][0]["sum"] == {"direction": "higher", "change": 0.5}


@duckdb
def test_every_way_to_say_where_production_is(pull_request):
    def origins(*words, **arguments):
        models = compared(pull_request, *words, **arguments)
        return [(name, model["verdict"], model["is_edited"], model["downstream_of"]) for name, model in models.items()]

    history = f"{pull_request.production}_hindsight"
    expected = origins(*STATE)
    assert expected[:2] == [("orders", "changed", True, []), ("daily", "changed", False, ["orders"])]
    assert origins() == origins(from_history=history) == expected
    assert (
        origins(from_schema=None, schema_map={pull_request.schema: pull_request.production})[0][:2] == expected[0][:2]
    )
    assert origins("--vars", json.dumps({"hindsight_production_history": history})) == expected
    assert list(compared(pull_request, select="orders+")) == ["orders", "daily"]
    assert list(compared(pull_request, select="+orders")) == ["orders", "stg_orders"]

    assert "say where production is" in compare(pull_request, from_schema=None, ok=False)
    assert "none of the project's tables was found" in compare(pull_request, from_schema="prdo", ok=False)
    assert 'select "ordres" matches no model' in compare(pull_request, select="ordres", ok=False)

    # The state alone tells what was edited, and that a missing table is no new model.
    pull_request.query(f"drop schema {history} cascade; drop view <prod>.stg_orders")
    assert origins(*STATE)[:2] == expected[:2]
    assert "does not exist, or this role may not see it" in compared(pull_request, *STATE)["stg_orders"]["reason"]


@duckdb
@pytest.mark.main_path
def test_the_same_needs_a_whole_build_of_the_present_code(shop):
    def reason(**arguments):
        assert "fail_on_change is set" in compare(shop, fail_on_change=True, ok=False, **arguments)
        return compared(shop, **arguments)["orders"]["reason"]

    one = "{%% macro one() %%}%s{%% endmacro %%}"
    shop.write({"macros/one.sql": one % 1, "models/orders.sql": "select {{ one() }} as id {{ var('fault', '') }}"})
    shop.build("--target", "prod")
    assert "no model was compared" in compare(shop, fail_on_change=True, ok=False)
    assert reason(select="orders") == "it has not been built here."

    shop.build()
    shop.dbt("test")
    assert "0 of 1 model differs from production\n\nSame: orders." in compare(shop, fail_on_change=True)
    assert reason(where="id = 5") == "where matches no row on either side."
    assert reason(from_schema=shop.schema) == "production and this target use the same table."

    shop.write({"macros/one.sql": one % "3 - 2"})
    assert reason() == "it has been edited since its last build. Build it again."
    shop.build("--empty")
    assert reason() == "it was built with --empty or --sample."
    shop.build(vars={"fault": "from nowhere"}, ok=False)
    assert reason() == "its last build failed."
    shop.build()
    assert [compared(shop)["orders"][key] for key in ("verdict", "is_edited")] == ["same", True]


@duckdb
def test_a_refactoring_proves_nothing_of_an_edit_that_the_last_run_left_out(shop):
    shop.write({"models/other.sql": "select 1 as id"})
    shop.build("--target", "prod")
    shop.write({"models/other.sql": "select 2 as id"})
    shop.build()
    shop.build("--select", "orders")

    assert "did not build these edited models: other." in compare(shop, fail_on_change=True, ok=False)
    assert "Same: orders." in compare(shop, fail_on_change=True, select="orders")


@pytest.mark.main_path
def test_a_model_that_cannot_be_read_gets_a_masked_reason_and_stops_no_other(project):
    project.expects_refusals = True
    make_pairs(project, {"a_bad": ["select 'Secretland' as code"] * 2, "b_good": ["select '1' as code"] * 2})

    models = compared(project, select="tag:made", where="cast(code as integer) > 0 -- only these")

    assert verdicts(models) == {"a_bad": "not_compared", "b_good": "same"}
    assert models["a_bad"]["reason"].startswith("the warehouse said: ")
    assert "Secretland" not in json.dumps(models)


@pytest.mark.main_path
def test_only_the_shared_period_and_the_wanted_rows_and_columns_count(project):
    def days(first, last, load, odd_day=None):
        rows = [f"{n} as id, date '2026-01-{n:02}' as day, {5 + (n == odd_day)} as a" for n in range(first, last + 1)]
        rows.append("99 as id, cast(null as date) as day, 5 as a")
        return " union all ".join(f"select {row}, {load} as loaded" for row in rows)

    pairs = {
        "recent": (days(1, 5, 1), days(4, 7, 2)),
        "wrong": (days(1, 5, 1), days(4, 7, 2, odd_day=5)),
        "filtered": (days(1, 3, 1), days(1, 3, 2, odd_day=2)),
        "cut_short": (days(1, 5, 1), days(1, 2, 2)),
        "apart": (days(1, 2, 1), days(8, 9, 2)),
    }
    config = {"unique_key": "id", "event_time": "day"}
    meta = {"hindsight_compare_ignore": ["LOADED"]}
    make_pairs(project, pairs, meta=meta, **config)
    declare(project, "filtered", meta={**meta, "hindsight_compare_where": "id != 2"}, **config)

    models = compared(project, select="tag:made")

    assert models.pop("cut_short")["notes"][0].endswith("Production's newest rows are missing here.")
    assert "compared: cut_short." in compare(project, select="cut_short recent", fail_on_change=True, ok=False)
    assert verdicts(models) == {"recent": "same", "wrong": "changed", "filtered": "same", "apart": "not_compared"}
    assert models["wrong"]["rows"] == {"production": 3, "here": 3, "added": 0, "removed": 0, "changed": 1}
    assert [note.lower() for note in models["recent"]["notes"]] == [
        "only the period of day that both cover was compared. that leaves out 3 rows in production and 2 here."
    ]


@pytest.mark.parametrize(
    "open_end", [None, pytest.param("cast('9999-12-31' as timestamp)", marks=pytest.mark.same_sql)]
)
@pytest.mark.needs("second snapshots")
def test_a_snapshot_is_compared_by_its_current_rows(project, open_end):
    ending = f", dbt_valid_to_current={open_end!r}" if open_end else ""
    config = f"config(unique_key='id', strategy='check', check_cols='all'{ending})"
    rows = "select 1 as id, {{ env_var('A') }} as a union all select 2, 5"
    project.write({"snapshots/log.sql": f"{{% snapshot order_log %}}{{{{ {config} }}}}{rows}{{% endsnapshot %}}"})
    project.build("--target", "prod", env={"A": "1"})
    project.env["A"] = "2"
    project.build("--target", "prod")
    project.build()
    assert verdicts(compared(project)) == {"order_log": "same"}

    project.build(env={"A": "3"})
    model = compared(project)["order_log"]
    assert (counts(model), changes(model)) == ((0, 0, 1), {"a": ("values", 1)})


@pytest.mark.only("duckdb", "postgres")
@pytest.mark.parametrize("is_guarded", [False, True])
def test_what_it_says_of_the_next_run_is_what_production_then_does(project, is_guarded):
    def write(columns_of):
        for setting in ("ignore", "fail", "append_new_columns", "sync_all_columns"):
            config = f"{{{{ config(materialized='incremental', on_schema_change='{setting}') }}}}"
            project.write({f"models/{setting}_{edit}.sql": f"{config} select {columns_of(edit)}" for edit in edits})

    edits = {
        "added": "1 as id, 1 as a, 1 as b",
        "removed": "1 as id",
        "wider": "1 as id, 1.5::float8 as a",
        "narrower": "1 as id, 1::smallint as a",
    }
    edits = {edit: f"{columns}, 'x'::varchar(3) as code" for edit, columns in edits.items()}
    if project.warehouse.name == "postgres":
        edits["longer"] = "1 as id, 1 as a, 'x'::varchar(9) as code"
    if is_guarded:
        project.guard_types()
    write(lambda _edit: "1 as id, 1 as a, 'x'::varchar(3) as code")
    project.build("--target", "prod")
    write(edits.get)
    project.build()
    said = {name: model["next_run"] for name, model in compared(project).items()}

    project.build("--target", "prod", ok=False)
    failed = project.values("select name from <prod>_hindsight.hindsight_results where status = 'error'")
    assert set(failed) == {name for name, text in said.items() if "will fail" in text}
    still_differ = {name for name, model in compared(project).items() if model["columns"]}
    assert set(said) - still_differ == {name for name, text in said.items() if re.search("will (add|drop|ch)", text)}
    assert said["ignore_added"] == (
        "Production's next run will ignore b. To make production's table like this one, give it a full refresh."
    )


@pytest.mark.only("duckdb", "postgres")
def test_an_edit_that_reached_no_row_of_a_clone_is_not_the_same(project):
    model = "{{ config(materialized='incremental') }} select %s as a {{ 'where false' if is_incremental() }}"
    project.write({"models/orders.sql": model % 1, "models/totals.sql": model % "(select a from {{ ref('orders') }})"})
    project.build("--target", "prod")
    project.write({"models/orders.sql": model % "3 - 2"})
    project.build()
    assert verdicts(compared(project)) == {"orders": "same", "totals": "same"}

    project.write({"models/orders.sql": model % 2})
    project.operation("clone_incremental_models", {"from_schema": project.production, "replace": True})
    project.build()
    assert compare(project).count("not compared, because its last build may have kept rows from older code") == 2

    project.build("--full-refresh")
    assert verdicts(compared(project)) == {"orders": "changed", "totals": "changed"}


@pytest.mark.only("duckdb", "postgres", "snowflake", "trino")
def test_it_says_when_production_is_older_than_its_sources(project):
    project.create_table("<prod>_raw.events", {"id": "bigint", "loaded_at": "timestamp"}, [(1, "2020-01-01 00:00:00")])
    table = {"name": "events", "config": {"loaded_at_field": "loaded_at"}}
    project.write(
        {
            "models/sources.yml": {
                "sources": [{"name": "raw", "schema": f"{project.production}_raw", "tables": [table]}]
            },
            "models/events.sql": "{{ config(materialized='table') }} select id from {{ source('raw', 'events') }}",
        }
    )
    project.build("--target", "prod")
    project.insert("<prod>_raw.events", ["id", "loaded_at"], [(2, "2020-01-02 00:00:00")])
    project.build()
    assert compared(project)["events"]["notes"][0].startswith("It was not edited. Production may be older")

    [built_at] = project.values("select max(stored_at) from <prod>_hindsight.hindsight_results")
    project.insert("<prod>_raw.events", ["id", "loaded_at"], [(3, str(built_at + timedelta(seconds=2)))])
    assert re.search("Production is older than its sources.*last load of raw.events", compare(project))


@duckdb
def test_it_says_when_production_has_not_kept_a_table_up_to_date(project):
    table = "{{ config(materialized='table') }} select "
    project.write(
        {
            "models/orders.sql": table + "{{ env_var('A') }} as a",
            "models/report.sql": table + "* from {{ ref('orders') }}",
        }
    )
    project.build("--target", "prod", env={"A": "1"})
    project.env["A"] = "2"
    project.build("--target", "prod", "--select", "orders")
    project.build()

    assert re.search("report .*\n.*\n  Production is older than its sources.*last load of orders", compare(project))


@duckdb
def test_the_comment_starts_with_the_run_keeps_text_as_text_and_fits(shop):
    shop.build("--target", "prod")
    shop.build(vars={"nulls": True}, ok=False)
    odd = '"<b>@all `|{}' + "x" * 250 + '"'
    pair = [f"select {', '.join(f'{value} as {odd.format(n)}' for n in range(14))}" for value in (1, 2)]
    make_pairs(shop, {f"wide_{number}": pair for number in range(20)})

    comment = compare(shop, select="tag:made orders", format="markdown", show_values=True)

    assert comment.startswith("### dbt build: 1 cause")
    assert "### Data: 21 of 21 models differ from production" in comment
    assert 55000 < len(comment) <= 65536
    assert re.search(r"\.\.\. and \d+ more models", comment)
    assert "<b>" not in re.sub(r"(?s)```text\n.*?\n```|`` .*? ``", "", comment)


@duckdb
def test_the_comment_leaves_out_what_a_monitor_has_read(shop):
    shop.build("--target", "prod")
    shop.build()
    reading = "status = 'warn', is_monitor = true, message = 'sum(amount) was 51,852'"
    shop.query(f"update <marts>.hindsight_results set {reading} where resource_type = 'test'")

    assert "Warnings:\n- `not_null_orders_id`\n" in compare(shop, format="markdown")
    assert "51,852" in compare(shop, format="markdown", show_values=True)


@pytest.mark.only("bigquery")
def test_a_large_model_is_refused_unread_until_it_has_a_where(project, tmp_path):
    limit = {"macros/operations/compare/sizes.sql": ("100 * 10 ** 9", "1")}
    project.install(edited(tmp_path / "package", limit))
    project.write(
        {
            "models/orders.sql": "{{ config(materialized='table') }} select 1 as id",
            "models/report.sql": "select * from {{ ref('orders') }}",
        }
    )
    project.build("--target", "prod")
    project.build()

    run = project.operation("compare", {"from_schema": project.production})
    assert len(re.findall("not compared, because its tables hold .* Give a where", run.output)) == 2
    assert not [sql for sql in run.statements if "fingerprint" in sql]
    assert verdicts(compared(project, where="id = 1")) == {"orders": "same", "report": "same"}


@pytest.mark.only("postgres")
def test_it_holds_no_lock_on_a_model_that_it_is_done_with(project):
    locks = "select count(*) as locks from pg_locks where relation = to_regclass('<prod>.a_first')"
    make_pairs(project, {"a_first": ["select 1 as id"] * 2, "b_second": [locks, "select 0::bigint as locks"]}, "view")

    assert verdicts(compared(project, select="tag:made")) == {"a_first": "same", "b_second": "same"}


@duckdb
def test_the_command_prints_only_the_answer_and_exits_truly(pull_request):
    ended = hindsight(pull_request, "compare", *STATE, "--format", "json", "--fail-on-change", code=1)

    assert json.loads(ended.stdout)["models"][0]["name"] == "orders"
    assert "these differ or were not compared: orders, daily." in ended.stderr
