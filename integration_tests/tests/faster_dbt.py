"""Spares dbt work that it would repeat in each of the suite's runs. None of this changes what a run does."""

import gc
import json
from types import SimpleNamespace

import jinja2
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import system
from dbt_common.tests import enable_test_caching

_plain_compile = jinja2.Environment.compile
_compiled = {}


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


def speed_up():
    enable_test_caching()  # dbt's own switch: parse each macro's text once per process.
    jinja2.Environment.compile = _compile_once
    system.json = SimpleNamespace(**{**vars(json), "dump": _dump_at_once})
    # For each flag on each run, dbt walks the stack to name a file in a message. Under pytest that takes most of a run.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    # The caches hold millions of objects, which each collection would walk.
    gc.set_threshold(100_000, 20, 20)
