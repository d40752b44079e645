"""The conversion driver: legalizes each op by a search through the patterns, undoing those that lead nowhere."""

from __future__ import annotations

from odsgen.limits import deep_recursion
from odsgen.rewrite.conversion.casts import reconcile_casts
from odsgen.rewrite.conversion.failures import NOT_RECURSIVE, ConversionError, Stuck
from odsgen.rewrite.conversion.rewriter import ConversionRewriter
from odsgen.rewrite.conversion.snapshot import Snapshot
from odsgen.rewrite.conversion.types import TypeConverter, types_in
from odsgen.rewrite.manager.registry import current_registry
from odsgen.rewrite.navigation import dialect_of
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.running import describe, tracer
from odsgen_dialects.builtin import UnrealizedConversionCastOp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from odsgen.ir import Operation, Type
    from odsgen.rewrite.conversion.target import ConversionTarget
    from odsgen.rewrite.patterns import Pattern

LONGEST_CHAIN = 1000  # of patterns, each converting what the one before made
_MOST_ROUNDS = 10


def apply_full_conversion(
    root: Operation, target: ConversionTarget, patterns: Iterable[Pattern], converter: TypeConverter | None = None
) -> None:
    """Make every op inside `root` legal, or raise `ConversionError` and leave the IR as it was."""
    _Conversion(root, target, patterns, converter, partial=False).apply()


def apply_partial_conversion(
    root: Operation, target: ConversionTarget, patterns: Iterable[Pattern], converter: TypeConverter | None = None
) -> None:
    """Like `apply_full_conversion`, but an op of which the target says nothing may stay if no pattern converts it."""
    _Conversion(root, target, patterns, converter, partial=True).apply()


def analyze_conversion(
    root: Operation, target: ConversionTarget, patterns: Iterable[Pattern], converter: TypeConverter | None = None
) -> dict[Operation, ConversionError]:
    """The ops that a full conversion could not make legal, each with the reason. The IR is left as it was."""
    return _Conversion(root, target, patterns, converter, partial=False).analyze()


class _Conversion:
    def __init__(
        self,
        root: Operation,
        target: ConversionTarget,
        patterns: Iterable[Pattern],
        converter: TypeConverter | None,
        *,
        partial: bool,
    ) -> None:
        self.root = root
        self.target = target
        self.patterns = PatternIndex(patterns)
        self.partial = partial
        self.rewriter = ConversionRewriter(converter or TypeConverter())
        self.journal = self.rewriter._journal
        self.snapshot: Snapshot | None = None  # taken before the first pattern runs
        self.chain: list[tuple[Pattern, Operation]] = []
        self.postponed: dict[Operation, list[tuple[Pattern, Operation]]] = {}  # new terminators, with their chains
        self.applied = 0
        self.trace = tracer("dialect-conversion")

    def apply(self) -> None:
        try:
            with deep_recursion(), self.rewriter._point:
                self._convert_all()
                self._settle_casts()
        except BaseException:
            self._restore()
            raise

    def analyze(self) -> dict[Operation, ConversionError]:
        stuck: dict[Operation, Stuck] = {}
        try:
            with deep_recursion(), self.rewriter._point:
                for op in self._ops_inside(self.root, []):
                    # A terminator that stays with a parent that is stuck is not a second failure.
                    is_moot = op.parent_op in stuck and _ends_region(op)
                    if not is_moot and self.journal.is_live(op) and (failure := self._legalize(op)):
                        stuck[op] = failure
            registry = current_registry()
            return {op: failure.error(registry, partial=False) for op, failure in stuck.items()}
        finally:
            self._restore()

    def _restore(self) -> None:
        if self.snapshot is not None:
            self.snapshot.restore()

    def _convert_all(self) -> None:
        """Later rounds find what waited for its parent, and what a change elsewhere made illegal."""
        ops = self._ops_inside(self.root, [])
        for _ in range(_MOST_ROUNDS):
            self.applied = 0
            for op in ops:
                if self.journal.is_live(op) and (failure := self._legalize(op)):
                    raise self._with_history(failure).error(current_registry(), partial=self.partial)
                self.journal.steps.clear()
            if not self.applied:
                return
            ops = [op for op in self._ops_inside(self.root, []) if op in self.postponed or not self._may_stay(op)]
        if ops:
            raise ConversionError(ops[0]._diagnostic(f"the conversion does not end: '{ops[0].name}' keeps coming back"))

    def _ops_inside(self, parent: Operation, found: list[Operation]) -> list[Operation]:
        if not self.target._covers_regions(parent):
            for op in parent._children():
                found.append(op)
                if op.regions:
                    self._ops_inside(op, found)
        return found

    def _legalize(self, op: Operation) -> Stuck | None:
        if self.target.is_legal(op) or op in self.rewriter._casts:
            self._say(op, "is legal")
            return None
        self._say(op, "needs converting")
        attempts: list[tuple[str, str | Stuck]] = []
        for pattern in self.patterns[type(op)]:
            outcome = self._try(pattern, op)
            if outcome is None:
                return None
            attempts.append((pattern.name, outcome))
        if self._may_stay(op):
            self._say(op, "may stay")
            return None
        self._say(op, "is stuck" if attempts else "is stuck: there is no pattern for it")
        return Stuck(op, self.target._objection(op), attempts, None if attempts else self._old_type(op))

    def _old_type(self, op: Operation) -> Type | None:
        """One that the converter changes, in an op that may stay on a condition, which is likely about its types."""
        if not self.target._is_conditional(op):
            return None
        return next(
            (type for type in types_in(op) if self.rewriter.converter.expand(type) not in (None, (type,))), None
        )

    def _may_stay(self, op: Operation) -> bool:
        verdict = self.target.is_legal(op)
        if verdict or op in self.rewriter._casts:
            return True
        if verdict is None and (self.partial or isinstance(op, UnrealizedConversionCastOp)):
            return True
        # A terminator is its parent's business: where the parent stays, so does a terminator of the same dialect.
        parent = op.parent_op
        is_at_home = parent is not None and _ends_region(op) and dialect_of(op) == dialect_of(parent)
        return is_at_home and not self.target._singles_out(op)

    def _try(self, pattern: Pattern, op: Operation) -> str | Stuck | None:
        """Apply the pattern and legalize what it made. Otherwise leave the IR as it is, and say why."""
        if not pattern.recursive and any(pattern is used for used, _ in self.chain):
            return self._declined(pattern, NOT_RECURSIVE)
        if len(self.chain) >= LONGEST_CHAIN:
            message = f"the conversion does not end: pattern '{pattern.name}' still applies after {LONGEST_CHAIN} steps"
            raise ConversionError(op._diagnostic(message))
        self.snapshot = self.snapshot or Snapshot(self.root)
        journal = self.journal
        kept, applied = len(journal.steps), self.applied
        if not self.rewriter._attempt(pattern, op):
            return self._declined(pattern, self.rewriter._reason or "it gave no reason")
        products = [*journal.created, op]
        journal.forget_news()
        self.chain.append((pattern, op))
        if self.trace:
            made = ", ".join([f"'{each.name}'" for each in products[:-1]]) or "no op"
            self.trace(f"{'  ' * (2 * len(self.chain) - 1)}pattern '{pattern.name}' made {made}")
        failure = self._legalize_products(products)
        self.chain.pop()
        self.applied = applied + (failure is None)
        if failure is not None:
            journal.undo(kept)
            self._say_of(pattern, "is undone")
        return failure

    def _legalize_products(self, ops: list[Operation]) -> Stuck | None:
        is_live = self.journal.is_live
        # Terminators come last, because the pattern for a parent usually removes its terminator.
        terminators = []
        for op in ops:
            if _ends_region(op):
                terminators.append(op)
            elif is_live(op) and not self._is_covered(op) and (failure := self._legalize(op)):
                return failure
        for op in terminators:
            if not is_live(op) or self._is_covered(op):
                continue
            if op is not ops[-1] and op.parent_op is not None and not self.target.is_legal(op.parent_op):
                self.postponed[op] = self.chain.copy()
                self._say(op, "waits for its parent")
            elif failure := self._legalize(op):
                return failure
        return None

    def _is_covered(self, op: Operation) -> bool:
        """Whether the op is inside one that is recursively legal."""
        parent = op.parent_op if self.target._closed else None
        while parent is not None and not self.target._covers_regions(parent):
            parent = parent.parent_op
        return parent is not None

    def _with_history(self, failure: Stuck) -> Stuck:
        for pattern, source in reversed(self.postponed.get(failure.op, ())):
            failure = Stuck(source, "", [(pattern.name, failure)])
        return failure

    def _settle_casts(self) -> None:
        for cast in reconcile_casts(filter(self.journal.is_live, self.rewriter._casts)):
            self._materialize(cast)

    def _materialize(self, cast: Operation) -> None:
        converter, types = self.rewriter.converter, [result.type for result in cast.results]
        self.rewriter._aim(cast)
        for build in converter._materializations:
            if (values := build(types, cast.operands)) is not None:
                cast.replace_with(values)
                return
        if not cast.operands and converter.expand(types[0]) != ():
            user = cast.results[0].users[0]
            note = cast._diagnostic("the value was defined here", "note")
            message = f"'{user.name}' still uses a value of type '{types[0]}' whose op a pattern erased"
            raise ConversionError(user._diagnostic(message, notes=[note]))

    def _declined(self, pattern: Pattern, reason: str) -> str:
        self._say_of(pattern, f"declined: {reason}")
        return reason

    def _say(self, op: Operation, news: str) -> None:
        if self.trace:
            self.trace(f"{'    ' * len(self.chain)}{describe(op)} {news}")

    def _say_of(self, pattern: Pattern, news: str) -> None:
        if self.trace:
            self.trace(f"{'    ' * len(self.chain)}  pattern '{pattern.name}' {news}")


def _ends_region(op: Operation) -> bool:
    """Whether the op hands control back to its parent."""
    return "Terminator" in op.traits and not op._successors
