"""For each warehouse: dbt's connection settings, and a connection of our own to check what dbt did."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar
from unittest import mock

from harness import servers, spark_server, trino_server

Row = dict[str, Any]


class Warehouse(ABC):
    name: str
    is_emulator = False
    own_types: ClassVar[dict[str, str]] = {}
    """What it calls those of Postgres's types that it spells differently."""
    project_files: ClassVar[dict[str, str]] = {}
    """What every project on it needs."""
    merge_config: ClassVar[Row] = {}
    lacks: Mapping[str, str] = {}
    """What dbt itself cannot do on it, with the reason."""

    def __init__(self, output: Row) -> None:
        self.output = {"type": self.name, "threads": 1, **output}

    @abstractmethod
    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]: ...

    def fetch(self, sql: str) -> tuple[list[str], list[tuple[Any, ...]]]:
        """Lower-case names, and rows. BigQuery's times lose their zone, which is always UTC."""
        names, rows = self._fetch(sql)
        return [name.lower() for name in names], [
            tuple(value.replace(tzinfo=None) if isinstance(value, datetime) else value for value in row) for row in rows
        ]

    def query(self, sql: str) -> list[Row]:
        names, rows = self.fetch(sql)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def type(self, postgres_type: str) -> str:
        return self.own_types.get(postgres_type, postgres_type)

    def _text_literal(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def _literal(self, value: Any) -> str:
        if value is None:
            return "null"
        return str(value) if isinstance(value, int | float) else self._text_literal(str(value))

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        """A time can be given as text."""
        for start in range(0, len(rows), 1000):
            self.query(f"insert into {table} ({', '.join(columns)}) {self._rows(table, columns, rows[start:][:1000])}")

    def _rows(self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
        return "values " + ", ".join(f"({', '.join(map(self._literal, row))})" for row in rows)

    def schemas(self, prefix: str) -> list[str]:
        rows = self.query("select schema_name from information_schema.schemata")
        return sorted({row["schema_name"] for row in rows if row["schema_name"].lower().startswith(prefix)})

    def tables(self, schema: str) -> dict[str, str]:
        """Each relation's lower-case name, with "table" or "view"."""
        return _kinds(
            self.query(
                f"select table_name, table_type from information_schema.tables where lower(table_schema) = '{schema}'"
            )
        )

    def drop_schemas(self, prefix: str) -> None:
        for schema in self.schemas(prefix):
            self.query(f'drop schema "{schema}" cascade')


def _kinds(rows: list[Row]) -> dict[str, str]:
    return {row["table_name"].lower(): "view" if row["table_type"] == "VIEW" else "table" for row in rows}


def _backslash_literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'"


def _read(cursor: Any, sql: str) -> tuple[list[str], list[Any]]:
    cursor.execute(sql)
    return ([column[0] for column in cursor.description], cursor.fetchall()) if cursor.description else ([], [])


class DuckDB(Warehouse):
    name = "duckdb"

    def __init__(self, path: Path) -> None:
        super().__init__({"path": str(path)})

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        import duckdb

        with duckdb.connect(self.output["path"]) as connection:
            return _read(connection, sql)


class Postgres(Warehouse):
    name = "postgres"

    def __init__(self, port: int) -> None:
        self.login = {"host": "127.0.0.1", "port": port, "user": "postgres", "password": "", "dbname": "postgres"}
        super().__init__(self.login)

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        import psycopg2

        with closing(psycopg2.connect(**self.login)) as connection:
            connection.autocommit = True
            return _read(connection.cursor(), sql)


class Snowflake(Warehouse):
    name = "snowflake"
    own_types: ClassVar = {"timestamp": "timestamp_ntz", "timestamptz": "timestamp_tz"}

    def __init__(self, login: Row) -> None:
        self.login = login
        self.is_emulator = login.get("host") == "127.0.0.1"
        super().__init__({**login, "connect_retries": 0})

    @cached_property
    def _connection(self) -> Any:
        import snowflake.connector

        login = dict(self.login)
        if key := login.pop("private_key_path", None):
            login["private_key_file"] = key
        return snowflake.connector.connect(**login, schema="information_schema")

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        return _read(self._connection.cursor(), sql)

    def _text_literal(self, text: str) -> str:
        return _backslash_literal(text)


class BigQuery(Warehouse):
    name = "bigquery"
    own_types: ClassVar = {
        "text": "string",
        "real": "float64",
        "double precision": "float64",
        "timestamptz": "timestamp",
    }

    def __init__(self, output: Row) -> None:
        self.is_emulator = "api_endpoint" in output
        super().__init__(output)

    @cached_property
    def client(self) -> Any:
        from google.auth.credentials import AnonymousCredentials
        from google.cloud import bigquery

        if not self.is_emulator:
            return bigquery.Client.from_service_account_info(self.output["keyfile_json"])
        options = {"api_endpoint": self.output["api_endpoint"]}
        return bigquery.Client(self.output["project"], AnonymousCredentials(), client_options=options)

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        result = self.client.query(sql, job_retry=None).result()
        return [field.name for field in result.schema], [tuple(row) for row in result]

    def _text_literal(self, text: str) -> str:
        return _backslash_literal(text)

    def schemas(self, prefix: str) -> list[str]:
        return sorted(found.dataset_id for found in self.client.list_datasets() if found.dataset_id.startswith(prefix))

    def tables(self, schema: str) -> dict[str, str]:
        found = self.client.list_tables(schema) if schema in self.schemas(schema) else []
        return _kinds([{"table_name": table.table_id, "table_type": table.table_type} for table in found])

    def drop_schemas(self, prefix: str) -> None:
        for schema in self.schemas(prefix):
            self.client.delete_dataset(schema, delete_contents=True)


class Trino(Warehouse):
    name = "trino"
    own_types: ClassVar = {"text": "varchar", "timestamp": "timestamp(6)", "timestamptz": "timestamp(6) with time zone"}
    # dbt-trino's advice for snapshots on Iceberg, which refuses milliseconds.
    project_files: ClassVar = {
        "macros/iceberg.sql": "{% macro trino__current_timestamp() %}current_timestamp(6){% endmacro %}"
    }

    def __init__(self, port: int) -> None:
        # A zone far from UTC, so that a time in the session's zone shows.
        self.login = {"host": "127.0.0.1", "port": port, "user": "dbt", "timezone": "Pacific/Auckland"}
        super().__init__({**self.login, "method": "none", "cert": True, "database": "lake"})

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        import trino

        with trino.dbapi.connect(**self.login, catalog="lake") as connection:
            cursor = connection.cursor()
            rows = cursor.execute(sql).fetchall()
            return [column[0] for column in cursor.description or []], rows

    def _rows(self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
        """Trino turns no text into a time by itself, and takes many seconds to plan a long list of values."""
        types = {row["column"]: row["type"] for row in self.query(f"describe {table}")}
        casts = ", ".join(f"cast(item[{place}] as {types[name]})" for place, name in enumerate(columns, start=1))
        arrays = f"cast(json_parse({self._literal(json.dumps(rows, default=str))}) as array(array(varchar)))"
        return f"select {casts} from unnest({arrays}) as items (item)"

    def tables(self, schema: str) -> dict[str, str]:
        """Trino reads every schema unless the filter is on the bare column."""
        columns = "select table_name, table_type from information_schema.tables"
        return _kinds(self.query(f"{columns} where table_schema = '{schema}'"))


class Spark(Warehouse):
    name = "spark"
    own_types: ClassVar = {
        "text": "string",
        "double precision": "double",
        "timestamp": "timestamp_ntz",
        "timestamptz": "timestamp",
    }

    # dbt-spark merges and snapshots only into a format that is named.
    merge_config: ClassVar = {"+file_format": spark_server.TABLE_FORMAT}

    def __init__(self, port: int) -> None:
        self.port = port
        self.lacks = {
            **spark_server.LACKS,
            "unit tests": "PyHive fails on Spark's answer to a statement without rows",
            "databases": "dbt-spark has only schemas",
        }
        super().__init__({"method": "thrift", "host": "127.0.0.1", "port": port, "poll_interval": 0})

    @cached_property
    def _connection(self) -> Any:
        from pyhive import hive

        return hive.connect("127.0.0.1", self.port)

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        with closing(self._connection.cursor()) as cursor:
            cursor.execute(sql)
            # A statement that has no result is described with this one column.
            if [column[0] for column in cursor.description or []] in ([], ["Result"]):
                return [], []
            readers = [date.fromisoformat if column[1] == "DATE_TYPE" else None for column in cursor.description]
            return [column[0] for column in cursor.description], [
                [read(value) if read and value else value for read, value in zip(readers, row, strict=True)]
                for row in cursor.fetchall()
            ]

    def _text_literal(self, text: str) -> str:
        return _backslash_literal(text).replace("${", "$\\{")

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        """Spark turns no text into a time by itself, and Iceberg wants a value for every column."""
        values = [
            f"cast({f'item[{list(columns).index(name)}]' if name in columns else 'null'} as {kind})"
            for name, kind, _ in self.fetch(f"describe {table}")[1]
        ]
        arrays = f"from_json({self._literal(json.dumps(rows, default=str))}, 'array<array<string>>')"
        self.query(f"insert into {table} select {', '.join(values)} from explode({arrays}) as items (item)")

    def schemas(self, prefix: str) -> list[str]:
        return sorted(name for (name,) in self.fetch("show schemas")[1] if name.startswith(prefix))

    def tables(self, schema: str) -> dict[str, str]:
        if schema not in self.schemas(schema):
            return {}
        views = [row["viewname"] for row in self.query(f"show views in {schema}")]
        tables = {row["tablename"]: "table" for row in self.query(f"show tables in {schema}")}
        return tables | dict.fromkeys(views, "view")

    def drop_schemas(self, prefix: str) -> None:
        for schema in self.schemas(prefix):
            self.query(f"drop schema `{schema}` cascade")


class Databricks(Spark):
    """Our own queries go past the front, straight to Spark."""

    name = "databricks"
    merge_config: ClassVar = {}

    def __init__(self, login: Row, spark_port: int | None = None) -> None:
        self.login, self.is_emulator = login, spark_port is not None
        self.port, self.lacks = (spark_port, spark_server.LACKS) if spark_port else (0, {})
        Warehouse.__init__(self, {**login, "connect_retries": 0})

    @cached_property
    def _connection(self) -> Any:
        from databricks import sql

        if self.is_emulator:
            return super()._connection
        address = {"server_hostname": self.login["host"], "http_path": self.login["http_path"]}
        return sql.connect(**address, access_token=self.login["token"], catalog=self.login["catalog"])

    def _fetch(self, sql: str) -> tuple[list[str], list[Any]]:
        return super()._fetch(sql.replace("`hive_metastore`.", "") if self.is_emulator else sql)


@contextmanager
def open_postgres() -> Iterator[Warehouse]:
    with servers.postgres() as port:
        yield Postgres(port)


@contextmanager
def open_snowflake() -> Iterator[Warehouse]:
    """The real warehouse if HINDSIGHT_SNOWFLAKE_ACCOUNT is set, else the emulator."""
    if os.environ.get("HINDSIGHT_SNOWFLAKE_ACCOUNT"):
        keys = ["account", "user", "private_key_path", "role", "database", "warehouse"]
        yield Snowflake({key: os.environ[f"HINDSIGHT_SNOWFLAKE_{key.upper()}"] for key in keys})
        return
    with servers.snowflake_emulator() as port:
        names = {"account": "emulator", "user": "test", "password": "test", "database": "db", "warehouse": "wh"}
        address = {"host": "127.0.0.1", "port": port, "protocol": "http"}
        yield Snowflake({**names, **address, "insecure_mode": True, "platform_detection_timeout_seconds": 0.0})


@contextmanager
def open_bigquery() -> Iterator[Warehouse]:
    """The real warehouse if HINDSIGHT_BIGQUERY_KEY holds a service account's JSON key, else the emulator."""
    if os.environ.get("HINDSIGHT_BIGQUERY_KEY"):
        key = json.loads(os.environ["HINDSIGHT_BIGQUERY_KEY"])
        yield BigQuery({"method": "service-account-json", "keyfile_json": key, "project": key["project_id"]})
        return
    with servers.bigquery_emulator() as port:
        login = {"method": "oauth-secrets", "token": "unused", "project": "local"}
        patience = {"job_retries": 0, "job_retry_deadline_seconds": 10, "job_execution_timeout_seconds": 120}
        yield BigQuery({**login, **patience, "api_endpoint": f"http://127.0.0.1:{port}"})


@contextmanager
def open_trino() -> Iterator[Warehouse]:
    """The server on the loopback port HINDSIGHT_TRINO_PORT, or else a new one."""
    if os.environ.get("HINDSIGHT_TRINO_PORT"):
        yield Trino(int(os.environ["HINDSIGHT_TRINO_PORT"]))
        return
    with trino_server.trino() as port:
        yield Trino(port)


@contextmanager
def _spark_port() -> Iterator[int]:
    """That of HINDSIGHT_SPARK_PORT, a server on the loopback address, or else of a new one, which both adapters use."""
    if os.environ.get("HINDSIGHT_SPARK_PORT"):
        yield int(os.environ["HINDSIGHT_SPARK_PORT"])
        return
    with spark_server.spark() as port, mock.patch.dict(os.environ, HINDSIGHT_SPARK_PORT=str(port)):
        yield port


@contextmanager
def open_spark() -> Iterator[Warehouse]:
    with _spark_port() as port:
        yield Spark(port)


@contextmanager
def open_databricks() -> Iterator[Warehouse]:
    """The real warehouse if HINDSIGHT_DATABRICKS_HOST is set, else Apache Spark behind a front."""
    if os.environ.get("HINDSIGHT_DATABRICKS_HOST"):
        keys = ["host", "http_path", "token", "catalog"]
        yield Databricks({key: os.environ[f"HINDSIGHT_DATABRICKS_{key.upper()}"] for key in keys})
        return
    with _spark_port() as spark_port, spark_server.databricks_front(spark_port) as port:
        host = f"http://127.0.0.1:{port}"
        parameters = {"_connection_uri": f"{host}/sql", "enable_telemetry": False, "use_cloud_fetch": False}
        login = {"host": host, "http_path": "/sql/1.0/warehouses/1", "token": "unused", "catalog": "hive_metastore"}
        yield Databricks({**login, "connection_parameters": parameters}, spark_port)
