"""Starts Apache Spark's Thrift server on a free loopback port, with its tables in a temporary folder."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from harness import servers
from harness.trino_server import QUICK_START

# Delta Lake publishes its jars only to Maven. To test on it instead of Iceberg, name a folder that has them.
DELTA_JARS = os.environ.get("HINDSIGHT_DELTA_JARS")
TABLE_FORMAT = "delta" if DELTA_JARS else "iceberg"
LACKS = (
    {} if DELTA_JARS else {"second snapshots": "the adapter does not know an Iceberg table in the session's catalog"}
)
FORMAT_SETTINGS: dict[str, dict[str, object]] = {
    "delta": {
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.databricks.delta.snapshotPartitions": 1,
    },
    "iceberg": {
        # Without Iceberg's SQL extensions. With them, a view in this catalog cannot be replaced.
        "spark.sql.catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog",
        "spark.sql.catalog.spark_catalog.type": "hive",
        "spark.sql.catalog.spark_catalog.cache-enabled": "false",
        # A catalog of Iceberg's own, which has no views.
        "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type": "hive",
    },
}
OPENED_PACKAGES = ["java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar"]
# Scala. The first line makes the tables for the metastore's locks, without which Iceberg's writers lose rows.
START = """
org.apache.hadoop.hive.metastore.txn.TxnDbUtil.prepDb(new org.apache.hadoop.hive.conf.HiveConf())
org.apache.spark.sql.hive.thriftserver.HiveThriftServer2.main(Array())
"""


@contextmanager
def spark() -> Iterator[int]:
    if not find_spec("pyspark") or not shutil.which("java"):
        raise servers.MissingEngineError("Spark or Java 17 is not installed: make test-spark")

    with tempfile.TemporaryDirectory(prefix="hindsight-spark-") as name:
        folder, port = Path(name), servers.free_port()
        _write_hive_settings(folder, port)
        command = [
            "java",
            "-Xmx4G",
            *QUICK_START,
            *[f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES],
            *[f"-D{name}={value}" for name, value in _spark_settings(folder).items()],
            f"--class-path={folder}:{_folder_of('pyspark')}/jars/*:{_format_jars()}",
            *["scala.tools.nsc.MainGenericRunner", "-usejavacp", "-nocompdaemon", "-e", START],
        ]
        with servers.serve(command, port):
            yield port


@contextmanager
def databricks_front(spark_port: int) -> Iterator[int]:
    port = servers.free_port()
    with servers.serve(
        [sys.executable, servers.EMULATORS / "databricks_front.py", port, spark_port, TABLE_FORMAT], port
    ):
        yield port


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent


def _format_jars() -> str:
    if DELTA_JARS:
        return f"{DELTA_JARS}/*"
    return str(next(_folder_of("snowpark_connect_deps_iceberg").glob("jars/iceberg-spark-runtime-3.5_2.12-*.jar")))


def _spark_settings(folder: Path) -> Mapping[str, object]:
    return {
        **FORMAT_SETTINGS[TABLE_FORMAT],
        "spark.master": "local[2]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.local.dir": folder,
        "spark.sql.warehouse.dir": folder / "tables",
        "spark.sql.sources.default": TABLE_FORMAT,
        "spark.sql.legacy.createHiveTableByDefault": "false",
        # A zone far from UTC, so that a time in the session's zone shows.
        "user.timezone": "Pacific/Auckland",
        # As on a Databricks SQL warehouse, a bad cast or a division by zero is an error.
        "spark.sql.ansi.enabled": "true",
        # 100 is the default. The rest is a margin for other versions.
        "spark.sql.analyzer.maxIterations": 90,
        # For tables this small, planning and compiling cost more than they save.
        "spark.sql.shuffle.partitions": 1,
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "java.io.tmpdir": folder,
        "derby.stream.error.file": folder / "derby.log",
    }


def _write_hive_settings(folder: Path, port: int) -> None:
    settings = {
        "hive.server2.thrift.bind.host": "127.0.0.1",
        "hive.server2.thrift.port": port,
        "hive.server2.enable.doAs": "false",
        "hive.server2.logging.operation.enabled": "false",
        "hive.exec.scratchdir": folder / "scratch",
        "javax.jdo.option.ConnectionURL": "jdbc:derby:memory:metastore;create=true",
        "datanucleus.schema.autoCreateAll": "true",
        "hive.metastore.schema.verification": "false",
        "hive.metastore.disallow.incompatible.col.type.changes": "false",
    }
    properties = [f"<property><name>{name}</name><value>{value}</value></property>" for name, value in settings.items()]
    (folder / "hive-site.xml").write_text(f"<configuration>{''.join(properties)}</configuration>")
    (folder / "log4j2.properties").write_text("rootLogger.level = off\n")
