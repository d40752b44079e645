"""`--verify-roundtrip`: checks that what is printed reads back as the same IR."""

from __future__ import annotations

from itertools import zip_longest

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def verify_round_trip(op: ir.Operation, read: Callable[[ir.Source], ir.Operation]) -> None:
    """Raises `ir.Error` at `op`. Only the generic form has room for every location, so only it must keep them."""
    for form, is_generic in ("generic", True), ("custom", False):
        text = ir.to_text(op, generic=is_generic, debug_info=True, assume_verified=True)
        try:
            again = read(ir.Source(text, f"<{form} form>"))
        except ir.Error as error:
            raise op.error(f"does not read back from its {form} form", notes=_as_notes(error)) from None
        lines = [ir.to_text(each, generic=True, debug_info=is_generic).splitlines() for each in (op, again)]
        for line, other in zip_longest(*lines, fillvalue=""):
            if line != other:
                note = ir.Diagnostic(f"'{line.strip()}' has become '{other.strip()}'", severity="note")
                raise op.error(f"reads back from its {form} form as other IR", notes=[note])


def _as_notes(error: ir.Error) -> list[ir.Diagnostic]:
    for diagnostic in error.diagnostics:
        diagnostic.severity = "note"
    return error.diagnostics
