"""One pattern as a Python function: tests in a straight line, a loop for each commutative op, then the new ops."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import assert_never

from odsgen.compiler.emit.python import primitives, views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import all_of, any_of, compare, is_none, is_not_none, unless, when
from odsgen.compiler.emit.python.code.literals import docstring
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.translator import Translator
from odsgen.compiler.lower import Body
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.core import Step
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.patterns import Matcher, Reading, Replacement
from odsgen.compiler.model.python_names import member_name
from odsgen.compiler.model.sorts import Kind

_READERS = {Reading.ATTRIBUTE: "constant_value", Reading.INTEGER: "integer_value", Reading.FLOAT: "exact_float"}
_BY_IDENTITY = (Kind.VALUE, Kind.ATTRIBUTE, Kind.ENUM, Kind.BLOCK)


def op_class_name(module: Module, op: Op) -> str:
    return module.qualified(op.name.partition(".")[0], op.class_name)


def emit_pattern(module: Module, pattern: pt.Pattern, name: str) -> views.Function:
    writer = _MatchWriter(module, pattern)
    writer.match_op(pattern.match, "op")
    for condition, written in zip(pattern.conditions, pattern.written_conditions, strict=True):
        writer.require(condition, f"not so: {' '.join(written.split())}")
    builder = _ReplacementWriter(writer)
    replaced = py.call("draft.replace", *builder.items(pattern.replacement))
    ending = when(replaced, [py.returning("True")]) if writer.has_loops else [py.returning(replaced)]
    attempt = (*builder.statements, *ending)
    writer.add(py.With(py.call("declared.Draft", "op", "rewriter", "DIALECT"), "draft", attempt))
    parameters = [py.parameter("op", op_class_name(module, pattern.match.op)), "rewriter: declared.Rewriter"]
    doc = docstring(pattern.summary or pattern.source, pattern.description)
    return module.function_view(name, parameters, "bool", [*writer.body(), py.returning("False")], doc)


def emit_producers(module: Module, pattern: pt.Pattern) -> py.Expr | None:
    """What must give the operands whose positions are fixed, so that the driver need not try the pattern on others."""
    given = dict(pattern.match.arguments)
    fixed = takewhile(lambda part: part.arity is Arity.ONE, pattern.match.op.of_role(Role.OPERAND))
    codes = [_producer(module, given.get(part)) for part in fixed]
    while codes and codes[-1] == "None":
        codes.pop()
    return py.Display("[]", tuple(codes)) if codes else None


def _producer(module: Module, matcher: Matcher | None) -> py.Expr:
    match matcher:
        case pt.Named(inner):
            return _producer(module, inner)
        case pt.Producer(op):
            return op_class_name(module, op)
        case pt.Number() | pt.Constant():
            return py.Text("ConstantLike")
    return "None"


class _MatchWriter:
    def __init__(self, module: Module, pattern: pt.Pattern) -> None:
        self.module = module
        self.bound: dict[Part, py.Expr] = {}
        self.translator = Translator(module, self.bound.__getitem__, taken=["op", "rewriter", "declared", "draft"])
        self.lowered = Body([*pattern.conditions, *pt.expressions_in(pattern.replacement)], parts_at_hand=True)
        self._blocks: list[py.Statements] = [[]]  # The function's, then that of each loop.
        self._loops: list[tuple[tuple[str, ...], py.Expr]] = []
        self._subject = ""  # The part that is being matched, in words.

    @property
    def has_loops(self) -> bool:
        return bool(self._loops)

    def body(self) -> py.Statements:
        statements = self._blocks[-1]
        for (targets, source), outer in zip(self._loops[::-1], self._blocks[-2::-1], strict=True):
            statements = [*outer, py.For(targets, source, tuple(statements))]
        return statements

    def follow(self, steps: Iterable[Step], reason: str) -> None:
        self._add_tests(self.translator.statements(steps, py.returning("False")), reason)

    def require(self, condition: ex.Expr, reason: str) -> None:
        self.follow(self.lowered.require(condition), reason)

    def test(self, test: py.Expr, fault: str) -> None:
        """`fault` says what is wrong with the part at hand if the test fails."""
        self._add_tests(unless(test, py.returning("False")), f"{self._subject} {fault}")

    def _add_tests(self, statements: Sequence[py.Statement], reason: str) -> None:
        """Where the statements return False, the pattern declines. Tests with one reason become one."""
        decline = all_of(["rewriter._explains", py.call("rewriter.decline", py.Text(reason))])
        failure = (py.Simple("", decline), py.Simple("continue")) if self._loops else (py.returning(decline),)
        block = self._blocks[-1]
        for statement in statements:
            if not isinstance(statement, py.If):
                block += failure if statement == py.returning("False") else [statement]
            elif block and isinstance(last := block[-1], py.If) and last.then == failure:
                block[-1] = py.If(any_of([last.test, statement.test]), failure)
            else:
                block.append(py.If(statement.test, failure))

    def add(self, statement: py.Statement) -> None:
        self._blocks[-1].append(statement)

    def keep(self, code: py.Expr, wanted: str) -> str:
        """A variable that holds what the code gives."""
        if isinstance(code, str) and code.isidentifier():
            return code
        name = self.translator.fresh(wanted)
        self.add(py.Keep(name, code))
        return name

    def match_op(self, producer: pt.Producer, op: str) -> None:
        codes = {part: f"{op}.{member_name(part.name)}" for part, _ in producer.arguments}
        if pair := producer.swappable:
            orders = py.tuple_of([f"{op}.operands", f"{op}.operands[::-1]"])
            codes |= {
                part: self.translator.fresh(self._name(dict(producer.arguments)[part], part.name)) for part in pair
            }
            self._loops.append((tuple(codes[part] for part in pair), orders))
            self._blocks.append([])
        for part, matcher in producer.arguments:
            code = codes[part]
            self._subject = f"'{part.name}'" if op == "op" else f"'{part.name}' of {producer.op.mnemonic}"
            if part.may_be_absent and not isinstance(matcher, pt.Capture | pt.Absent | pt.Anything | pt.Fixed):
                code = self.keep(code, part.name)
                self.test(is_not_none(code), "is absent")
            self.match(matcher, code, part.sort.item is not None)

    def _name(self, matcher: Matcher, otherwise: str) -> str:
        is_first_use = isinstance(matcher, pt.Capture) and matcher.variable not in self.bound
        return matcher.variable.name if isinstance(matcher, pt.Capture) and is_first_use else otherwise

    def match(self, matcher: Matcher, code: py.Expr, is_list: bool = False) -> None:
        match matcher:
            case pt.Anything():
                pass
            case pt.Absent():
                self.test(is_none(code), "is present")
            case pt.Capture(variable):
                self._capture(variable, code)
            case pt.Fixed(variable, condition, written):
                self.bound[variable] = code
                self.require(condition, f"{self._subject} is not {written}")
            case pt.Number(number):
                literal = primitives.literal(self.module, number)
                self.test(py.call("declared.is_number", code, literal), f"is not the constant {number.value}")
            case pt.Constant(reading, inner):
                held = self.keep(py.call(f"declared.{_READERS[reading]}", code), self._name(inner, "held"))
                kind = "" if reading is Reading.ATTRIBUTE else f" {reading.value}"
                self.test(is_not_none(held), f"is not a constant{kind}")
                self.match(inner, held)
            case pt.Items(items):
                self.test(compare(py.call("len", code), "==", str(len(items))), f"is not a list of {len(items)}")
                subject = self._subject
                for index, item in enumerate(items):
                    self._subject = f"item {index} of {subject}"
                    self.match(item, py.item(code, index))
            case pt.Named(inner, capture):
                is_new = capture.variable not in self.bound
                self.match(capture, code)
                self.match(inner, self.bound[capture.variable] if is_new else code, is_list)
            case pt.Producer():
                self._producer(matcher, code, is_list=is_list)
            case _:
                assert_never(matcher)

    def _capture(self, variable: Part, code: py.Expr) -> None:
        fault = f"is not the same as ${variable.name}"
        if variable in self.bound and variable.sort.leaf.kind is Kind.FLOAT:
            self.test(py.call(primitives.float_function(self.module, "identical"), code, self.bound[variable]), fault)
        elif variable in self.bound:
            self.test(compare(code, "is" if variable.sort.kind in _BY_IDENTITY else "==", self.bound[variable]), fault)
        else:
            self.bound[variable] = self.keep(code, variable.name)

    def _producer(self, producer: pt.Producer, code: py.Expr, *, is_list: bool) -> None:
        fault = f"is not from {producer.op.name}"
        if is_list:
            self.test(code, fault)
        op = self.keep(py.attribute(py.item(code, 0) if is_list else code, "owner"), f"{producer.op.mnemonic}_op")
        self.test(py.call("isinstance", op, op_class_name(self.module, producer.op)), fault)
        if is_list:
            self.test(compare(f"{op}.results", "==", code), f"is not all the results of {producer.op.name}")
        elif producer.result is not None:
            self.test(
                compare(py.attribute(code, "index"), "==", str(producer.result)), f"is not result #{producer.result}"
            )
        elif any(part.is_list for part in producer.op.of_role(Role.RESULT)):
            self.test(compare(py.call("len", f"{op}.results"), "==", "1"), "is one of several results")
        self.match_op(producer, op)


class _ReplacementWriter:
    """Gathers the statements that build the new ops. The tests that they need go to the matcher, before any is run."""

    def __init__(self, matcher: _MatchWriter) -> None:
        self.matcher = matcher
        self.statements: py.Statements = []
        self._names: dict[pt.Built | pt.Materialized, str] = {}

    def items(self, listed: pt.Listed) -> list[py.Expr]:
        codes: list[py.Expr] = []
        for item in listed.items:
            if isinstance(item, pt.Listed):
                codes += self.items(item)
            elif isinstance(item, pt.Built):
                codes.append(py.starred(py.attribute(self.code(item), "results")))
            else:
                is_several = isinstance(item, pt.Given) and item.value.sort.item
                codes.append(py.starred(self.code(item)) if is_several else self.code(item))
        return codes

    def code(self, replacement: Replacement, *, optional: bool = False) -> py.Expr:
        match replacement:
            case pt.Given(value):
                return self._expression(value, optional=optional)
            case pt.ReplacedType(None):
                return py.call("rt.types", "op.results")
            case pt.ReplacedType(index):
                return py.attribute(py.call("draft.result", "op", str(index)), "type")
            case pt.TypeOf(value):
                return py.attribute(self.code(value), "type")
            case pt.Picked(source, index):
                return self._picked(source, index)
            case pt.Listed():
                codes = self.items(replacement)
                return (
                    codes[0].value
                    if len(codes) == 1 and isinstance(codes[0], py.Labelled)
                    else py.Display("[]", tuple(codes))
                )
            case pt.Built() | pt.Materialized():
                return self._names.get(replacement) or self._make(replacement)
            case _:
                assert_never(replacement)

    def _expression(self, value: ex.Expr, *, optional: bool) -> py.Expr:
        block, translator = self.matcher.lowered.value(value, optional=optional), self.matcher.translator
        self.matcher.follow(block.steps, "an expression in 'replace' has no value")
        return translator.term(block.result)

    def _picked(self, source: pt.Built, index: int) -> py.Expr:
        results, op = source.op.of_role(Role.RESULT), self.code(source)
        is_fixed = all(part.arity is Arity.ONE for part in results)
        return (
            py.attribute(op, member_name(results[index].name)) if is_fixed else py.call("draft.result", op, str(index))
        )

    def _argument(self, op: Op, part: Part, value: Replacement) -> py.Expr:
        code = self.code(value, optional=part.arity is Arity.OPTIONAL)
        if part.role is Role.RESULT and part not in op.arguments:
            return py.Labelled("results=", code if part.is_list else py.Display("[]", (code,)))
        return py.Labelled(f"{member_name(part.name)}=", code)

    def _make(self, made: pt.Built | pt.Materialized) -> str:
        if isinstance(made, pt.Materialized):
            stem, function = "constant", "draft.constant"
            arguments = [self._expression(made.value, optional=False), self.code(made.type)]
        else:
            stem, function = f"new_{made.op.mnemonic}", op_class_name(self.matcher.module, made.op)
            function += f".{member_name(made.builder.name)}" if made.builder else ""
            arguments = [self._argument(made.op, part, value) for part, value in made.arguments]
        name = self._names[made] = self.matcher.translator.fresh(stem)
        self.statements.append(py.Assign(name, py.call(function, *arguments)))
        return name
