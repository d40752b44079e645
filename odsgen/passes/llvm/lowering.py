"""Turns a function that builds llvm ops into a pattern, and runs such patterns."""

from __future__ import annotations

from odsgen import ir
from odsgen.passes.llvm.builder import Builder, Conversion, UnsupportedError
from odsgen.rewrite import ConversionTarget, Pattern, apply_partial_conversion
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from odsgen.rewrite import ConversionRewriter

    Results = ir.Value | Sequence[ir.Value] | None

# Their bodies must stay as they are until the ops themselves are lowered.
_WITH_IMPLIED_BODY = ("linalg.copy", "linalg.fill", "linalg.matmul")


class Lowerings:
    """The patterns for one dialect. `@lowerings.of(OpClass)` adds a function `(op, builder)`.

    That gives what replaces the op's results, and the op is erased. It raises `UnsupportedError` to decline.
    """

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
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


def run(root: ir.Operation, dialects: Iterable[Lowerings], index_bitwidth: int, **options: bool) -> None:
    """Convert every op of the dialects, or fail at one. A width of 0 stands for 64."""
    if not 0 <= index_bitwidth <= 128:
        raise root.error(f"cannot be lowered with an index-bitwidth of {index_bitwidth}; the most is 128")
    dialects = list(dialects)
    target = ConversionTarget(legal=[llvm], illegal=[each.dialect for each in dialects])
    target.add_legal(*_WITH_IMPLIED_BODY, recursively=True)
    patterns = [pattern for each in dialects for pattern in each.patterns]
    apply_partial_conversion(root, target, patterns, Conversion(index_bitwidth or 64, **options))


def discardable_attributes(op: ir.Operation) -> dict[str, ir.Attribute]:
    return {name: value for name, value in op.attributes.items() if name not in op._property_names}
