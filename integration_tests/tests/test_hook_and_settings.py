"""The three ways to place the hook, and the recorder's settings."""

import pytest

WRAPPER = "{% macro store_test_results(results) %}{{ return(hindsight.store_test_results(results)) }}{% endmacro %}"
INDIRECT = "{% macro finish(results) %}{% do hindsight.store_test_results(results) %}{% endmacro %}"
local = pytest.mark.only("duckdb", "postgres")


@local
@pytest.mark.parametrize("call", ["hindsight.store_test_results", "store_test_results", "finish"])
@pytest.mark.main_path
def test_own_hook_stores_once_and_its_condition_holds(shop, call):
    shop.write({"macros/hooks.sql": WRAPPER + INDIRECT})
    hook = f"{{% if not var('off', false) %}}{{{{ {call}(results) }}}}{{% endif %}}"
    shop.configure({"on-run-end": ["select 1", hook, hook]})
    shop.build()
    shop.build(vars={"off": True})

    assert shop.stored("name") == ["orders", "not_null_orders_id"]


@pytest.mark.only("duckdb")
def test_an_unrelated_macro_of_the_same_name_does_not_stop_recording(shop):
    shop.write({"macros/old.sql": "{% macro store_test_results(results) %}select 1{% endmacro %}"})
    shop.configure({"on-run-end": "{{ store_test_results(results) }} {# hindsight.store_test_results(results) #}"})
    shop.build()

    assert shop.stored("name") == ["orders", "not_null_orders_id"]


@local
def test_record_false_writes_nothing(shop):
    shop.configure({"vars": {"hindsight_record": "{{ env_var('RECORD') }}"}})
    run = shop.build(env={"RECORD": " False"})

    assert run.statements == []
    assert shop.warehouse.schemas(shop.marts) == []


@local
def test_labels_and_messages(shop):
    labels = {"environment": "Blue", "run_id": 12, "job_id": "nightly", "run_url": "https://example.com/12"}
    settings = {f"hindsight_{name}": value for name, value in labels.items()}
    shop.build(ok=False, vars={**settings, "hindsight_store_messages": "NO", "nulls": True}, env={"GITHUB_RUN_ID": "9"})

    stored = shop.stored("environment, run_id, job_id, run_url, message")
    assert stored == [("Blue", "12", "nightly", "https://example.com/12", None)] * 2


def test_latest_only_keeps_one_invocation_of_its_own_environment(shop):
    shop.configure({"vars": {"hindsight_latest_only_environments": "DEV"}})
    shop.build(vars={"hindsight_environment": "other"})
    shop.build()
    shop.dbt("test")

    assert shop.stored("environment, command") == [("other", "build"), ("other", "build"), ("dev", "test")]


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    ("name", "value", "takes"),
    [
        ("hindsight_record", "maybe", "true or false"),
        ("hindsight_sample_rows", 1001, "a whole number from 0 to 1000"),
        ("hindsight_type_guard", "loud", "one of error, warn, off"),
        ("hindsight_clone_environments", {"dev": 1}, "a name or a list of names"),
        ("hindsight_environment", ["a", "b"], "one piece of text"),
    ],
)
def test_a_bad_setting_stops_dbt_before_any_node(shop, name, value, takes):
    run = shop.build(ok=False, vars={name: value})

    assert f"{name} takes {takes}" in run.output
    assert shop.warehouse.tables(shop.schema) == {}


@pytest.mark.only("duckdb")
def test_a_bad_setting_in_meta_names_its_node(shop):
    shop.configure({"models": {"shop": {"+meta": {"hindsight_backup_max_rows": "lots"}}}})
    run = shop.build(ok=False)

    assert (
        'hindsight_backup_max_rows in the meta of orders takes a whole number from 1 up, but got "lots"' in run.output
    )
    assert shop.warehouse.tables(shop.schema) == {}
