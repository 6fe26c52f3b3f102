"""Each undocumented thing that the package uses of dbt, by itself. A failure here names what dbt has changed."""

import json
import re

import pytest

from harness import REPOSITORY
from harness.other_versions import edited
from harness.project import Project
from harness.warehouses import DuckDB

# For each macro of dbt_internals.sql: an expression for on-run-end, and what it must give.
EXPECTED = {
    "_is_dbt_1": ("hindsight._is_dbt_1()", True),
    "_attempt": (
        "[hindsight._attempt(hindsight._execute, ['select nothing']),"
        " hindsight._attempt(hindsight._query, ['select 1 a'])]",
        [None, {"result": [{"a": 1}]}],
    ),
    "_error_logged_since": (
        "[log('a mark'), hindsight._attempt(hindsight._execute, ['select nothing']),"
        " hindsight._error_logged_since('a mark', hindsight._traits().logged_error)][2][:12]",
        "Binder Error",
    ),
    "_shared_dict": ("hindsight._shared_dict().get('written by a model')", True),
    "_whole_collection": ("hindsight._whole_collection('nodes')['model.shop.orders'].config.meta", {"owner": "crm"}),
    "_project_end_hooks": ("hindsight._project_end_hooks()", ["select 1", "{{ probe(results) }}"]),
    "_project_macro_code": ("hindsight._project_macro_code('mine')", "{% macro mine() %}1{% endmacro %}"),
    "_macros_called_in": (
        "hindsight._macros_called_in('mine() shop.yours() lower(a)')",
        ["macro.shop.mine", "macro.shop.yours"],
    ),
    "_macro_codes": (
        "hindsight._macro_codes(['macro.shop.yours', 'macro.dbt.type_int'])",
        {
            "macro.shop.yours": "{% macro yours() %}{{ mine() }}{% endmacro %}",
            "macro.shop.mine": "{% macro mine() %}1{% endmacro %}",
        },
    ),
    "_sees_all_macros": (
        "[hindsight._sees_all_macros(), graph.nodes['model.shop.caller'].depends_on.macros]",
        [True, ["macro.shop.yours"]],
    ),
    "_is_partial_run": ("hindsight._is_partial_run()", False),
    "_was_stopped_at_start": (
        "[hindsight._was_stopped_at_start(), 'model.shop.orders' in selected_resources]",
        [False, True],
    ),
    "_project_vars": ("hindsight._project_vars()", {"shop": {"colour": "red"}}),
    "_installed_packages": ("'hindsight' in hindsight._installed_packages()", True),
    "_given_options": (
        "hindsight._given_options().items() | selectattr(1) | list",
        [["log-format", "default"], ["indirect-selection", "eager"]],
    ),
    "_deferred_relation": (
        "hindsight._deferred_relation({'defer_relation': {'database': 'a', 'schema': 'b', 'alias': 'c'}}) | string",
        '"a"."b"."c"',
    ),
    "_inlined_ids": (
        "hindsight._inlined_ids((results | selectattr('node.name', 'equalto', 'reader') | first).node)",
        ["model.shop.inlined"],
    ),
    "_written_config": ("hindsight._written_config(graph.nodes['model.shop.orders']).enabled", "var('orders', True)"),
    "_has_conditional_enabled": (
        "hindsight._has_conditional_enabled("
        "{'by a var': graph.nodes['model.shop.orders'], 'always': graph.nodes['model.shop.behind']})",
        {"by a var": True, "always": False},
    ),
    "_group_owners": ("hindsight._group_owners().finance.name", "Finance"),
    "_ephemerals_named_in": (
        "hindsight._ephemerals_named_in(results | map(attribute='message') | select | join(' '))",
        ["model.shop.step"],
    ),
    "_was_never_compiled": (
        "[hindsight._was_never_compiled(graph.nodes['model.shop.step']),"
        " hindsight._was_never_compiled(graph.nodes['model.shop.orders'])]",
        [True, False],
    ),
    "_is_called_by_adapter": (
        "[hindsight._is_called_by_adapter(), hindsight._shared_dict().get('called by the adapter')]",
        [False, True],
    ),
    "_is_between_staging_and_writing": (
        "[hindsight._is_between_staging_and_writing(), store_raw_result('create_tmp_relation') and none,"
        " hindsight._is_between_staging_and_writing(), hindsight._is_between_staging_and_writing()]",
        [False, "", True, True],
    ),
    "_is_dispatched_by_dbt": (
        "[hindsight._is_dispatched_by_dbt('process_schema_changes'), hindsight._is_dispatched_by_dbt('nothing')]",
        [True, False],
    ),
    "_dbt_own": ("hindsight._dbt_own('diff_column_data_types').macro.package_name", "dbt"),
    "_dispatch_winner": ("hindsight._dispatch_winner('alter_column_type').package", "hindsight"),
    "_dispatch_when_run": ("hindsight._dispatch_when_run('type_boolean')() | trim | lower", "boolean"),
    "_add_to_dbt_cache": (
        "[hindsight._add_to_dbt_cache(made_up), load_cached_relation(made_up).identifier][1]",
        "made_up",
    ),
    "_set_model_result": (
        "(results | selectattr('node.name', 'equalto', 'stg_hindsight__results') | first).message",
        "CREATE VIEW",
    ),
    "_deferred_nodes": ("hindsight._deferred_nodes(['model.shop.orders'])['model.shop.orders'].alias", "orders"),
    "_state_manifest": ("hindsight._state_manifest().metadata.project_name", "shop"),
    "_code_in_state": ("hindsight._code_in_state()['macro.shop.mine']", "{% macro mine() %}1{% endmacro %}"),
    "_read_artifact": (
        "hindsight._read_artifact(adapter.config.project_root ~ '/state', 'manifest.json').metadata.project_name",
        "shop",
    ),
    "_scoped_vars": ("[hindsight._scoped_vars('shop'), hindsight._scoped_vars('hindsight')]", [{"colour": "red"}, {}]),
    "_render_with_context": (
        "hindsight._render_with_context('shop', '{{ should_store_failures() }}', {'config': {'store_failures': 7}})",
        "7",
    ),
}
PROBE = """
{% macro mine() %}1{% endmacro %}
{% macro yours() %}{{ mine() }}{% endmacro %}

{% macro duckdb__get_columns_in_relation(relation) %}
    {% do hindsight._shared_dict().update({'called by the adapter': hindsight._is_called_by_adapter()}) %}
    {{ return([]) }}
{% endmacro %}

{% macro probe(results) %}{% if execute %}
    {% set made_up = api.Relation.create(target.database, target.schema, 'made_up', type='table') %}
    {% do adapter.get_missing_columns(made_up, made_up) %}
    {% do print('answer: ' ~ tojson(EXPRESSION)) %}
{% endif %}{% endmacro %}
"""
ORDERS = """{{ config(meta={'owner': 'crm'}, enabled=var('orders', true)) }}
    {% if execute %}{% do hindsight._shared_dict().update({'written by a model': true}) %}{% endif %}
    select 1 as id"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("internals")
    project = Project(folder / "shop", DuckDB(folder / "warehouse.duckdb"))
    # The probe is a hook, and a build does not load the operations' internals.
    project.install(edited(folder / "package", {"dbt_project.yml": ("'none' if", "'operations' if")}))
    project.guard_types()
    project.configure({"on-run-end": ["select 1", "{{ probe(results) }}"], "vars": {"shop": {"colour": "red"}}})
    project.configure({"models": {"shop": {"+enabled": True}}})
    project.write(
        {
            "models/orders.sql": ORDERS,
            "models/step.sql": "{{ config(materialized='ephemeral') }} {{ 1 / 0 if execute }}",
            "models/inlined.sql": "{{ config(materialized='ephemeral') }} select 1 as id",
            "models/caller.sql": "select {{ yours() }} as id",
            "models/reader.sql": "select * from {{ ref('inlined') }}",
            "models/behind.sql": "select * from {{ ref('step') }}",
            "models/groups.yml": {"groups": [{"name": "finance", "owner": {"name": "Finance"}}]},
        }
    )
    return project


def test_every_internal_is_checked():
    code = "".join(path.read_text() for path in REPOSITORY.glob("macros/**/dbt_internals.sql"))

    assert set(re.findall(r"macro (\w+)\(", code)) == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_dbt_still_offers(project, name):
    expression, expected = EXPECTED[name]
    project.write({"macros/probe.sql": PROBE.replace("EXPRESSION", expression)})
    project.query("drop schema if exists <marts> cascade")
    defer = ["--defer", "--state", "state"] if re.search("deferred_nodes|_state|artifact", name) else []
    if defer:
        project.dbt("parse", "--target", "prod", "--target-path", "state")
    output = project.dbt("run", "--select", "package:shop", "stg_hindsight__results", *defer, ok=None).output

    answers = [json.loads(answer) for answer in re.findall(r"answer: (.*)", output)]
    assert answers == [expected], f"dbt has changed what {name} in dbt_internals.sql relies on:\n{output}"
