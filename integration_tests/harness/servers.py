"""Starts Postgres and the two emulators on free loopback ports, and stops them again."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness import VENVS

EMULATORS = Path(__file__).parent / "emulators"


class MissingEngineError(Exception):
    """An engine is not installed. The message says how to install it."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serve(command: Sequence[object], port: int, is_ready: Callable[[int], bool] = is_listening) -> Iterator[int]:
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([str(word) for word in command], stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 240
            while process.poll() is None and time.monotonic() < deadline:
                if is_ready(port):
                    break
                time.sleep(0.1)
            else:
                log.seek(0)
                raise RuntimeError(f"{command} did not start:\n{log.read().decode()}")
            yield port
        finally:
            process.kill()
            process.wait()


@contextmanager
def postgres(*, realistic: bool = False) -> Iterator[int]:
    """A new cluster in a zone far from UTC, so that a time in the session's zone shows.

    A realistic one syncs to disk and sorts text by a language's rules, as production servers do.
    """
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = str(installed[-1]) if installed else shutil.which("initdb")
    if not initdb:
        raise MissingEngineError("Postgres is not installed: apt-get install postgresql")

    user = "postgres" if os.geteuid() == 0 else None  # Postgres refuses to run as root.
    port = free_port()
    options = f"-h 127.0.0.1 -p {port} -k '' -c timezone=Pacific/Auckland" + ("" if realistic else " -F")
    with tempfile.TemporaryDirectory(prefix="hindsight-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def control(program: str, *arguments: str) -> None:
            command = [str(Path(initdb).with_name(program)), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        collation = ["--locale-provider=icu", "--icu-locale=en-US"] if realistic else []
        control("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", *collation)
        control("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield port
        finally:
            control("pg_ctl", "-w", "-m", "immediate", "stop")


@contextmanager
def snowflake_emulator() -> Iterator[int]:
    port = free_port()
    with serve([sys.executable, EMULATORS / "fakesnow_server.py", port], port):
        yield port


@contextmanager
def bigquery_emulator() -> Iterator[int]:
    python = VENVS / "bigquery/bin/python"
    if not python.exists():
        raise MissingEngineError("The BigQuery emulator is not installed: make test-all")
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="hindsight-bigquery-") as folder:
        options = ["--host", "127.0.0.1", "--port", port, "--grpc-port", free_port(), "--data-dir", folder]
        with serve([python, EMULATORS / "local_bigquery_server.py", *options], port):
            yield port
