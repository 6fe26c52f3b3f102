"""Lets the real dbt-databricks adapter talk to Apache Spark. Usage: PORT SPARK_PORT TABLE_FORMAT

Databricks speaks Spark's own Thrift protocol, over HTTP and with more fields. This passes each call on, fills in those
fields, and changes two things in SQL: the catalog's name, and "using delta" where Spark has Iceberg instead.
"""

import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from databricks.sql.thrift_api.TCLIService import TCLIService, ttypes
from pyhive import hive
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TTransport import TMemoryBuffer

PORT, SPARK_PORT, TABLE_FORMAT = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
CHANGES = {"`hive_metastore`.": "", " in `hive_metastore`": "", "using delta": f"using {TABLE_FORMAT}"}
# Literals and comments match too, so that nothing inside them does.
CHANGED = r"(?is)'(?:[^'\\]|\\.)*'|--[^\n]*|/\*.*?\*/|`hive_metastore`\.| in `hive_metastore`(?!\.)|using delta"


class Relay:
    """Spark closes a session with the connection that opened it, so connections are kept, and lent to each call."""

    def __init__(self) -> None:
        self.idle: list[Any] = []
        self.lock = threading.Lock()

    def __getattr__(self, call: str) -> Any:
        return lambda request: self.send(call, request)

    def send(self, call: str, request: Any) -> Any:
        with self.lock:
            connection = self.idle.pop() if self.idle else hive.connect("127.0.0.1", SPARK_PORT)
        response = getattr(TCLIService.Client(connection.client._iprot), call)(request)
        self.idle.append(connection)
        return response

    def OpenSession(self, request: Any) -> Any:
        response = self.send(
            "OpenSession", ttypes.TOpenSessionReq(ttypes.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10)
        )
        response.serverProtocolVersion = ttypes.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V4
        response.canUseMultipleCatalogs = True
        return response

    def ExecuteStatement(self, request: Any) -> Any:
        sql = re.sub(CHANGED, lambda match: CHANGES.get(match[0].lower(), match[0]), request.statement)
        return self.send("ExecuteStatement", ttypes.TExecuteStatementReq(request.sessionHandle, sql, runAsync=False))

    def GetResultSetMetadata(self, request: Any) -> Any:
        response = self.send("GetResultSetMetadata", request)
        response.resultFormat = ttypes.TSparkRowSetType.COLUMN_BASED_SET
        return response

    def FetchResults(self, request: Any) -> Any:
        response = self.send("FetchResults", request)
        response.resultSetMetadata = self.GetResultSetMetadata(ttypes.TGetResultSetMetadataReq(request.operationHandle))
        # Spark describes a statement that has no result with one column, and sends none.
        no_values = ttypes.TColumn(stringVal=ttypes.TStringColumn([], b""))
        response.results.columns = response.results.columns or [no_values]
        return response


class Handler(BaseHTTPRequestHandler):
    processor = TCLIService.Processor(Relay())

    def do_POST(self) -> None:
        call, answer = TMemoryBuffer(self.rfile.read(int(self.headers["Content-Length"]))), TMemoryBuffer()
        self.processor.process(TBinaryProtocol(call), TBinaryProtocol(answer))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(answer.getvalue())

    def do_GET(self) -> None:
        """The adapter asks what kind of workspace this is, and can do without an answer."""
        self.send_error(404)


ThreadingHTTPServer(("127.0.0.1", PORT), Handler).serve_forever()
