"""The fast path of the printer: ops that share a stencil print alike, but for the names of their values."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from odsgen.ir.structure.values import Value

    Template = Callable[[Sequence[Value]], str]
    """Gives the line of an op, from its result and its operands."""


def is_telling(names: Sequence[str]) -> bool:
    """Whether a line with these names shows which value stands where. A result's number can change the spacing."""
    return len(set(names)) == len(names) and "#" not in "".join(names)


def template_of(line: str, names: Sequence[str], name_of: dict[Value, str]) -> Template | None:
    """None unless the line has just these names, in this order, and no other `%`."""
    pieces = line.split("%")
    if len(pieces) != len(names) + 1 or "\n" in line:
        return None
    for index, name in enumerate(names, 1):
        if not f"%{pieces[index]}".startswith(name):
            return None
        pieces[index] = pieces[index][len(name) - 1 :]
    # An f-string takes a third of the time of `%` with a `map`.
    match pieces:
        case [a]:
            return lambda _: a
        case a, b:
            return lambda values: f"{a}{name_of[values[0]]}{b}"
        case a, b, c:
            return lambda values: f"{a}{name_of[values[0]]}{b}{name_of[values[1]]}{c}"
        case a, b, c, d:
            return lambda values: f"{a}{name_of[values[0]]}{b}{name_of[values[1]]}{c}{name_of[values[2]]}{d}"
    format = "%s".join(pieces)
    return lambda values: format % tuple(map(name_of.__getitem__, values))
