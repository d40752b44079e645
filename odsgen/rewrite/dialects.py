"""The folds, patterns, passes and constant ops that each dialect declares."""

from __future__ import annotations

from odsgen.ir import Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from odsgen.ir import Dialect, Operation
    from odsgen.rewrite.folding import Fold
    from odsgen.rewrite.manager.passes import Pass
    from odsgen.rewrite.patterns import Pattern


class Rewrites:
    """What a dialect's `rewrites()` makes when a pass first asks."""

    def __init__(
        self,
        *,
        constants: Iterable[type[Operation]] = (),
        folds: Mapping[type[Operation], Fold] | None = None,
        patterns: Iterable[Pattern] = (),
        passes: Iterable[Pass] = (),
    ) -> None:
        self.constants = tuple(constants)
        self.folds = folds or {}
        self.patterns = tuple(patterns)
        self.passes = tuple(passes)


_rewrites: dict[Dialect | None, Rewrites] = {None: Rewrites()}


def rewrites_of(dialect: Dialect | None) -> Rewrites:
    if dialect not in _rewrites:
        made = dialect.rewrites() if dialect and dialect.rewrites else None
        _rewrites[dialect] = made if isinstance(made, Rewrites) else _rewrites[None]
    return _rewrites[dialect]


def canonicalization_patterns(op_class: type[Operation]) -> Sequence[Pattern]:
    """The patterns for the op from its own dialect, and from the others that the current context has been given."""
    dialects = dict.fromkeys([op_class._dialect, *Context.current()._given()])
    return [each for dialect in dialects for each in rewrites_of(dialect).patterns if each._is_for(op_class)]
