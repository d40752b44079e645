"""Patterns: named functions that rewrite one op, and sets of them indexed by op class."""

from __future__ import annotations

from odsgen.ir import Context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, TypeVar

    from odsgen.ir import Operation
    from odsgen.rewrite.conversion.rewriter import ConversionRewriter

    OpT = TypeVar("OpT", bound=Operation)
    Root = type[Operation] | str
    Producer = type[Operation] | str | None  # What must give an operand: an op of that class or trait, or anything.


class Pattern:
    """`apply(op, rewriter)` rewrites an op that `root` describes and returns True, or returns False.

    `root` is an op class, an op's full name, or a tuple of those; `Operation` stands for every op.
    Of several patterns for one op, those of higher `benefit` are tried first. A conversion applies a pattern to
    what that pattern made only if it is `recursive`.
    """

    __slots__ = ("_producers", "apply", "benefit", "name", "recursive", "roots")

    def __init__(
        self,
        root: Root | tuple[Root, ...],
        apply: Callable[[Any, Any], bool],
        *,
        name: str | None = None,
        benefit: int = 1,
        recursive: bool = False,
    ) -> None:
        self.roots = root if isinstance(root, tuple) else (root,)
        for each in self.roots:
            if not isinstance(each, type | str):
                raise TypeError(f"a pattern's root is an op class, an op's name or a tuple of those, not {each!r}")
        self.apply = apply
        self.name: str = name or getattr(apply, "__name__", None) or repr(apply)
        self.benefit = benefit
        self.recursive = recursive
        self._producers: Sequence[Producer] = ()

    def _is_for(self, op_class: type[Operation]) -> bool:
        return any(
            root == op_class.name if isinstance(root, str) else issubclass(op_class, root) for root in self.roots
        )

    def __repr__(self) -> str:
        return f"<pattern {self.name}>"


def pattern(
    root: type[OpT] | str | tuple[Root, ...], *, name: str | None = None, benefit: int = 1, recursive: bool = False
) -> Callable[[Callable[[OpT, ConversionRewriter], bool]], Pattern]:
    """Make a `Pattern` of a function `(op, rewriter) -> bool`. Its name is the function's, unless one is given.

    The function takes a `Rewriter`, or a `ConversionRewriter` if it is only used in conversions.
    """
    if callable(root) and not isinstance(root, type):
        given = getattr(root, "__name__", root)
        raise TypeError(f"the decorator needs an op's class, as in @pattern(OpClass), but got the function '{given}'")
    return lambda apply: Pattern(root, apply, name=name, benefit=benefit, recursive=recursive)


def check_op_name(name: str) -> None:
    """A misspelt name would silently match nothing. A dialect that the IR does not use is not loaded to find out."""
    dialect = Context.current()._dialects.get(name.partition(".")[0])
    if dialect and not (dialect.partial or dialect.opaque) and name not in dialect.ops:
        from odsgen.suggestions import did_you_mean

        advice = did_you_mean(name, dialect.ops)
        raise ValueError(f"dialect '{dialect.name}' has no op '{name}'" + (f"; {advice}" if advice else ""))


class PatternIndex(dict["type[Operation]", "Sequence[Pattern]"]):
    """`index[op_class]` is the patterns for that class, best first. `declared` supplies more for each class."""

    def __init__(
        self, patterns: Iterable[Pattern], declared: Callable[[type[Operation]], Sequence[Pattern]] | None = None
    ) -> None:
        self._patterns = list(patterns)
        self._declared = declared
        for each in self._patterns:
            if not isinstance(each, Pattern):
                raise TypeError(f"expected a Pattern, but got {each!r}; decorate a function with @pattern(OpClass)")
            for root in each.roots:
                if isinstance(root, str):
                    check_op_name(root)

    def __missing__(self, op_class: type[Operation]) -> Sequence[Pattern]:
        found = [each for each in self._patterns if each._is_for(op_class)]
        if self._declared:
            found += self._declared(op_class)
        self[op_class] = sorted(found, key=lambda each: -each.benefit)
        return self[op_class]
