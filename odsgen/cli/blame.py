"""Tells the exceptions that come from users' definitions, hooks and passes from faults in odsgen."""

from __future__ import annotations

import sys

from odsgen.ir.diagnostics.hook_faults import HookResultError, PlaceNote
from odsgen.ir.entry_points import EntryPointError, installed_entry_points
from odsgen.loading.errors import DefinitionError, hook_failure
from odsgen.rewrite.manager.passes import PipelineError

_GROUPS = ("odsgen.dialects", "odsgen.passes")


def blame_users_code(error: Exception) -> str | None:
    """The lines to show, which point into the user's file; None if the fault is not there."""
    if isinstance(error, DefinitionError):
        return _rendered(error)
    entries = [entry for group in _GROUPS for entry in installed_entry_points(group).values()]
    installed = {entry.module.partition(".")[0] for entry in entries}
    if isinstance(error, EntryPointError):
        place = hook_failure(error.__cause__, installed) if error.__cause__ else None
        return f"odsgen: error: {error}\n{(place or '').replace(': error: ', ': note: ', 1)}"
    if isinstance(error, HookResultError):
        return f"{error.diagnostic}\n"
    if failure := hook_failure(error, installed):
        return failure + "".join(f"{note}\n" for note in getattr(error, "__notes__", ()) if isinstance(note, PlaceNote))
    return f"odsgen: error: {error}\n" if isinstance(error, PipelineError) else None


def _rendered(error: DefinitionError) -> str:
    if not error.diagnostics:
        return f"{error}\n"
    from odsgen.compiler.diagnostics import render_text, wants_color

    return render_text(error.diagnostics, color=wants_color(sys.stderr))
