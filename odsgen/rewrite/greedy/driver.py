"""The greedy driver: rounds over the IR, each with a worklist of the ops that may still change."""

from __future__ import annotations

from odsgen.ir import Value
from odsgen.limits import deep_recursion
from odsgen.rewrite import folding
from odsgen.rewrite.constants import make_constant
from odsgen.rewrite.effects import is_dead
from odsgen.rewrite.greedy.blocks import erase_dead_arguments, erase_uniform_arguments, erase_unreachable_blocks
from odsgen.rewrite.greedy.explaining import ExplainingRewriter
from odsgen.rewrite.greedy.survey import Survey
from odsgen.rewrite.patterns import PatternIndex
from odsgen.rewrite.rewriter import RewriteError, Rewriter
from odsgen.rewrite.running import describe, tracer
from odsgen.rewrite.selection import Selector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from odsgen.ir import Operation, Region
    from odsgen.rewrite.patterns import Pattern

# An op and what is made of it may be rewritten this often, and twice more for each op: one may travel past them all.
LONGEST_CHAIN = 10_000
_WATCHED_STEPS = 200  # The patterns of a chain's last steps are the ones that loop.


def apply_patterns(
    root: Operation,
    patterns: Iterable[Pattern] | Selector,
    *,
    fold: bool = True,
    simplify_regions: bool = True,
    merge_blocks: bool = False,
    top_down: bool = True,
    max_iterations: int | None = 10,
    max_rewrites: int | None = None,
) -> bool:
    """Rewrite the ops inside `root` until nothing applies, erasing dead ops on the way.

    With `fold`, ops are folded, and constants are shared and moved to the top of their function. With
    `simplify_regions`, unreachable blocks and dead block arguments are erased, and with `merge_blocks` as well, blocks
    that do the same become one. Returns False if it stopped early, after `max_iterations` rounds over the IR of at
    most `max_rewrites` each. Raises `RewriteError` for patterns that loop.
    """
    selector = patterns if isinstance(patterns, Selector) else Selector(PatternIndex(patterns))
    driver = _Driver(root, selector, fold, simplify_regions, merge_blocks, top_down)
    rounds = 0
    with deep_recursion(), driver.rewriter._point:
        while rounds != max_iterations:
            if not driver.run_round(max_rewrites):
                return True
            rounds += 1
    if driver.trace:
        driver.trace(f"stopped after {rounds} rounds, the most allowed")
    return False


class _Driver:
    def __init__(
        self,
        root: Operation,
        selector: Selector,
        folds: bool,
        simplifies_regions: bool,
        merges_blocks: bool,
        top_down: bool,
    ) -> None:
        self.root = root
        self.selector = selector
        self.folds = folds
        self.simplifies_regions = simplifies_regions
        self.merges_blocks = merges_blocks
        self.top_down = top_down
        self.trace = tracer("greedy-rewriter")
        self.rewriter = ExplainingRewriter(self.trace) if self.trace else Rewriter()
        self.journal = self.rewriter._journal
        self.worklist: dict[Operation, None] = {}  # an ordered set, taken from the end
        self.chain_lengths: dict[Operation, int] = {}
        self.regions_are_simple = False  # as of the last look at them
        self.longest_chain = 0
        self.looping: dict[str, None] = {}

    def run_round(self, max_rewrites: int | None) -> bool:
        """Visit every op, and those that this affects. Returns whether another round may find more to do."""
        survey = Survey(self.root, share_constants=self.folds)
        self.longest_chain = self.longest_chain or LONGEST_CHAIN + 2 * len(survey.ops)
        regions = survey.branching_regions if self.simplifies_regions else ()
        for region in regions:  # First, because ops in an unreachable block may use their own results.
            erase_unreachable_blocks(region, self.journal)
        live = survey.erase_dead_ops(self.journal)
        if self.trace:
            for op in survey.ops:
                if op.parent_block is None:
                    self._trace_erasure(op)
        self.worklist = dict.fromkeys(live if self.top_down else reversed(live))
        has_rewritten = self._drain(max_rewrites, survey.changing)
        if has_rewritten or not self.regions_are_simple:
            self.regions_are_simple = not sum(map(self._simplify_region, regions))
        return has_rewritten or not self.regions_are_simple

    def _simplify_region(self, region: Region) -> bool:
        parent, journal = region.parent_op, self.journal
        if len(region.blocks) < 2 or parent is None or not (parent is self.root or journal.is_live(parent)):
            return False
        steps = [erase_unreachable_blocks, erase_dead_arguments]
        if self.merges_blocks:
            from odsgen.rewrite.greedy.merging import merge_equal_blocks  # Few runs ask for it.

            steps += [merge_equal_blocks, erase_uniform_arguments]
        changes = [step(region, journal) for step in steps]
        journal.commit()
        return any(changes)

    def _drain(self, max_rewrites: int | None, changing: set[Operation]) -> bool:
        """If one of the `changing` ops loses its effects, the next round finds it dead."""
        root, worklist, gone, rewrites = self.root, self.worklist, self.journal.erased_inside, 0
        selector, folds, attempt = self.selector, self.folds, self.rewriter._attempt
        is_nested = root.parent_block is not None and "IsolatedFromAbove" not in root.traits
        while worklist and rewrites != max_rewrites:
            op = worklist.popitem()[0]
            if op.parent_block is None or op in gone or op is root or (is_nested and not root.is_ancestor_of(op)):
                continue
            if not (op.results and op.results[0]._users) and op not in changing and is_dead(op):
                self._erase(op)
                rewrites += 1
                continue
            # In a trace, every pattern says why it does not apply.
            selection = selector.of(op) if op._operands and not self.trace else selector[op.__class__]
            if selection.folds and folds and self._fold(op, selection.folds):
                self._follow_up(op, f"the fold of '{op.name}'")
            else:
                try:
                    for pattern in selection.patterns:
                        if attempt(pattern, op):
                            self._follow_up(op, f"'{pattern.name}'")
                            break
                    else:
                        continue
                except AttributeError as error:
                    if error.obj is self.rewriter:
                        _refuse_conversion_pattern(pattern, op, error.name or "")
                    raise
            rewrites += 1
        return rewrites > 0

    def _erase(self, op: Operation) -> None:
        if op._operands or op.regions or op._successors:
            self.journal.erase(op)
            self.worklist.update(dict.fromkeys(self.journal.touched))
            self.journal.commit()
        else:  # Each fold leaves constants behind, and their going affects nothing.
            op.detach()
        self._trace_erasure(op)

    def _trace_erasure(self, op: Operation) -> None:
        if self.trace:
            self.trace(f"{describe(op)} is unused, and is erased")

    def _fold(self, op: Operation, steps: Sequence[folding.Fold]) -> bool:
        folded = folding.fold(op, steps)
        if folded is None:
            return False
        if not folded:
            self.journal.modified.append(op)
            return True
        if len(folded) != len(op.results):
            raise RewriteError(*op.error(f"has {len(op.results)} results, but folds to {len(folded)}").diagnostics)
        journal, values = self.journal, []
        for result in op.results:
            entry = folded[result.index]
            if not isinstance(entry, Value):
                constant = make_constant(op, entry, result._type)
                if constant is None:
                    if self.trace:
                        self.trace(
                            f"the fold of {describe(op)} is dropped: no constant op gives {entry} as '{result.type}'"
                        )
                    journal.undo()
                    return False
                journal.note_insertion(constant)
                constant.move_before(op)
                entry = constant.results[0]
            values.append(entry)
        for result in op.results:
            journal.replace_uses(result, values[result.index], list(result._users))
        journal.erase(op)
        return True

    def _follow_up(self, op: Operation, step: str) -> None:
        """Queue what a step on `op` affected."""
        journal, worklist = self.journal, self.worklist
        if self.trace:
            self.trace(f"{step} rewrote {describe(op)}")
        for each in journal.touched:
            worklist[each] = None
        if op.parent_block is not None:
            journal.modified.append(op)
        for each in journal.modified:
            for result in each.results:
                worklist.update(result._users)
        length = self.chain_lengths.pop(op, 0) + 1
        for each in journal.modified + journal.created[::-1]:
            worklist[each] = None
            self.chain_lengths[each] = length
        if length > self.longest_chain - _WATCHED_STEPS:
            self._watch(op, step, length)
        journal.commit()

    def _watch(self, op: Operation, step: str, length: int) -> None:
        self.looping[step] = None
        if length > self.longest_chain:
            *others, last = sorted(self.looping)
            culprits = f"{', '.join(others)} and {last} keep" if others else f"{last} keeps"
            message = f"rewriting does not end: {culprits} applying here (stopped after {self.longest_chain} steps)"
            raise RewriteError(op._diagnostic(message))


def _refuse_conversion_pattern(pattern: Pattern, op: Operation, member: str) -> None:
    from odsgen.rewrite.conversion.rewriter import ConversionRewriter  # Few runs need it.

    if member == "converter" or hasattr(ConversionRewriter, member):
        problem = f"pattern '{pattern.name}' uses '{member}', which only the rewriter of a conversion has"
        raise RewriteError(op._diagnostic(f"{problem}; give it to apply_partial_conversion or apply_full_conversion"))
