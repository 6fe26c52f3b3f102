"""Runs dbt commands side by side, and makes them meet at a statement."""

import multiprocessing
import re

_fork = multiprocessing.get_context("fork")  # The children inherit this process's compiled macros.


def at_once(project, commands, meeting_points):
    """Calls each command in a process of its own. All wait for each other at the first match of each pattern."""
    barriers = {pattern: _fork.Barrier(len(commands)) for pattern in meeting_points}
    runs = _fork.Queue()

    def meet(event):
        for pattern in list(barriers):
            if event.info.name == "SQLQuery" and re.search(pattern, event.data.sql):
                barriers.pop(pattern).wait(timeout=300)

    def call(command):
        project.listeners = [meet]
        run = command()
        runs.put((run, list(barriers)))

    processes = [_fork.Process(target=call, args=[command]) for command in commands]
    for process in processes:
        process.start()
    answers = [runs.get(timeout=600) for _ in processes]
    for process in processes:
        process.join()

    for run, missed in answers:
        assert not missed, f"never sent {missed}:\n{run.output}"
    return [run for run, _ in answers]
