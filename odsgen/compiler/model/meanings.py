"""What an op computes, as expressions over one element of each operand."""

from __future__ import annotations

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.expressions import Expr, Local, walk
from odsgen.compiler.model.sorts import Kind

NUMBER_MODULE = "odsgen.hooks.prelude.numbers"
STORED_AS_NUMBER = "StoredAsNumber"


@frozen.entity
class Case:
    """The meaning where each operand and result holds integers, or floats, as its variable's sort says.

    A variable holds nothing where the element is poison. Its `type` holds the element's type.
    """

    operands: tuple[Local, ...]
    results: tuple[Local, ...]
    values: tuple[Expr, ...]  # For each result: wrapped or rounded to its type.
    undefined_if: Expr | None = None
    poison_if: Expr | None = None
    approximate_if: Expr | None = None
    fold_if: Expr | None = None

    @property
    def kinds(self) -> str:
        """`i` or `f` for each operand, and then for each result."""
        return "".join("f" if each.sort.leaf.kind is Kind.FLOAT else "i" for each in (*self.operands, *self.results))

    @property
    def own_types(self) -> tuple[int, ...]:
        """Where `types` holds a dialect's type. Elsewhere it holds the type of the number that is stored."""
        return tuple(at for at, each in enumerate(self.types) if each.sort.cls and each.sort.cls.dialect)

    @property
    def types(self) -> tuple[Local, ...]:
        return tuple(each.type for each in (*self.operands, *self.results) if each.type)

    @property
    def poison_reads_results(self) -> bool:
        """If not, `poison_if` is asked first, and guards what the results are computed from."""
        return self.poison_if is not None and any(
            inner is each for inner in walk(self.poison_if) for each in self.results
        )


@frozen.entity
class Meaning:
    cases: tuple[Case, ...]
    computes: dict[str, str]  # As written, by result.
    conditions: dict[str, tuple[str, Span]]  # As written, by key.
    span: Span
