"""Tries each claim of some dialects at each choice of types, and says what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from odsgen import ir
from odsgen.compiler import frozen
from odsgen.compiler.compilation import Compilation
from odsgen.compiler.diagnostics import Diagnostic
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Dialect
from odsgen.evaluation.catalog import load_catalog
from odsgen.evaluation.evaluator import Evaluator
from odsgen.limits import deep_recursion
from odsgen.proving.claims import Claim, claims_of
from odsgen.proving.graphs import Graph, Typing, scalar_types, with_containers
from odsgen.proving.instances import InapplicableError, Instance
from odsgen.proving.own_types import own_types
from odsgen.proving.questions import OutOfTimeError, find_fault
from odsgen.proving.replacements import build_replacement
from odsgen.proving.replays import UNDEFINED, Counterexample, replay
from odsgen.proving.terms.evaluation import OpenEvaluator
from odsgen.proving.terms.truths import UnsupportedError
from odsgen.proving.terms.values import value_in

SECONDS = 10.0
MOST_ASSIGNMENTS = 20_000
_MOST_TIMEOUTS = 4
_MOST_NAMED = 3  # Of the types of one class of a dialect.
_AFTER_A_TIMEOUT = 0.1  # Of the time: the other types are mostly wider, and only a counterexample would be news.


@frozen.entity
class Verdict:
    """The claim is proved if there is neither a counterexample nor a doubt."""

    dialect: str
    claim: Claim
    proved_for: str  # The types.
    counterexample: Counterexample | None = None
    doubt: str | None = None
    remedy: str | None = None

    @property
    def finding(self) -> Diagnostic | None:
        claim, found = self.claim, self.counterexample
        if found:
            message = f"{claim.title} is wrong: " + (f"with {found.given}, " if found.given else "")
            if found.after is None:
                message += f"the op may be speculated, but has {UNDEFINED}"
            else:
                message += f"the matched ops give {found.before}, but the replacement gives {found.after}"
            advice = found.cause or (f"read as unsigned, {found.as_unsigned}" if found.as_unsigned else None)
            return Diagnostic("error", f"{claim.kind}-unsound", claim.span, message, advice)
        if self.doubt:
            advice = f"it is proved for {self.proved_for}" if self.proved_for else self.remedy
            return Diagnostic(
                "warning", f"{claim.kind}-unproved", claim.span, f"{claim.title} is not proved: {self.doubt}", advice
            )
        return None


def prove(
    compilation: Compilation, seconds: float = SECONDS, is_wanted: Callable[[Claim], bool] | None = None
) -> Iterator[Verdict]:
    """For each claim of the dialects that were asked for. `seconds` is what z3 has for one question.

    `is_wanted` is asked about each claim just before the work on it starts.
    """
    plain = Evaluator(load_catalog(compilation))
    for dialect in compilation.dialects:
        prover = Prover(plain, dialect, seconds)
        for claim in filter(is_wanted, claims_of(dialect)):
            with plain.catalog.context, deep_recursion():
                verdict = prover.judge(claim)
            yield verdict


class Prover:
    def __init__(self, plain: Evaluator, dialect: Dialect, seconds: float) -> None:
        self._plain = plain
        self._dialect = dialect
        self._seconds = seconds
        self._typing = Typing(self._evaluator())

    @cached_property
    def _scalars(self) -> list[ir.Type]:
        return [*scalar_types(), *own_types(self._plain, scalar_types())]

    def _evaluator(self) -> OpenEvaluator:
        return OpenEvaluator(self._plain, self._dialect.find_definition)

    def judge(self, claim: Claim) -> Verdict:
        try:
            if hook := next((each for condition in claim.conditions for each in _users_hooks(condition)), None):
                raise UnsupportedError(f"its condition calls the Python function '{hook.function}'")
            graph, scalars = Graph(claim.match), self._scalars
            if verdict := self._at_each(claim, graph, scalars) or self._at_each(claim, graph, with_containers(scalars)):
                return verdict
            raise UnsupportedError("it applies to none of the types that the prover tries")
        except UnsupportedError as error:
            return Verdict(self._dialect.name, claim, "", doubt=str(error), remedy=error.remedy)

    def _at_each(self, claim: Claim, graph: Graph, types: Sequence[ir.Type]) -> Verdict | None:
        """None if the claim applies to none of them."""
        proved: set[ir.Type] = set()
        open_types: set[ir.Type] = set()
        doubts: list[str] = []
        found, timeouts, has_applied = None, 0, False
        for tried, _ in enumerate(self._typing.assignments(graph, types)):
            own = {node.type for call in graph.calls for node in call.values}
            if timeouts == _MOST_TIMEOUTS:
                break
            if tried == MOST_ASSIGNMENTS:
                doubts.append(f"its types can be chosen in more than {MOST_ASSIGNMENTS:,} ways, which is the limit")
                proved.clear()  # Each may have been left untried beside some others.
                break
            try:
                example, is_ordinary = self._at_one(claim, graph, self._seconds * (_AFTER_A_TIMEOUT if timeouts else 1))
            except InapplicableError:
                continue
            except UnsupportedError as error:
                timeouts += isinstance(error, OutOfTimeError)
                doubts.append(f"for {_in_words(own)}, {error}")
                open_types |= own
                continue
            if example and is_ordinary:
                return Verdict(self._dialect.name, claim, "", example)
            found, has_applied = found or example, True
            proved |= own
        if not (has_applied or doubts):
            return None
        # With several types, one that was proved beside some may have been left untried beside others.
        is_partial = bool(doubts) and len(open_types) > len(doubts)
        proved_for = "" if found or is_partial else _in_words(proved - open_types)
        return Verdict(self._dialect.name, claim, proved_for, found, next(iter(doubts), None))

    def _at_one(self, claim: Claim, graph: Graph, seconds: float) -> tuple[Counterexample | None, bool]:
        """A counterexample if there is one, and whether it does without poison among its inputs."""
        instance = Instance(claim, graph, self._typing, self._evaluator())
        new = None if claim.replacement is None else build_replacement(instance, claim.replacement)
        instance.finish()
        model = find_fault(instance, has_replacement=new is not None, seconds=seconds)
        if model is None:
            return None, False
        return replay(instance, new, model), all(value_in(model, node.element) is not None for node in graph.inputs)


def _users_hooks(expr: ex.Expr) -> Iterator[ex.Hook]:
    for inner in ex.walk(expr):
        match inner:
            case ex.HookCall(hook) if not hook.is_bundled:
                yield hook
            case ex.Invoke(ex.Function(body=body)) | ex.Satisfies(_, ex.Constraint(predicate=body)):
                yield from _users_hooks(body)


def _in_words(types: Iterable[ir.Type]) -> str:
    def order(text: str) -> tuple[object, ...]:
        stem = text.rstrip("0123456789>")
        return "<" in text, not stem.startswith("i"), stem, len(text), text

    texts = list(map(str, types))
    own = Counter(text.partition("<")[0] for text in texts if text.startswith("!"))
    many = {name: f"{name} with {count} choices of parameters" for name, count in own.items() if count > _MOST_NAMED}
    words = ", ".join(sorted({many.get(text.partition("<")[0], text) for text in texts}, key=order))
    for stem in "si", "ui", "i":
        words = words.replace(", ".join(f"{stem}{width}" for width in range(1, 9)), f"{stem}1 to {stem}8")
    return words
