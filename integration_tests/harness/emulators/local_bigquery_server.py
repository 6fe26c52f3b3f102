"""local-bigquery, mended where it lacks what BigQuery has. Takes local-bigquery's own options."""

import re
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import duckdb

# The extensions come from wheels, and must be in place before the emulator's import looks for them.
for extension in Path(sysconfig.get_path("purelib")).glob("duckdb_extension_*/**/*.duckdb_extension"):
    duckdb.install_extension(str(extension))

from local_bigquery import cli  # noqa: E402
from local_bigquery.catalog import ddl  # noqa: E402
from local_bigquery.errors import BigQueryError  # noqa: E402
from local_bigquery.jobs import query  # noqa: E402
from local_bigquery.sql.rules import information_schema, strings  # noqa: E402
from sqlglot import exp  # noqa: E402

plain_execute, plain_options, plain_type = query.execute, ddl.options, information_schema._type
plain_statement, plain_tables = query._statement, information_schema._tables


def execute(*arguments: Any, **options: Any) -> Any:
    """dbt reads the job's destination after a CREATE TABLE AS."""
    statistics, children, destination = plain_execute(*arguments, **options)
    if getattr(statistics, "statementType", None) == "CREATE_TABLE_AS_SELECT":
        destination = destination or statistics.ddlTargetTable
    return statistics, children, destination


@contextmanager
def without_filter_pushdown(cursor: Any) -> Iterator[None]:
    """For a monitor's query. The translation repeats arguments, so a filter would double at each of its steps."""
    cursor.execute("set disabled_optimizers = 'filter_pushdown'")
    try:
        yield
    finally:
        cursor.execute("reset disabled_optimizers")


def statement(cursor: Any, tree: Any, context: Any, destination: Any, config: Any, *rest: Any) -> Any:
    """It has neither rights nor rate limits. Three targets, which dbt names in its comment, stand in for them."""
    if '"target_name": "guest"' in config.query and isinstance(tree, exp.Create):
        raise BigQueryError("accessDenied", "Access Denied: Permission bigquery.tables.create denied on dataset")
    is_dml = isinstance(tree, exp.Insert | exp.Update | exp.Delete)
    if '"target_name": "crowded"' in config.query and is_dml and not context.system.get("was_refused"):
        context.system["was_refused"] = True  # Once for each job.
        rate_limit = "Exceeded rate limits: too many table dml insert operations for this table"
        lost_race = "Could not serialize access to table due to concurrent update"
        raise BigQueryError("invalidQuery", rate_limit if isinstance(tree, exp.Insert) else lost_race)
    if '"target_name": "stranger"' in config.query and "hindsight_results" in tree.sql():
        raise BigQueryError("accessDenied", "Access Denied: User does not have permission to query table")
    with without_filter_pushdown(cursor) if "usual_error" in config.query else nullcontext():
        return plain_statement(cursor, tree, context, destination, config, *rest)


def catalog_tables(project: str, dataset: str | None) -> Any:
    """INFORMATION_SCHEMA leaves out datasets whose names start with _."""
    return [] if dataset and dataset.startswith("_") else plain_tables(project, dataset)


def read_options(node: Any, known: Any, evaluate: Any) -> Any:
    """An option set to NULL is removed."""
    pairs = node.find_all(exp.Property) if node else []
    cleared = {pair.name.lower() for pair in pairs if isinstance(pair.args.get("value"), exp.Null)} & set(known)
    rest = {name: option for name, option in known.items() if name not in cleared}
    return plain_options(node, rest, evaluate) | {known[name].key: None for name in cleared}


def catalog_type(field: Any) -> str:
    """INFORMATION_SCHEMA shows a type's parameters."""
    parameters = ", ".join(str(value) for value in (field.maxLength, field.precision, field.scale) if value)
    return str(plain_type(field)) + (f"({parameters})" if parameters else "")


query.execute, ddl.options, information_schema._type = execute, read_options, catalog_type
query._statement, information_schema._tables = statement, catalog_tables
# It decodes numeric escapes after backslashes are already unescaped, which corrupts JSON in a literal.
strings.ESCAPE = re.compile("(?!)")

cli.main()
