"""Turns a function that builds llvm ops into a pattern."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, UnsupportedError
from odsgen.rewrite import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from odsgen.rewrite import ConversionRewriter

    Results = ir.Value | Sequence[ir.Value] | None


class Lowerings:
    """The patterns for one dialect. `@lowerings.of(OpClass)` adds a function `(op, builder)`.

    That gives what replaces the op's results, and the op is erased. It raises `UnsupportedError` to decline.
    """

    def __init__(self) -> None:
        self.patterns: list[Pattern] = []

    def of(self, *ops: type[ir.Operation]) -> Callable[[Callable[[Any, Builder], Results]], None]:
        def add(lower: Callable[[Any, Builder], Results]) -> None:
            def apply(op: ir.Operation, rewriter: ConversionRewriter) -> bool:
                try:
                    results = lower(op, Builder(op, rewriter))
                except UnsupportedError as reason:
                    return rewriter.decline(str(reason))
                rewriter.replace_op(op, results or ())
                return True

            self.patterns.append(Pattern(ops, apply, name=lower.__name__))

        return add


def discardable_attributes(op: ir.Operation) -> dict[str, ir.Attribute]:
    return {name: value for name, value in op.attributes.items() if name not in op._property_names}


def keep_discardable_attributes(old: ir.Operation, new: ir.Operation) -> None:
    if not old._attributes.entries.keys() <= old._property_names:
        new.attributes.update(discardable_attributes(old))
