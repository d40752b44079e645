"""The error for definitions that cannot be loaded, and messages that point at the hook that failed."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from types import FrameType

    from odsgen.compiler.diagnostics import Diagnostic

HOOK_MARK = "__odsgen_hooks__"  # A global of each hook module that was loaded from its file.


class DefinitionError(Exception):
    """A definition or its hook module has mistakes. `diagnostics` holds those that the compiler found."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message.removesuffix("\n"))
        self.diagnostics = diagnostics


def hook_failure(error: BaseException, installed: Collection[str] = ()) -> str | None:
    """An error message that points at the hook in which the exception arose; None if no hook was running.

    The hand-written modules of the `installed` packages count as hooks too.
    """
    place = None
    entry = error.__traceback__
    while entry:
        if _is_hook(entry.tb_frame, installed):
            code = entry.tb_frame.f_code
            # A comprehension or a lambda counts as the function around it.
            named = [name for name in code.co_qualname.split(".") if name.isidentifier()]
            culprit = f"'{named[-1]}'" if named else "the module"
            place = (code.co_filename, entry.tb_lineno, f"{culprit} raised {summary(error)}")
        entry = entry.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno and os.path.isfile(error.filename):
        place = (error.filename, error.lineno, f"{type(error).__name__}: {error.msg}")
    return _located(*place) if place else None


def _is_hook(frame: FrameType, installed: Collection[str]) -> bool:
    names = frame.f_globals
    is_installed = str(names.get("__name__")).partition(".")[0] in installed
    return HOOK_MARK in names or (is_installed and "DIALECT" not in names)


def _located(path: str, line: int, message: str) -> str:
    import linecache

    linecache.checkcache(path)
    source = linecache.getline(path, line).rstrip().expandtabs()
    indent = len(source) - len(source.lstrip())
    shown = path.removeprefix(os.path.join(os.getcwd(), ""))
    return f"{shown}:{line}:{indent + 1}: error: {message}\n{source}\n{' ' * indent}^\n"


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
