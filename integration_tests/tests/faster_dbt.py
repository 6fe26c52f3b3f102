"""Spares dbt work that it would repeat in each of the suite's runs. None of this changes what a run does."""

import gc
import json
import os
from types import SimpleNamespace

import jinja2
from dbt.contracts.graph.nodes import Macro
from dbt.flags import get_flags
from dbt.parser import manifest as parser
from dbt.task import runnable
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import system
from dbt_common.exceptions import base as exceptions
from dbt_common.tests import enable_test_caching

_plain_compile = jinja2.Environment.compile
_plain_calls = parser.statically_extract_macro_calls
_plain_docs_context = parser.generate_runtime_docs_context
_plain_write = parser.write_manifest
_compiled, _calls = {}, {}


def _compile_once(environment, source, *arguments, **options):
    if not isinstance(source, str) or arguments or options or not type(environment).__module__.startswith("dbt"):
        return _plain_compile(environment, source, *arguments, **options)
    key = (type(environment), source)
    if key not in _compiled:
        _compiled[key] = _plain_compile(environment, source)
    return _compiled[key]


def _dump_at_once(data, file, **options):
    """json.dump cannot use the encoder that is written in C."""
    file.write(json.dumps(data, **options))


def _calls_once(code, *arguments, **options):
    """Only what a dispatch calls depends on the project."""
    if "dispatch" in code or code not in _calls:
        _calls[code] = _plain_calls(code, *arguments, **options)
    return _calls[code]


def _docs_context_if_needed(config, target, *arguments):
    has_no_docs = isinstance(target, Macro) and not target.patch_path
    return {} if has_no_docs else _plain_docs_context(config, target, *arguments)


def _write_unless_written_later(*arguments):
    if get_flags().WHICH not in ("build", "run", "test"):
        _plain_write(*arguments)


def _secrets():
    """dbt decodes every variable for each exception, and raises one in most dispatches."""
    values = [os.environ[name] for name in os.environ if name.startswith("DBT_ENV_SECRET")]
    return [value for value in values if value.strip()]


def speed_up():
    enable_test_caching()  # dbt's own switch: parse each macro's text once per process.
    jinja2.Environment.compile = _compile_once
    system.json = SimpleNamespace(**{**vars(json), "dump": _dump_at_once})
    parser.statically_extract_macro_calls = _calls_once
    parser.generate_runtime_docs_context = _docs_context_if_needed
    parser.write_manifest = _write_unless_written_later
    runnable.write_manifest = _plain_write
    exceptions.env_secrets = _secrets
    Macro.to_resource = lambda macro: macro  # It is one already, and dbt would copy it through a dict.
    # For each flag on each run, dbt walks the stack to name a file in a message. Under pytest that takes most of a run.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    # The caches hold millions of objects, which each collection would walk.
    gc.set_threshold(100_000, 20, 20)
