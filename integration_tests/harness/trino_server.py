"""Starts Trino on a free loopback port, with its catalogs in a temporary folder."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

from harness import VENVS, servers

INSTALLED = VENVS / "trino/opt/trino-server"
# Trino's full compiler takes minutes of two cores to pay for itself, which only a benchmark gives it.
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=400M", "-XX:+UseParallelGC"]
# The user "guest" may create nothing, "reader" may only read, "blind" may only insert, and all others may do anything.
RIGHTS = {
    "schemas": [{"user": "guest|reader|blind", "owner": False}, {"owner": True}],
    "tables": [
        {"catalog": "system", "privileges": ["SELECT"]},
        {"user": "guest", "privileges": ["SELECT", "INSERT"]},
        {"user": "reader", "privileges": ["SELECT"]},
        {"user": "blind", "privileges": ["INSERT"]},
        {"privileges": ["SELECT", "INSERT", "UPDATE", "DELETE", "OWNERSHIP", "GRANT_SELECT"]},
    ],
}
JDBC_CATALOG_TABLES = """
    create table iceberg_tables (
        catalog_name text, table_namespace text, table_name text,
        metadata_location text, previous_metadata_location text,
        primary key (catalog_name, table_namespace, table_name)
    );
    create table iceberg_namespace_properties (
        catalog_name text, namespace text, property_key text, property_value text,
        primary key (catalog_name, namespace, property_key)
    )
"""


@contextmanager
def trino(*, realistic: bool = False) -> Iterator[int]:
    """Has the catalogs `lake` (Iceberg), `viewless` (Iceberg without views), and four that are not Iceberg."""
    if not INSTALLED.exists() or not shutil.which("java"):
        raise servers.MissingEngineError("Trino or Java 17 is not installed: make test-on WAREHOUSE=trino")

    with tempfile.TemporaryDirectory(prefix="hindsight-trino-") as name, servers.postgres() as postgres_port:
        folder, port = Path(name), servers.free_port()
        _write_catalogs(folder, postgres_port)
        _write_settings(folder, port)
        command = [
            "java",
            "-Xmx6G",
            *([] if realistic else QUICK_START),
            "-Djdk.attach.allowAttachSelf=true",
            f"-Dconfig={folder}/config.properties",
            f"--class-path={INSTALLED}/lib/*",
            "io.trino.server.TrinoServer",
        ]
        with servers.serve(command, port, _has_started):
            yield port


def _write_properties(path: Path, properties: Mapping[str, object]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))


def _write_settings(folder: Path, port: int) -> None:
    # Only the plugins in use, since each takes time to load.
    (folder / "plugins").mkdir()
    for plugin in ["iceberg", "memory", "hive", "delta-lake", "postgresql"]:
        (folder / "plugins" / plugin).symlink_to(INSTALLED / "plugin" / plugin)

    (folder / "rights.json").write_text(json.dumps(RIGHTS))
    access = {"access-control.name": "file", "security.config-file": folder / "rights.json"}
    _write_properties(folder / "access.properties", access)
    settings = {
        "node.environment": "test",
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
        "http-server.http.port": port,
        "http-server.log.enabled": "false",
        "discovery.uri": f"http://127.0.0.1:{port}",
        "plugin.dir": folder / "plugins",
        "catalog.config-dir": folder / "catalogs",
        "access-control.config-files": folder / "access.properties",
    }
    _write_properties(folder / "config.properties", settings)


def _write_catalogs(folder: Path, postgres_port: int) -> None:
    import psycopg2

    with closing(psycopg2.connect(host="127.0.0.1", port=postgres_port, user="postgres")) as connection, connection:
        connection.cursor().execute(JDBC_CATALOG_TABLES)

    jdbc_url = f"jdbc:postgresql://127.0.0.1:{postgres_port}/postgres"
    catalogs = {
        "lake": {
            "connector.name": "iceberg",
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir": (folder / "lake").as_uri(),
        },
        "viewless": {
            "connector.name": "iceberg",
            "iceberg.catalog.type": "jdbc",
            "iceberg.jdbc-catalog.catalog-name": "viewless",
            "iceberg.jdbc-catalog.driver-class": "org.postgresql.Driver",
            "iceberg.jdbc-catalog.connection-url": jdbc_url,
            "iceberg.jdbc-catalog.connection-user": "postgres",
            "iceberg.jdbc-catalog.default-warehouse-dir": (folder / "viewless").as_uri(),
        },
        "memory": {"connector.name": "memory"},
        "hive": {
            "connector.name": "hive",
            "hive.metastore": "file",
            "hive.metastore.catalog.dir": (folder / "hive").as_uri(),
            "hive.security": "allow-all",
        },
        "delta": {
            "connector.name": "delta_lake",
            "hive.metastore": "file",
            "hive.metastore.catalog.dir": (folder / "delta").as_uri(),
        },
        "postgres": {"connector.name": "postgresql", "connection-url": jdbc_url, "connection-user": "postgres"},
    }
    for name, properties in catalogs.items():
        _write_properties(folder / f"catalogs/{name}.properties", properties)


def _has_started(port: int) -> bool:
    """The port opens before the catalogs are loaded."""
    try:
        with urlopen(f"http://127.0.0.1:{port}/v1/info") as answer:
            return not json.load(answer)["starting"]
    except OSError:
        return False
