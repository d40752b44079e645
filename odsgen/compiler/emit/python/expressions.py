"""Expressions as Python that never raises.

An expression that may have no value becomes code with guards: tests under which the code is safe. A condition
becomes the tests under which it is known to be true, or known to be false; so no third truth value exists at run time.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from odsgen.compiler.emit.python import calls, truth
from odsgen.compiler.emit.python.conditions import Condition, Test, all_of, any_of, comparison, text_of, truthy
from odsgen.compiler.emit.python.private_names import Namer
from odsgen.compiler.emit.python.source import Lines, call, string, tuple_of
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import hook_results
from odsgen.compiler.model.expressions import Expr, Local, Loop, Part
from odsgen.compiler.model.python_names import RESERVED_IN_OPS, case_name, member_name, parameter_name, python_name
from odsgen.compiler.model.sorts import BOOL, Kind

if TYPE_CHECKING:
    from odsgen.compiler.emit.python.module import Module

_NARROWABLE = re.compile(r"\w+(\.\w+|\[-?\d+\])*")  # What a type checker can keep facts about.


@dataclass(slots=True)
class Code:
    text: str
    guards: Condition = ()
    is_atom: bool = True

    @property
    def atom(self) -> str:
        return self.text if self.is_atom else f"({self.text})"


def accessor(part: Part) -> str:
    return f"self.{member_name(part.name)}"


class Emitter:
    """Writes the expressions of one Python function.

    `read` gives the code for a part. Where an op does not exist yet, `types` names the variables with its types.
    """

    def __init__(self, module: Module, read: Callable[[Part], str] = accessor, *, may_raise: bool = False) -> None:
        self.module = module
        self.read = read
        self.may_raise = may_raise  # Whether making an invalid type raises, rather than having no value.
        self.types: Mapping[Part, str] = {}
        self.symbols = "ir.SymbolTables()"
        self.namer = Namer(RESERVED_IN_OPS | {"p", "show", "symbols", "text"})
        self.guard_count = 0
        self._names: dict[object, str] = {}
        self._narrows = True

    def declare(self, key: object, wanted: str) -> str:
        """The variable for `key`."""
        if key not in self._names:
            self._names[key] = self.namer.fresh(python_name(wanted, RESERVED_IN_OPS))
        return self._names[key]

    def substitute(self, variable: Local, code: Code) -> None:
        """From now on, `variable` stands for that code."""
        self._names[variable] = code.atom

    @contextmanager
    def apart_from_guards(self) -> Iterator[None]:
        """For code that does not directly follow its guards, so that it cannot use what they bind or narrow."""
        outer, self._narrows = self._narrows, False
        yield
        self._narrows = outer

    def guarded(self, code: Code, stem: str, test: Callable[[str], Test], *, narrows: bool = False) -> Code:
        """`code` with one more guard, which keeps a value that took work in a variable."""
        self.guard_count += 1
        first = later = code.atom
        if not self._narrows:
            later = f"rt.known({code.text})" if narrows else later
        elif not _NARROWABLE.fullmatch(code.text):
            later = self.declare(code.text, stem)
            first = f"({later} := {code.atom})"
        return Code(later, all_of(code.guards, [test(first)]))

    def not_none(self, code: Code, stem: str) -> Code:
        return self.guarded(code, stem, lambda text: comparison(text, "is not", "None"), narrows=True)

    def instance(self, code: Code, cls: str) -> Code:
        stem = "attribute" if cls.endswith("Attr") else "type"
        return self.guarded(code, stem, lambda text: truthy(call("isinstance", text, cls)), narrows=True)

    def truth(self, expr: Expr, *, wanted: bool = True, known: frozenset[str] = frozenset()) -> Condition:
        return truth.emit_truth(self, expr, wanted, known)

    def returning(self, code: Code, annotation: str) -> Lines:
        """By way of a variable where the code may be of `Any`, which a typed function must not hand on."""
        if code.text.endswith(")") and not code.text.startswith("rt.known(") and code.is_atom:
            return [f"return {code.text}"]
        result = self.declare("the result", "result")
        return [f"{result}: {annotation} = {code.text}", f"return {result}"]

    def value(self, expr: Expr) -> Code:
        code, may_be_none = self.nullable(expr)
        return self.not_none(code, _stem(expr)) if may_be_none else code

    def nullable(self, expr: Expr) -> tuple[Code, bool]:
        """The code, and whether it gives None when there is no value."""
        match expr:
            case ex.PartRef(part):
                return Code(self.read(part)), part.may_be_absent
            case ex.Field(subject, name, _, optional):
                code = self.value(subject)
                is_generated = subject.sort.cls and subject.sort.cls.dialect and subject.sort.kind is not Kind.VALUE
                return Code(f"{code.atom}.{parameter_name(name) if is_generated else name}", code.guards), optional
            case ex.HookCall(hook, arguments, sort, optional):
                returns = hook_results.of_sort(sort, self.module.class_name, optional)
                return self.call(self.module.checked_hook(hook, returns), *arguments), optional
            case ex.Invoke(function, arguments):
                name, optional = self.module.function(function)
                return self.call(name, *arguments), optional
            case ex.Make():
                return self._make(expr)
            case ex.Call():
                return calls.emit_call(self, expr)
        return self._plain(expr), False

    def call(self, function: str, *arguments: Expr) -> Code:
        codes = [self.value(argument) for argument in arguments]
        return Code(call(function, *(code.text for code in codes)), all_of(*(code.guards for code in codes)))

    def _make(self, expr: ex.Make) -> tuple[Code, bool]:
        given = list(expr.arguments)
        while given and given[-1] is None:
            given.pop()
        codes = [self._optional_argument(argument) if argument else Code("None") for argument in given]
        get = f"{self.module.class_name(expr.cls)}.get"
        is_fixed = not expr.cls.dialect and not any(isinstance(e, ex.PartRef | Local | ex.This) for e in ex.walk(expr))
        is_safe = self.may_raise or is_fixed or not given
        texts = [code.text for code in codes]
        text = call(get, *texts) if is_safe else call("rt.try_make", get, *texts)
        return Code(text, all_of(*(code.guards for code in codes))), not is_safe

    def _optional_argument(self, argument: Expr) -> Code:
        """An optional attribute, such as an encoding, is handed on as it is."""
        is_optional = isinstance(argument, ex.Field) and argument.optional and argument.sort.kind is Kind.ATTRIBUTE
        return self.nullable(argument)[0] if is_optional else self.value(argument)

    def _plain(self, expr: Expr) -> Code:
        match expr:
            case ex.Literal():
                return self._literal(expr)
            case Local():
                return Code(self.declare(expr, expr.name))
            case ex.This():
                return Code("self")
            case ex.Cast(subject, sort):
                return self.instance(self.value(subject), self.module.python_class(sort))
            case ex.ListOf(items):
                codes = [self.value(item.items if isinstance(item, ex.Splice) else item) for item in items]
                texts = [
                    f"*{c.atom}" if isinstance(i, ex.Splice) else c.text for i, c in zip(items, codes, strict=True)
                ]
                return Code(tuple_of(texts), all_of(*(code.guards for code in codes)))
            case ex.Comprehension():
                return self._comprehension(expr)
            case ex.If() if expr.sort != BOOL:
                return self._conditional(expr)
        return self.decided(expr)

    def _literal(self, literal: ex.Literal) -> Code:
        value, enum = literal.value, literal.sort.enum
        if enum:
            word = next((word for word, number in enum.cases if number == value), None)
            cls = self.module.class_name(enum)
            return Code(f"{cls}({value})" if word is None else f"{cls}.{case_name(word)}")
        if isinstance(value, str):
            return Code(string(value))
        return Code("ir.DYNAMIC" if value == ex.DYNAMIC else repr(value))

    def decided(self, condition: Expr) -> Code:
        """A condition as a value."""
        with self.apart_from_guards():
            before, holds = self.guard_count, self.truth(condition)
            guards = any_of([holds, self.truth(condition, wanted=False)]) if self.guard_count > before else ()
        return Code(text_of(holds), guards, is_atom=False)

    def _conditional(self, expr: ex.If) -> Code:
        decided = self.decided(expr.condition)
        with self.apart_from_guards():
            holds, fails = self.truth(expr.condition), self.truth(expr.condition, wanted=False)
            then, otherwise = self.value(expr.then), self.value(expr.otherwise)
        branches = [all_of(holds, then.guards), all_of(fails, otherwise.guards)]
        guards = decided.guards if branches == [holds, fails] else any_of(branches)
        return Code(f"{then.atom} if {decided.text} else {otherwise.atom}", guards, is_atom=False)

    def loop_header(self, loop: Loop) -> Code:
        """`for a, b in ...`, without the loop's condition."""
        lists = [self.value(items) for items in loop.lists]
        names = ", ".join(self.declare(variable, variable.name) for variable in loop.variables)
        guards = all_of(*(code.guards for code in lists))
        if len(lists) == 1:
            return Code(f"for {names} in {lists[0].atom}", guards)
        lengths = [comparison(f"len({lists[0].text})", "==", f"len({other.text})") for other in lists[1:]]
        if spelt_out(loop) is not None:
            lengths = []
        self.guard_count += len(lengths)
        return Code(f"for {names} in {call('rt.zipped', *(code.text for code in lists))}", all_of(guards, lengths))

    def _comprehension(self, expr: ex.Comprehension) -> Code:
        header = self.loop_header(expr.loop)
        kept = self.decided(expr.loop.condition) if expr.loop.condition else None
        with self.apart_from_guards():
            item = self.value(expr.item)
        loop = f"{header.text} if {kept.text}" if kept else header.text
        checks = [(kept.guards if kept else (), header.text), (item.guards, loop)]
        guards = [truthy(f"all({text_of(needed)} {over})") for needed, over in checks if needed]
        return Code(f"tuple({item.text} {loop})", all_of(header.guards, guards))


def spelt_out(loop: Loop) -> list[tuple[Expr, ...]] | None:
    """The values of the variables in each round, if the definition says how many rounds there are."""
    lists = [ex.children(items) for items in loop.lists]
    for items in loop.lists:
        if not isinstance(items, ex.ListOf) or any(isinstance(item, ex.Splice) for item in items.items):
            return None
    return list(zip(*lists, strict=True)) if len(set(map(len, lists))) == 1 else None


def _stem(expr: Expr) -> str:
    """A name for a variable that holds the value."""
    match expr:
        case ex.Field(name=name):
            return name.rpartition(".")[2]
        case ex.HookCall(hook=hook):
            return hook.function
    return "found"
