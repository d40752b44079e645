"""What goes wrong in users' Python, and the place in the IR where it did. A run that goes well pays nothing."""

from __future__ import annotations

from odsgen.ir.diagnostics.errors import Diagnostic, Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.structure.operation import Operation

_LONGEST_SHOWN = 60


class HookResultError(TypeError):
    """A hook returned something that its signature does not allow."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(message)

    @classmethod
    def of(cls, hook: object, wanted: str, given: object, detail: str = "") -> HookResultError:
        shown = repr(given) if len(repr(given)) <= _LONGEST_SHOWN else f"a {type(given).__name__}"
        return cls(f"hook '{getattr(hook, '__name__', hook)}' must return {wanted}, but gave {shown}{detail}")


class PlaceNote(str):
    """Among an exception's notes, the one about the IR at hand."""

    __slots__ = ()


def note_op(error: Exception, op: Operation) -> None:
    """Tell an exception that passes by which op was being worked on."""
    if _lacks_place(error):
        _note(error, op._diagnostic(f"while working on this '{op.name}'", "note"))


def note_reading(error: Exception, what: str, source: Source, offset: int) -> None:
    """Tell an exception that passes by what was being read."""
    if _lacks_place(error):
        _note(error, Diagnostic(f"while reading {what}", severity="note", source=source, offset=offset))


def note_building(error: Exception, location: Location) -> None:
    """Tell an exception that passes by which place in a front end's input was being compiled."""
    if _lacks_place(error):
        _note(error, Diagnostic("while building the IR for this", severity="note", location=location))


def _lacks_place(error: Exception) -> bool:
    """The innermost place is kept. An error in the IR has its own."""
    return not (isinstance(error, Error) or any(isinstance(n, PlaceNote) for n in getattr(error, "__notes__", ())))


def _note(error: Exception, note: Diagnostic) -> None:
    if note.position() is None:
        return
    error.add_note(PlaceNote(note))
    if isinstance(error, HookResultError):
        error.diagnostic = Diagnostic(str(error), source=note.source, offset=note.offset, location=note.location)
