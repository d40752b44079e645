"""The casts that stand between converted and unconverted ops: making them, remembering who did, removing them."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from odsgen.rewrite.running import current_pass
from odsgen_dialects.builtin import UnrealizedConversionCastOp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from odsgen.ir import Operation, Type, Value

_origins: WeakKeyDictionary[Operation, str] = WeakKeyDictionary()


def make_cast(values: Sequence[Value], types: Sequence[Type]) -> Operation:
    """A cast in no block."""
    cast = UnrealizedConversionCastOp.create(operands=values, results=types)
    if (name := current_pass()) is not None:
        _origins[cast] = name
    return cast


def cast_origin(cast: Operation) -> str | None:
    """The name of the pass in which a conversion made this cast. The IR's text does not hold it."""
    return _origins.get(cast)


def uncast(values: Sequence[Value], types: Sequence[Type]) -> tuple[Value, ...] | None:
    """Values of those types that `values` are, or were cast from."""
    wanted, current = list(types), tuple(values)
    seen: set[Operation] = set()  # In a graph region casts can form a ring.
    while [value._type for value in current] != wanted:
        cast = current[0].owner if current else None
        if not isinstance(cast, UnrealizedConversionCastOp) or cast.results != current or cast in seen:
            return None
        seen.add(cast)
        current = cast._operands
    return current


def reconcile_casts(casts: Iterable[Operation]) -> list[Operation]:
    """Erase those of the casts that are unused or only undo others, and return the rest."""
    remaining = dict.fromkeys(casts)
    for cast in remaining:
        originals = uncast(cast._operands, [result._type for result in cast.results])
        if originals is not None:
            for result, original in zip(cast.results, originals, strict=True):
                result.replace_all_uses_with(original)
    pending = list(remaining)
    while pending:
        cast = pending.pop()
        if cast in remaining and not any(result._users for result in cast.results):
            pending += [source for value in cast._operands if (source := value.defining_op)]
            del remaining[cast]
            cast.erase()
    return list(remaining)
