"""The terms of the core form as C++ expressions, and its steps as statements."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby
from typing import assert_never

from odsgen.compiler.emit.tablegen.cpp import primitives
from odsgen.compiler.emit.tablegen.cpp.values import cpp_type, literal, taken
from odsgen.compiler.emit.tablegen.names import Names
from odsgen.compiler.emit.tablegen.text import InexpressibleError, braced, negated
from odsgen.compiler.lower import Body, lower_condition, lower_constraint, lower_function, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Apply, Step, Term
from odsgen.compiler.model.expressions import Constraint, Expr, Function, Literal, Local, Part, Role, This
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.sorts import BOOL, VALUE, Kind, Sort


@dataclass(frozen=True)
class Emitter:
    """The C++ of one function. What it knows is code, of the type that `cpp_type` gives."""

    names: Names
    context: str | None  # An `MLIRContext *`.
    parts: Mapping[Part, str] = field(default_factory=dict)  # For an op's attribute: what is stored, or null.
    types: Mapping[Part, str] = field(default_factory=dict)  # Of operands and results that do not exist yet.
    op: str | None = None
    variables: dict[Local, str] = field(default_factory=dict)
    _numbers: Iterator[int] = field(default_factory=count)
    # The constraints and functions that the expression at hand calls: a name and a definition for each.
    _called: dict[Constraint | Function, tuple[str, str]] = field(default_factory=dict)

    def fresh(self, stem: str) -> str:
        words = re.findall(r"[A-Za-z][A-Za-z0-9]*", stem) or ["value"]
        return f"{'_'.join(words[:5])}_{next(self._numbers)}"

    def need_context(self) -> str:
        if self.context is None:
            raise InexpressibleError("makes a type or attribute where C++ has no context")
        return self.context

    def need_op(self) -> str:
        if self.op is None:
            raise InexpressibleError("needs the op before it exists")
        return self.op

    def condition(self, condition: Expr) -> str:
        return self.expression(lower_condition(condition))

    def required(self, expr: Expr, wanted: Sort, give_up: str, *, optional: bool = False) -> tuple[list[str], str]:
        """For an op that is still to be made: statements that run `give_up` if there is no value, and the value."""
        block = Body([expr], unbuilt=True).value(expr, optional=optional)
        return self.statements(block.steps, give_up), self.expression(block.result, wanted)

    def statements(self, steps: Iterable[Step], give_up: str) -> list[str]:
        return list(self._steps(steps, give_up, whole=True))

    def expression(self, term: Term, wanted: Sort | None = None) -> str:
        """An expression that brings along what it calls."""
        inner = replace(self, _called={})
        code = inner.code(term, wanted)
        definitions = [definition for _, definition in inner._called.values()]
        return _evaluated(wanted or term.sort, definitions, code, optional=core.is_optional(term))

    def code(self, term: Term, wanted: Sort | None = None) -> str:
        """`wanted` is a wider sort, such as a list of types for an empty list."""
        if wanted and isinstance(term, Apply) and term.primitive is Primitive.LIST:
            term = Apply(Primitive.LIST, term.operands, wanted)
        code = self._code(term)
        if wanted is None or cpp_type(wanted) == cpp_type(term.sort):
            return code
        return f"::odsgen::as<{cpp_type(wanted, optional=core.is_optional(term))}>({code})"

    def _code(self, term: Term) -> str:
        match term:
            case Apply():
                return primitives.applied(self, term)
            case Literal():
                return literal(term)
            case Local():
                return self.variables[term]
            case This():
                return self.need_op()
            case core.Nothing():
                return "std::nullopt"
            case core.Read():
                return self._read(term)
            case core.All(steps):
                return self._all(steps)
            case core.Either(options):
                return f"({' || '.join(map(self.code, options))})"
            case core.Block(steps, result):
                lines = list(self._steps(steps, "return {};"))
                return _evaluated(term.sort, lines, self.code(result), optional=core.is_optional(term))
            case core.Choose(test, then, otherwise, sort):
                type = cpp_type(sort, optional=core.is_optional(term))
                first, second = (f"static_cast<{type}>({self.code(each, sort)})" for each in (then, otherwise))
                return f"({self.code(test)} ? {first} : {second})"
            case core.Each(every, rounds, test):
                head, names = self.loop(rounds)
                found = negated(self.code(test)) if every else self.code(test)
                loop = braced(head, [*names, f"if ({found}) return {str(not every).lower()};"])
                return _evaluated(BOOL, [loop], str(every).lower())
            case core.Collect():
                return self.collected(term)
            case _:
                assert_never(term)

    def _steps(self, steps: Iterable[Step], give_up: str, *, whole: bool = False) -> Iterator[str]:
        code = self.expression if whole else self.code
        for is_guard, run in groupby(steps, lambda step: isinstance(step, core.Guard)):
            if is_guard:
                yield f"if ({' || '.join(negated(code(core.term_of(step))) for step in run)}) {give_up}"
            else:
                for let in (step for step in run if isinstance(step, core.Let)):
                    value = code(let.value)
                    yield f"[[maybe_unused]] auto {self._bind(let.variable)} = {value};"

    def _all(self, steps: Sequence[Step]) -> str:
        """The guards after the last binding are the result."""
        cut = max((at + 1 for at, step in enumerate(steps) if isinstance(step, core.Let)), default=0)
        lines = list(self._steps(steps[:cut], "return false;"))
        return _evaluated(
            BOOL, lines, f"({' && '.join(self.code(core.term_of(step)) for step in steps[cut:]) or 'true'})"
        )

    def _bind(self, variable: Local) -> str:
        name = self.variables[variable] = self.fresh(variable.name)
        return name

    def loop(self, rounds: core.Rounds, *, whole: bool = False) -> tuple[str, list[str]]:
        """The head of a `for`, and the statements that start its body."""
        first, *others = [self.expression(items) if whole else self.code(items) for items in rounds.lists]
        names = [self._bind(variable) for variable in rounds.variables]
        if not others:
            return f"for ([[maybe_unused]] auto {names[0]} : {first})", []
        row = self.fresh("row")  # A lambda cannot capture a structured binding.
        copies = [f"[[maybe_unused]] auto {name} = std::get<{at}>({row});" for at, name in enumerate(names)]
        return f"for (auto {row} : ::llvm::zip({', '.join([first, *others])}))", copies

    def collected(self, collect: core.Collect) -> str:
        """The list; or nothing, if an item is."""
        assert collect.sort.item
        (head, body), items = self.loop(collect.rounds), self.fresh("items")
        body += [f"if ({negated(self.code(collect.keep))}) continue;"] if collect.keep else []
        item, optional = self.code(collect.item, collect.sort.item), core.is_optional(collect.item)
        if optional:
            body += [f"auto {(name := self.fresh('item'))} = {item};", f"if (!{name}) return {{}};"]
            item = taken(name, collect.sort.item)
        loop = braced(head, [*body, f"{items}.push_back({item});"])
        return _evaluated(collect.sort, [f"{cpp_type(collect.sort)} {items};", loop], items, optional=optional)

    def callee(self, called: Constraint | Function) -> str:
        """The name of a lambda for it, which is defined once however often the expression calls it."""
        if called not in self._called:
            parameters = (called.subject,) if isinstance(called, Constraint) else called.parameters
            body = lower_constraint(called) if isinstance(called, Constraint) else lower_function(called)
            inner = replace(self, variables={})
            declared = ", ".join(f"[[maybe_unused]] {cpp_type(each.sort)} {inner._bind(each)}" for each in parameters)
            head = f"[&]({declared}) -> {cpp_type(body.sort, optional=core.is_optional(body))}"
            statement = f"return {inner.code(body)};"
            name = self.fresh(f"is_{called.name}" if isinstance(called, Constraint) else called.name)
            self._called[called] = name, braced(f"auto {name} = {head}", [statement], ";")
        return self._called[called][0]

    def _read(self, read: core.Read) -> str:
        part = read.part
        if read.types and part in self.types:
            return self.types[part]
        if part not in self.parts:
            raise InexpressibleError(f"needs '{part.name}' where C++ does not have it")
        value = self.parts[part]
        if read.types:
            types = primitives.types_of(value, part.sort if part.is_list else VALUE)
            return f"({value} ? {types} : ::mlir::Type())" if part.may_be_absent else types
        return self._attribute(part, value) if part.role is Role.ATTRIBUTE else value

    def _attribute(self, part: Part, stored: str) -> str:
        if part.is_unit:
            return f"bool({stored})"
        if part.default:
            stored = f"({stored} ? ::mlir::Attribute({stored}) : {self.code(lower_value(part.default))})"
        if part.sort.kind is not Kind.ENUM:
            return stored
        case = f"::llvm::cast<::mlir::IntegerAttr>({stored}).getValue().getLimitedValue()"
        return f"({stored} ? std::optional({case}) : std::nullopt)" if part.may_be_absent else case


def _evaluated(sort: Sort, lines: Sequence[str], value: str, *, optional: bool = False) -> str:
    """One expression for the statements and then `value`."""
    return (
        braced(f"[&]() -> {cpp_type(sort, optional=optional)}", [*lines, f"return {value};"], "()") if lines else value
    )
