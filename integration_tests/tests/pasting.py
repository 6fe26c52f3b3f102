"""Finds the commands that the package prints, and runs them as a shell would."""

import re
import shlex


def printed(run, label):
    """The commands on the lines that start with `label`."""
    return re.findall(rf"(?m)^ *{label}[^\n]*?: (dbt [^\n]*)", run.output)


def paste(project, command, **options):
    return project.dbt(*shlex.split(command)[1:], **options)
