"""Doing something again whenever one of its files is saved."""

from __future__ import annotations

import gc
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

from odsgen.cli.progress import progress
from odsgen.files import DEFINITION_SUFFIXES

_INTERVAL = 0.04
_SOURCE_SUFFIXES = (*DEFINITION_SUFFIXES, ".py", ".jinja")

State = tuple[int, ...] | frozenset[str] | None


def watch(paths: Iterable[Path], action: Callable[[], Iterable[Path]]) -> NoReturn:
    """Run the action now, and after each change to one of the paths or of those that it has returned."""
    watched, is_first = set(paths), True
    while True:
        # Taken first, so that a save during the action is not missed.
        states = {path: _state(path) for path in watched}
        states = {path: _state(path) for path in action()} | states
        watched = set(states)
        progress.activity = None
        gc.collect()  # The process runs with the collector off.
        if is_first:
            gc.freeze()  # Going through the modules and the prelude again would take half as long as an edit.
            is_first = False
        while all(_state(path) == state for path, state in states.items()):
            time.sleep(_INTERVAL)
        time.sleep(_INTERVAL / 4)  # An editor may save in several steps.


def _state(path: Path) -> State:
    """Of a folder, only which definitions, modules and templates it has: an editor's own files are no change."""
    try:
        if path.is_dir():
            return frozenset(name for name in os.listdir(path) if name.endswith(_SOURCE_SUFFIXES))
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
