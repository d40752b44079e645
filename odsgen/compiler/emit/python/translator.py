"""The core form as Python. Guards become plain tests, so generated rules never raise."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TYPE_CHECKING, assert_never

from odsgen.compiler.emit.python import primitives
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import all_of, any_of, chosen, is_not_none, unless
from odsgen.compiler.emit.python.code.tree import Statement, Statements
from odsgen.compiler.emit.python.private_names import Namer
from odsgen.compiler.lower import lower_condition, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Guard, Let, Step, Term
from odsgen.compiler.model.expressions import Expr, Literal, Local, Part, This
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.python_names import member_name, python_name

if TYPE_CHECKING:
    from odsgen.compiler.emit.python.module import Module


def accessor(part: Part) -> str:
    return f"self.{member_name(part.name)}"


class Translator:
    """For one Python function. `read` gives the code for a part, and `read_types` for the types of one still unmade."""

    def __init__(
        self,
        module: Module,
        read: Callable[[Part], py.Expr] = accessor,
        *,
        read_types: Callable[[Part], py.Expr] | None = None,
        taken: Iterable[str] = (),
    ) -> None:
        self.module = module
        self.symbols: py.Expr = py.call("ir.SymbolTables")
        self.this = "self"
        self.namer = Namer(module.global_names, taken)
        self.read = read
        self._read_types = read_types
        self._names: dict[Local, str] = {}
        self._values: dict[Local, Term] = {}
        self._substitutes: dict[Local, py.Expr] = {}

    def fresh(self, wanted: str) -> str:
        """A variable of the function."""
        return self.namer.fresh(python_name(wanted))

    def parameter(self, variable: Local, wanted: str | None = None) -> str:
        self._names[variable] = self.fresh(wanted or variable.name)
        return self._names[variable]

    def holds(self, condition: Expr) -> py.Expr:
        return self.term(lower_condition(condition))

    def constant(self, expr: Expr) -> py.Expr:
        """A default, or the like, that the compiler has found to have a value."""
        term = lower_value(expr, raising=True)
        return py.call("rt.known", self.term(term)) if core.is_optional(term) else self.term(term)

    def default(self, part: Part) -> py.Expr | None:
        return self.constant(part.default) if part.default else None

    def meaning(self, term: Term) -> Term:
        """What a variable was bound to; anything else as it is."""
        return self._values.get(term, term) if isinstance(term, Local) else term

    def term(self, term: Term) -> py.Expr:
        match term:
            case core.Apply():
                return primitives.applied(self, term)
            case Local():
                return self._substitutes.pop(term, None) or self._names[term]
            case core.Read(part, _, types):
                return self._read_types(part) if types and self._read_types else self.read(part)
            case Literal():
                return primitives.literal(self.module, term)
            case This():
                return self.this
            case core.Nothing():
                return "None"
            case core.All(steps):
                with self._expression_scope(steps):
                    return self.passes(steps)
            case core.Either(options):
                return any_of(map(self.term, options))
            case core.Block():
                return self._block(term)
            case core.Choose(test, then, otherwise):
                return chosen(self.term(test), self.term(then), self.term(otherwise))
            case core.Each(every, rounds, test):
                source = self.source(rounds)
                with self.inside(rounds) as targets:
                    return py.call("all" if every else "any", py.Generator(self.term(test), targets, source))
            case core.Collect():
                return py.call("tuple", self.generator(term))
            case _:
                assert_never(term)

    def generator(self, collect: core.Collect) -> py.Generator:
        source = self.source(collect.rounds)
        with self.inside(collect.rounds) as targets:
            return py.Generator(
                self.term(collect.item), targets, source, self.term(collect.keep) if collect.keep else None
            )

    def source(self, rounds: core.Rounds) -> py.Expr:
        """What a `for` goes through."""
        lists = [self._iterable(items) for items in rounds.lists]
        if len(lists) == 1:
            return lists[0]
        zip = self.module.builtin("zip")
        return py.call(zip, *lists, strict="True") if zip else py.call("rt.zipped", *lists)

    def _iterable(self, items: Term) -> py.Expr:
        match items:
            case core.Apply(Primitive.RANGE, bounds) if self.module.builtin("range"):
                start, stop = map(self.term, bounds)
                return py.call("range", *([] if start == "0" else [start]), stop)
        return self.term(items)

    @contextmanager
    def inside(self, rounds: core.Rounds, *, is_statement: bool = False) -> Iterator[tuple[str, ...]]:
        """Gives the names of the loop's variables. Those of a `for` statement outlive it, and so keep their type."""
        for variable in rounds.variables:
            wanted, is_plain = python_name(variable.name), not variable.sort.leaf.cls
            purpose = variable.sort if is_plain else object()
            self._names[variable] = self.namer.lend(wanted, purpose if is_statement else None)
        names = tuple(self._names[variable] for variable in rounds.variables)
        yield names
        self.namer.take_back(names)

    @contextmanager
    def _expression_scope(self, steps: Sequence[Step]) -> Iterator[None]:
        yield
        self.namer.take_back(self._names[step.variable] for step in steps if isinstance(step, Let))

    def _bind(self, let: Let) -> py.Bind:
        value = self.term(let.value)
        self._values[let.variable] = let.value
        name = self._names[let.variable] = self.namer.lend(python_name(let.variable.name), value)
        return py.Bind(name, value)

    def passes(self, steps: Sequence[Step], result: Term | None = None) -> py.Expr:
        """The steps as one condition. A variable is bound where it is first used, if that is sure to be evaluated."""
        tests = []
        for at, step in enumerate(steps):
            if isinstance(step, Guard):
                tests.append(self.term(step.test))
            elif _is_next_used_plainly(step.variable, steps[at + 1 :], result):
                self._substitutes[step.variable] = self._bind(step)
            elif step.variable.optional:
                tests.append(py.item(py.tuple_of([self._bind(step), "True"]), 1))
            else:
                tests.append(is_not_none(self._bind(step)))
        return all_of(tests)

    def _block(self, block: core.Block) -> py.Expr:
        with self._expression_scope(block.steps):
            if any(isinstance(step, Guard) for step in block.steps):
                test = self.passes(block.steps, block.result)
                return chosen(test, self.term(block.result), "None")
            test, result = self.passes(block.steps, block.result), self.term(block.result)
            return result if test == "True" else py.item(py.tuple_of([test, result]), 1)

    def statements(self, steps: Iterable[Step], failure: Statement) -> Statements:
        """The steps as statements, which run `failure` if a guard fails."""
        statements: Statements = []
        tests: list[py.Expr] = []
        for step, following in pairwise([*steps, None]):
            if isinstance(step, Guard):
                tests.append(self.term(step.test))
            elif step and isinstance(following, Guard) and _asks_for_value(following.test, step.variable):
                self._substitutes[step.variable] = self._bind(step)
            elif step:
                statements += [*unless(all_of(tests), failure), self.assignment(step)]
                tests = []
        return [*statements, *unless(all_of(tests), failure)]

    def assignment(self, let: Let) -> Statement:
        bound = self._bind(let)
        return py.Keep(bound.name, bound.value)


def _is_next_used_plainly(variable: Local, later: Sequence[Step], result: Term | None) -> bool:
    """Whether the first read of the variable in the code is sure to be evaluated, and before any other."""
    steps = [*later, *([Guard(result)] if result else [])]
    readers = [at for at, step in enumerate(steps) if _reads(core.term_of(step), variable)]
    if not (readers and _reads_first_as_operand(core.term_of(first := steps[readers[0]]), variable)):
        return False
    if isinstance(first, Guard) or len(readers) == 1:
        return True
    # That binding may itself move into the step after it.
    following = steps[readers[0] + 1]
    return readers[1] > readers[0] + 1 and isinstance(following, Guard) and _reads(following.test, first.variable)


def _asks_for_value(test: Term, variable: Local) -> bool:
    return isinstance(test, core.Apply) and test.primitive is Primitive.PRESENT and test.operands[0] is variable


def _reads(term: Term, variable: Local) -> bool:
    return any(inner is variable for inner in core.walk(term))


def _reads_first_as_operand(term: Term, variable: Local) -> bool:
    if not isinstance(term, core.Apply):
        return term is variable
    return _reads_first_as_operand(next(each for each in term.operands if _reads(each, variable)), variable)
