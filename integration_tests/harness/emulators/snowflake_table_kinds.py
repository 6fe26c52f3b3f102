"""The kinds of table that fakesnow lacks, with Snowflake's rules for cloning, replacing and dropping them.

Each is a plain table whose DuckDB comment holds the words of its kind. `create unmanaged iceberg table` is not
Snowflake's SQL: it stands for an Iceberg table in another catalog.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from snowflake.connector.errors import ProgrammingError

WORDS = ("transient", "iceberg", "dynamic", "hybrid")
_NAME = r"""(?:"[^"]*"|[\w.])+"""
_KIND = rf"(?P<kind>(?:(?:{'|'.join(WORDS)}|unmanaged) )*)"
_START = r"\s*(?:/\*.*?\*/\s*)?"
_CREATE = re.compile(rf"{_START}create (?:or replace )?{_KIND}table (?P<name>{_NAME})(?: clone (?P<source>{_NAME}))?")
_DROP = re.compile(rf"{_START}drop {_KIND}table (?P<name>{_NAME})")
_SHOW = re.compile(rf'{_START}show iceberg tables in schema "[^"]*"\."(?P<schema>[^"]*)"')


@contextmanager
def emulated(duck: Any, sql: str) -> Iterator[str]:
    """Yields what fakesnow should run in place of `sql`."""
    if show := _SHOW.match(sql):
        yield f"""
            select table_name as "name", iff(comment like '%unmanaged%', 'UNMANAGED', 'MANAGED') as "iceberg_table_type"
            from duckdb_tables where schema_name = '{show["schema"]}' and comment like '%iceberg%'"""
    elif (create := _CREATE.match(sql)) and (create["source"] or create["kind"] not in ("", "transient ")):
        kind = set(create["kind"].split())
        if create["source"]:
            _check_clone(_kind_of(duck, create["source"]) or set(), kind)
        existing = _kind_of(duck, create["name"])
        if existing is not None and existing - {"transient"} != kind - {"transient"}:
            raise _refusal(f"{create['name']} already exists as another kind of table.")
        yield _without_kind(create)
        duck.execute(f"comment on table {create['name']} is '{create['kind']}'")
    elif drop := _DROP.match(sql):
        if ("dynamic" in drop["kind"]) != ("dynamic" in (_kind_of(duck, drop["name"]) or set())):
            raise _refusal(f"{drop['name']} is not of the specified type.")
        yield _without_kind(drop)
    else:
        yield sql


def _check_clone(source: set[str], clone: set[str]) -> None:
    if source & {"hybrid", "unmanaged"}:
        raise _refusal("This table cannot be cloned.")
    if ("iceberg" in source) != ("iceberg" in clone):
        raise _refusal("An Iceberg table, and no other, is cloned with CREATE ICEBERG TABLE.")
    must_match = "iceberg" in source or "transient" in source
    if must_match and ("transient" in source) != ("transient" in clone):
        raise _refusal("The source and the clone must both be transient, or both permanent.")


def _kind_of(duck: Any, name: str) -> set[str] | None:
    """None if there is no such table."""
    schema_and_table = ".".join(name.replace('"', "").upper().split(".")[-2:])
    sql = "select comment from duckdb_tables where upper(schema_name || '.' || table_name) = ?"
    row = duck.execute(sql, [schema_and_table]).fetchone()
    return set((row[0] or "").split()) if row else None


def _without_kind(statement: re.Match[str]) -> str:
    return statement.string[: statement.start("kind")] + statement.string[statement.end("kind") :]


def _refusal(message: str) -> ProgrammingError:
    return ProgrammingError(msg=message, errno=1003, sqlstate="42000")
