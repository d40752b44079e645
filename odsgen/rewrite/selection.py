"""Which folds and patterns are worth trying on an op, going by the classes of the ops that give its operands.

Most patterns miss at their first test. The tree here, grown as the IR asks for it, makes that test once for all ops.
"""

from __future__ import annotations

from odsgen.ir import Operation
from odsgen.rewrite.folding import folds_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.rewrite.patterns import Pattern, PatternIndex, Producer


class Selector(dict["type[Operation]", "Selection"]):
    """`selector[op_class]` has all folds and patterns for that class."""

    def __init__(self, patterns: PatternIndex) -> None:
        self._patterns = patterns

    def of(self, op: Operation) -> Selection:
        """Those that may apply to the op as it is now. Only its first three operands count."""
        selection = self[op.__class__]
        for value in op._operands[:3]:
            selection = selection[value.owner.__class__]
        return selection

    def __missing__(self, op_class: type[Operation]) -> Selection:
        self[op_class] = Selection(op_class, (), self._patterns[op_class])
        return self[op_class]


class Selection(dict["type[object]", "Selection"]):
    """`selection[owner_class]` leaves out what cannot apply if the next operand has such an owner."""

    __slots__ = ("_named", "_op_class", "_owners", "folds", "patterns")

    def __init__(
        self, op_class: type[Operation], owners: tuple[type[Operation], ...], patterns: Sequence[Pattern]
    ) -> None:
        self._op_class, self._owners = op_class, owners
        self.folds = folds_of(op_class, tuple(["ConstantLike" in owner.traits for owner in owners]))
        self.patterns = [pattern for pattern in patterns if self._suits(pattern._producers)]
        self._named = {producer for pattern in self.patterns for producer in pattern._producers if producer}

    def __missing__(self, owner: type[object]) -> Selection:
        """Blocks, and all ops that nothing asks for, share the branch of `Operation`."""
        if issubclass(owner, Operation) and (
            owner is Operation or any(_is(owner, producer) for producer in ("ConstantLike", *self._named))
        ):
            self[owner] = Selection(self._op_class, (*self._owners, owner), self.patterns)
        else:
            self[owner] = self[Operation]
        return self[owner]

    def _suits(self, producers: Sequence[Producer]) -> bool:
        if all(map(_is, self._owners, producers)):
            return True
        return "Commutative" in self._op_class.traits and all(map(_is, self._owners, (*producers, None)[1::-1]))


def _is(owner: type[Operation], producer: Producer) -> bool:
    return producer is None or (producer in owner.traits if isinstance(producer, str) else issubclass(owner, producer))
