"""inspect_test."""

import re
import shlex

import pytest

import look_alike_packages
from pasting import paste, printed
from test_dbt_versions import use
from test_postgres_roles import add_role

ORDERS = """
    select 1 as id, 1 as line, 'paid' as status, 10 as customer_id union all
    select 1, 1, 'paid', 10 union all
    select 2, 1, 'paid', 10 union all
    select 2, 2, 'lost', 99 union all
    select 3, 1, null, null
"""
HEADER, LOST, EMPTY = "id line status customer_id", "2 2 lost 99", "3 1 null null"
# Each test's name, with its generic test and arguments, and the rows that it must show.
WHOLE_ROWS = {
    "has_status": ("not_null", {"column_name": "status"}, [EMPTY]),
    "statuses": ("accepted_values", {"column_name": "status", "values": ["paid"]}, [LOST]),
    "has_customer": ("relationships", {"column_name": "customer_id", "to": "ref('customers')", "field": "id"}, [LOST]),
    "rule": ("dbt_utils.expression_is_true", {"expression": "id < (select max(3) from {{ ref('orders') }})"}, [EMPTY]),
    "between": (
        "dbt_expectations.expect_column_values_to_be_between",
        {"column_name": "id", "max_value": "{{ var('most', 1) }}", "row_condition": "status != 'paid'"},
        [LOST],
    ),
    "not_in": (
        "dbt_expectations.expect_column_values_to_not_be_in_set",
        {"column_name": "id", "value_set": "{{ [3, 4] }}"},
        [EMPTY],
    ),
}
OTHERS = {
    "unique_id": ("unique", {"column_name": "id"}),
    "grain": ("dbt_utils.unique_combination_of_columns", {"combination_of_columns": ["id", "line"]}),
    "unique_later": (
        "dbt_expectations.expect_column_values_to_be_unique",
        {"column_name": "id", "row_condition": "id > 1"},
    ),
    "total": ("dbt_expectations.expect_column_sum_to_be_between", {"column_name": "id", "max_value": 5}),
    "reshaped": ("dbt_utils.relationships_where", {"column_name": "customer_id", "to": "ref('customers')"}),
}


def data_test(name, generic, arguments, **config):
    return {generic: {"name": name, "arguments": arguments, "config": config}}


def properties(**tests_by_model):
    return {"models": [{"name": model, "data_tests": tests} for model, tests in tests_by_model.items()]}


@pytest.fixture
def inspected(project):
    look_alike_packages.install(project)
    tests = [data_test(name, *test[:2]) for name, test in (WHOLE_ROWS | OTHERS).items()]
    project.write(
        {
            "models/orders.sql": ORDERS,
            "models/customers.sql": "select 10 as id",
            "models/properties.yml": properties(orders=tests),
            "tests/lost.sql": "{{ config(severity='warn') }} select * from {{ ref('orders') }}"
            " where status in ('lost', ';--'); -- The end.",
        }
    )
    project.dbt("run", "--select", "orders", "customers", vars={"hindsight_record": False})
    return project


def inspect(project, test, *words, ok=True, vars=None, **arguments):
    """The lines that it prints, in lower case, without the quotes and the unique prefix of relations."""
    output = project.operation("inspect_test", {"test": test, **arguments}, *words, ok=ok, vars=vars).output.lower()
    database = "" if "databases" in project.warehouse.lacks else r"\S+\."
    output = re.sub(database + project.prefix, "", re.sub('["`]', "", output))
    return [" ".join(line.split()) for line in output.splitlines() if line.strip() and "query processed" not in line]


def test_whole_rows_for_row_level_tests_and_own_rows_for_others(inspected):
    for name, (_, _, rows) in WHOLE_ROWS.items():
        assert inspect(inspected, name, columns="all")[-2:] == [HEADER, *rows], name

    assert inspect(inspected, "lost", columns="all")[-3:] == ["the test returns 1 row.", HEADER, LOST]
    header, row = inspect(inspected, "total")[-2:]
    assert (header, float(row.removeprefix("false "))) == ("expression measured_value", 9)
    assert inspect(inspected, "reshaped")[-2:] == ["orphan", "99"]
    assert inspected.warehouse.schemas(inspected.marts) == []


@pytest.mark.main_path
def test_duplicates_get_a_true_verdict_from_one_scan(inspected):
    assert [line.split(" possible reasons")[0] for line in inspect(inspected, "unique_id", columns="all")[-8:-5]] == [
        "4 rows share 2 values of id.",
        "for 1 value the rows are identical.",
        "for 1 value the rows differ in line, status, customer_id.",
    ]
    assert sorted(inspect(inspected, "unique_later", columns="all")[-2:]) == ["2 1 paid 10", LOST]

    run = inspected.operation("inspect_test", {"test": "grain", "columns": "all"})
    assert "2 rows share 1 value of id, line.\nThe rows are identical." in run.output
    assert [sql.count("orders") for sql in run.statements if "limit 0" not in sql] == [1]


def test_only_bigquery_reads_few_columns_unless_asked(inspected, warehouse_name):
    run = inspected.operation("inspect_test", {"test": "has_status"})
    if warehouse_name == "bigquery":
        assert "Scans id, status: 2 of the 4 columns of " in run.output
        assert "customer_id" not in run.statements[-1]
        assert run.statements[-1].count("orders") == 1
        assert inspect(inspected, "lost")[-2:] == ["id status", "2 lost"]
    else:
        assert "1 of 5 rows (20.0%) fails not_null(column_name: status)." in run.output
        assert "customer_id" in run.output.lower()

    assert inspect(inspected, "statuses", columns=["LINE"])[-2:] == ["id line status", "2 2 lost"]


@pytest.mark.only("duckdb")
@pytest.mark.main_path
def test_names_limits_and_mistakes(inspected):
    unit_test = {"name": "constant", "given": [], "expect": {"rows": [{"id": 10}]}}
    twin = [data_test("twin", "not_null", {"column_name": "id"})]
    inspected.write(
        {
            "models/unbuilt.sql": "select 1 as id",
            "models/more.yml": properties(customers=twin, unbuilt=twin)
            | {"unit_tests": [{**unit_test, "model": model} for model in ("customers", "unbuilt")]},
        }
    )

    assert "unique_id" in inspect(inspected, "uniqe_id", ok=False)
    assert inspect(inspected, "UNIQUE_id", limit="2")[-1] == "... and 2 more; raise limit to see them."
    assert "did you mean status?" in " ".join(inspect(inspected, "rule", columns="statsu", ok=False))
    assert "has no table of stored failures" in " ".join(inspect(inspected, "rule", stored=True, ok=False))
    assert "--defer needs --state" in " ".join(inspect(inspected, "rule", "--defer", ok=False))

    ids = {
        model: id_ for id_, model in re.findall(r"(\S+) \(on (\w+)\)", " ".join(inspect(inspected, "twin", ok=False)))
    }
    assert inspect(inspected, ids["customers"]) == ["twin reads dev.customers", "no row fails the test now."]
    assert "dev.unbuilt does not exist in the target dev" in " ".join(inspect(inspected, ids["unbuilt"], ok=False))

    output = inspected.operation("inspect_test", {"test": "unit_test.shop.customers.constant"}).output
    inspected.dbt(*shlex.split(output.split(": dbt ")[1]), vars={"hindsight_record": False})
    assert [
        result["unique_id"] for result in inspected.artifact()["results"] if "unit_test" in result["unique_id"]
    ] == ["unit_test.shop.customers.constant"]


@pytest.mark.only("duckdb", "postgres")
def test_a_test_is_rendered_as_dbt_renders_it(project):
    project.configure({"vars": {"shop": {"least": 2}}})
    tests = [
        data_test("custom", "above", {"least": "var('least')"}, where="since_two -- A comment."),
        data_test("overridden", "not_null", {"column_name": "status"}),
    ]
    project.write(
        {
            "macros/own.sql": """
                {% macro ref() %}{{ return(builtins.ref(*varargs, **kwargs)) }}{% endmacro %}
                {% macro lines() %}{{ ref('lines') }}{% endmacro %}
                {% macro get_where_subquery(relation) %}
                    {% set where = config.get('where', 'true') | replace('since_two', 'id >= 2') %}
                    {{ return('(select * from ' ~ relation ~ ' where ' ~ where ~ '\n) as rows_to_test') }}
                {% endmacro %}
                {% macro default__test_not_null(model, column_name) %}
                    select count(*) - count({{ column_name }}) as nulls from {{ model }}
                {% endmacro %}
                {% test above(model, least) %}select id, line from {{ model }} where line < {{ least + 0 }}{% endtest %}
            """,
            "models/orders_v1.sql": "select 0 as id",
            "models/orders_v2.sql": ORDERS,
            "models/step.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('orders') }}",
            "models/lines.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('step') }} where id < 3",
            "models/properties.yml": {
                "models": [
                    {"name": "orders", "versions": [{"v": 1}, {"v": 2}]},
                    {"name": "step", "data_tests": tests},
                ],
            },
            "tests/singular.sql": "{{ config(meta={'id': 2}) }} with picked as (select * from {{ lines() }})"
            " select picked.id, old.id as old_id from picked, {{ ref('orders', v=1) }} as old"
            " where line = {{ (config.get('meta') or {}).get('id') }}",
        }
    )
    project.dbt("run", "--select", "orders", vars={"hindsight_record": False})

    custom = inspect(project, "custom")
    assert custom[0] == "custom reads the ephemeral model step where since_two -- a comment., dev.orders_v2"
    assert custom[2:] == ["id line", "2 1", "3 1"]
    assert inspect(project, "overridden")[2:] == ["nulls", "1"]
    assert inspect(project, "singular")[2:] == ["id old_id", "2 0"]


@pytest.mark.only("duckdb")
def test_a_test_whose_macro_reads_its_config_is_left_to_dbt_show(project):
    above = "{% test above(model) %}select id from {{ model }} where id < {{ config.get('meta').least }}{% endtest %}"
    tests = [{"above": {"name": "high", "config": {"meta": {"least": 99}}}}]
    project.write({"macros/above.sql": above.replace("config.get('meta')", "(config.get('meta') or {'least': 0})")})
    project.write({"models/orders.sql": "select 77 as id", "models/orders.yml": properties(orders=tests)})
    project.build(ok=False)

    [command] = printed(project.operation("inspect_test", {"test": "high"}, ok=False), "hindsight")
    assert "| 77 |" in paste(project, command).output


@pytest.fixture
def joined(project):
    """Repeated customers fan out the orders."""
    unique = {
        model: [data_test(f"unique_{model}", "unique", {"column_name": "id"})] for model in ("customers", "orders")
    }
    project.write(
        {
            "models/customers.sql": "{{ config(materialized='table') }}"
            " select 1 as id, 'Bergen' as city union all select 1, '{{ env_var('CITY', 'Oslo') }}'",
            "models/cities.sql": "select * from {{ ref('customers') }}",
            "models/orders.sql": "{{ config(materialized='table') }}"
            " select 7 as id, city, '{{ target.name }}' as built_in from {{ ref('cities') }}",
            "models/properties.yml": properties(**unique),
            "tests/both.sql": "select orders.built_in, customers.city"
            " from {{ ref('orders') }} as orders, {{ ref('customers') }} as customers"
            " where customers.city != 'Bergen' and orders.city = 'Bergen'",
        }
    )
    return project


def test_duplicates_name_the_failure_upstream(joined, warehouse_name):
    joined.dbt("run", "--select", "package:shop")
    joined.dbt("test", "--select", "unique_customers", "unique_orders", ok=False)
    lines = inspect(joined, "unique_orders", columns="all")

    assert lines[-5].startswith("the rows differ in city. possible reasons: a join matches several rows")
    assert lines[-4].startswith("upstream, customers repeats id: unique_customers failed at 20")

    if warehouse_name == "postgres":
        role = add_role(joined, "reader")
        joined.query(f"grant usage on schema <dev> to {role}; grant select on <dev>.orders to {role}")
        without_history = inspect(joined, "unique_orders", "--target", "reader", vars={"hindsight_environment": "dev"})
        assert without_history == lines[:-4] + lines[-3:]

    joined.query("delete from <dev>.customers where city = 'Oslo'")
    joined.dbt("test", "--select", "unique_customers")
    assert "upstream" not in " ".join(inspect(joined, "unique_orders"))


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    "version", [None, *(pytest.param(name, marks=pytest.mark.thorough) for name in ("dbt-1.9", "dbt-2.0"))]
)
def test_it_reads_what_the_test_read_under_defer_and_target(joined, version):
    if version:
        use(joined, version)
    if version == "dbt-1.9":  # It takes a test's arguments without the key "arguments".
        joined.write({"models/properties.yml": None})
    defer = ["--defer", "--state", "state"]
    joined.dbt("run", "--select", "package:shop", "--target", "prod", "--target-path", "state")

    assert inspect(joined, "both", "--target", "prod")[-1] == "prod oslo"
    joined.dbt("run", "--select", "orders", *defer)
    lines = inspect(joined, "both", *defer)
    assert sorted(lines[0].removeprefix("both reads ").split(", ")) == ["dev.orders", "prod.customers (deferred)"]
    assert lines[-1] == "dev oslo"

    joined.dbt("run", "--select", "customers", env={"CITY": "Bodo"})
    assert inspect(joined, "both", *defer)[-1] == "dev bodo"
    joined.dbt("build", "--select", "orders", *defer, "--favor-state", ok=False)
    assert inspect(joined, "both", *defer, "--favor-state")[-1] == "dev oslo"


def test_stored_failures_are_shown_only_for_what_they_are(project):
    def first_and_last(test, **arguments):
        lines = [line for line in inspect(project, test, columns="all", **arguments) if not line.startswith("scans")]
        return lines[0].split(" reads ")[1], lines[1], lines[-1]

    tests = [
        data_test("kept", "not_null", {"column_name": "status"}, store_failures=True),
        data_test(
            "values_only",
            "accepted_values",
            {"column_name": "id", "values": [1, 2], "quote": False},
            store_failures=True,
        ),
        data_test("flagged", "not_null", {"column_name": "customer_id"}),
    ]
    orders = "{{ config(materialized='table') }}" + ORDERS
    project.write({"models/orders.sql": orders, "models/orders.yml": properties(orders=tests)})
    project.build("--store-failures", ok=False)
    project.query("update <dev>.orders set line = 5, customer_id = 10 where id = 3")

    source, verdict, row = first_and_last("kept")
    assert (source, row) == ("its stored failures in dev_dbt_test__audit.kept", EMPTY)
    assert verdict.startswith("1 row from its last run, at 20")
    assert first_and_last("kept", stored=False)[2] == first_and_last("values_only")[2] == "3 5 null 10"
    assert first_and_last("flagged") == ("dev.orders", "no row fails the test now.", EMPTY)

    project.dbt("run", "--select", "orders")
    assert first_and_last("kept")[0] == "dev.orders"
    assert first_and_last("kept", stored=True)[1].endswith("the test may have run again since.")
