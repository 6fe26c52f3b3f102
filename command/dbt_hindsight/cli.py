"""The subcommands."""

import re
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from dbt_hindsight import signals
from dbt_hindsight.alerts import Alerts
from dbt_hindsight.dbt import PLACE_OPTIONS, Dbt, place_options
from dbt_hindsight.destinations import FORMATS
from dbt_hindsight.job import run_job
from dbt_hindsight.options import description_of, flags_of
from dbt_hindsight.package import open_package
from dbt_hindsight.terminal import Failure, say

Arguments = dict[str, Any]
Action = Callable[[Dbt, Arguments], None]

# Subcommands that only show what their operation prints.
PLAIN_OPERATIONS = {
    "compare": "compare",
    "triage": "triage",
    "doctor": "doctor",
    "clone": "clone_incremental_models",
    "clone-table": "clone_table",
    "suggest-monitors": "suggest_monitors",
    "prune": "prune",
    "import": "import_history",
    "record-failed-run": "record_failed_run",
}
# The command finds the history by itself, and gives back what it could not post.
NOT_FOR_ALERT = ["project", "history_schema", "undo", "format"]
NOT_FOR_RUN = [*NOT_FOR_ALERT, "run_id", "since", "until", "environment"]
FORMAT = click.Option(
    ["--format"],
    type=click.Choice(FORMATS, case_sensitive=False),
    help="For printing, where the default is text, and for an unknown web address, where it is json.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="dbt-hindsight")
@click.pass_context
def main(context: click.Context) -> None:
    """Runs the operations of the dbt package hindsight, through the dbt on your PATH."""
    context.with_resource(signals.handled_by(signals.stop))


def subcommand(name: str, params: list[click.Parameter], text: str | None = None) -> Callable[[Action], None]:
    """The action gets the dbt to use, and the other values that were given."""

    def add(action: Action) -> None:
        def call(**values: Any) -> None:
            given = {key: value for key, value in values.items() if value is not None}
            options = {key: given.pop(key) for key in PLACE_OPTIONS if key in given}
            for_dbt = click.get_current_context().args
            # As in dbt, --select takes several words.
            while "select" in given and for_dbt and not for_dbt[0].startswith("-"):
                given["select"] += f",{for_dbt.pop(0)}"
            action(Dbt(options, for_dbt), given)

        command = click.Command(
            name,
            context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
            callback=call,
            params=params + place_options(),
            help=text or action.__doc__,
            epilog="Any other option is passed on to dbt.",
        )
        main.add_command(command)

    return add


@main.command(
    params=[FORMAT, *flags_of("alert", without=NOT_FOR_RUN)], context_settings={"allow_interspersed_args": False}
)
@click.option("--alert", is_flag=True, help="Then post the news, as hindsight alert does, with the options above.")
@click.argument("words", nargs=-1, metavar="-- dbt ...")
def run(words: tuple[str, ...], alert: bool, **values: Any) -> None:
    """Runs dbt, and stores what its hook could not. It exits with dbt's code."""
    arguments = {key: value for key, value in values.items() if value is not None}
    if arguments and not alert:
        raise click.UsageError(f"--{next(iter(arguments)).replace('_', '-')} needs --alert.")
    raise SystemExit(run_job(words, arguments if alert else None))


@subcommand("alert", [FORMAT, *flags_of("alert", without=NOT_FOR_ALERT)])
def alert(dbt: Dbt, arguments: Arguments) -> None:
    """Posts what broke and what recovered.

    It posts to the address in HINDSIGHT_ALERT_URL, and to that in each HINDSIGHT_ALERT_URL_NAME. Such a destination
    can have its own HINDSIGHT_ALERT_OWNER_NAME, HINDSIGHT_ALERT_TAG_NAME and HINDSIGHT_ALERT_FORMAT_NAME.
    With no address, it prints.
    """
    with open_package(dbt) as package:
        alerts = Alerts(package, arguments)
        alerts.deliver()
    raise SystemExit(1 if alerts.has_faults else 0)


@subcommand(
    "report",
    [
        click.Option(["--output", "-o"], type=click.Path(dir_okay=False), default="report.html", show_default=True),
        click.Option(["--open"], is_flag=True, help="Open it in a browser."),
        *flags_of("report"),
    ],
)
def report(dbt: Dbt, arguments: Arguments) -> None:
    """Writes the report, as one HTML file."""
    file, is_opened = Path(arguments.pop("output")), arguments.pop("open")
    # The project's own macros may print too.
    page = re.search(r"(?is)<!doctype html>.*</html>", dbt.answer("report", arguments, work="making the report"))
    if not page:
        raise Failure("dbt printed no report. Leave out any option that changes its output.")

    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page[0] + "\n", "utf-8")
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}. Give --output another file.") from error
    say(f"wrote {file}.")
    if is_opened and not webbrowser.open(file.resolve().as_uri()):
        say("found no browser to open it in.")


@subcommand(
    "inspect", [click.Argument(["test"]), *flags_of("inspect_test", without=["test"])], description_of("inspect_test")
)
def inspect(dbt: Dbt, arguments: Arguments) -> None:
    if arguments["test"].startswith("-"):
        raise click.UsageError(f"Put the test's name before {arguments['test']}.")
    dbt.show("inspect_test", arguments)


def _showing(operation: str) -> Action:
    return lambda dbt, arguments: dbt.show(operation, arguments)


for _name, _operation in PLAIN_OPERATIONS.items():
    subcommand(_name, flags_of(_operation), description_of(_operation))(_showing(_operation))
