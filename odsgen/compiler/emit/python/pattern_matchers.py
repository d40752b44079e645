"""One pattern as a Python function: tests in a straight line, a loop for each commutative op, then the new ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from odsgen.compiler.emit.python.conditions import Condition, Test, all_of, comparison, truthy, unless
from odsgen.compiler.emit.python.expressions import Emitter
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Def, Lines, block, call, docstring, indented, tuple_of
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.patterns import Matcher, Reading, Replacement
from odsgen.compiler.model.python_names import member_name
from odsgen.compiler.model.sorts import Kind

_READERS = {Reading.ATTRIBUTE: "constant_value", Reading.INTEGER: "integer_value", Reading.FLOAT: "float_value"}
_BY_IDENTITY = (Kind.VALUE, Kind.ATTRIBUTE, Kind.ENUM, Kind.BLOCK)


def op_class_name(module: Module, op: Op) -> str:
    return module.qualified(op.name.partition(".")[0], op.class_name)


def emit_pattern(module: Module, pattern: pt.Pattern, name: str) -> Def:
    writer = _MatchWriter(module, pattern)
    writer.match_op(pattern.match, "op")
    writer.require(all_of(*(writer.emitter.truth(condition) for condition in pattern.conditions)))
    builder = _ReplacementWriter(writer.emitter)
    values = builder.items(pattern.replacement)
    writer.require(builder.guards)
    accept = block(f"if {call('draft.replace', *values)}", ["return True"])
    writer.add(block("with declared.Draft(op, rewriter, DIALECT) as draft", [*builder.lines, *accept]))
    parameters = [f"op: {op_class_name(module, pattern.match.op)}", "rewriter: declared.Rewriter"]
    doc = docstring(pattern.summary or pattern.source, pattern.description)
    return Def(name, parameters, "bool", [*writer.lines, "return False"], doc)


def _used_variables(pattern: pt.Pattern) -> set[Part]:
    matchers = list(pt.walk_matcher(pattern.match))
    fixed = [each.condition for each in matchers if isinstance(each, pt.Fixed)]
    exprs = (*fixed, *pattern.conditions, *pt.expressions_in(pattern.replacement))
    captures = Counter(each.variable for each in matchers if isinstance(each, pt.Capture))
    return {part for expr in exprs for part in ex.parts_in(expr)} | {p for p, count in captures.items() if count > 1}


class _MatchWriter:
    def __init__(self, module: Module, pattern: pt.Pattern) -> None:
        self.module = module
        self.lines: Lines = []
        self.depth = 0  # of loops
        self.bound: dict[Part, str] = {}
        self.used = _used_variables(pattern)
        self.emitter = Emitter(module, self.bound.__getitem__)
        self.emitter.namer.taken |= {"op", "rewriter", "declared", "draft", *(o.class_name for o in module.dialect.ops)}

    def add(self, lines: Iterable[str]) -> None:
        for _ in range(self.depth):
            lines = indented(lines)
        self.lines += lines

    def require(self, condition: Condition) -> None:
        self.add(unless(condition, "continue" if self.depth else "return False"))

    def test(self, test: Test) -> None:
        self.require((test,))

    def fresh(self, wanted: str) -> str:
        return self.emitter.declare(object(), wanted)

    def keep(self, code: str, wanted: str) -> str:
        """A variable that holds what the code gives."""
        if code.isidentifier():
            return code
        name = self.fresh(wanted)
        self.add([f"{name} = {code}"])
        return name

    def target(self, matcher: Matcher, wanted: str) -> str:
        """A name to unpack something into."""
        if isinstance(matcher, pt.Capture) and matcher.variable not in self.bound:
            return self.fresh(matcher.variable.name) if matcher.variable in self.used else "_"
        return "_" if isinstance(matcher, pt.Anything) else self.fresh(wanted)

    def match_op(self, producer: pt.Producer, op: str) -> None:
        codes = {part: f"{op}.{member_name(part.name)}" for part, _ in producer.arguments}
        if pair := producer.swappable:
            orders = [tuple_of(codes[part] for part in order) for order in (pair, pair[::-1])]
            codes |= {part: self.target(dict(producer.arguments)[part], part.name) for part in pair}
            self.add([f"for {', '.join(codes[part] for part in pair)} in {', '.join(orders)}:"])
            self.depth += 1
        for part, matcher in producer.arguments:
            code = codes[part]
            if part.may_be_absent and not isinstance(matcher, pt.Capture | pt.Absent | pt.Anything | pt.Fixed):
                code = self.keep(code, part.name)
                self.test(comparison(code, "is not", "None"))
            self.match(matcher, code, part.sort.item is not None)

    def match(self, matcher: Matcher, code: str, is_list: bool = False) -> None:
        match matcher:
            case pt.Anything():
                pass
            case pt.Absent():
                self.test(comparison(code, "is", "None"))
            case pt.Capture(variable):
                self._capture(variable, code)
            case pt.Fixed(variable, condition):
                self.bound[variable] = code
                self.require(self.emitter.truth(condition))
            case pt.Number(number):
                self.test(truthy(call("declared.is_number", code, repr(number))))
            case pt.Constant(reading, inner):
                wanted = inner.variable.name if isinstance(inner, pt.Capture) else "held"
                held = self.keep(f"declared.{_READERS[reading]}({code})", wanted)
                self.test(comparison(held, "is not", "None"))
                self.match(inner, held)
            case pt.Items(items):
                self._items(items, code)
            case pt.Named(inner, capture):
                is_new = capture.variable not in self.bound
                self.match(capture, code)
                self.match(inner, self.bound.get(capture.variable, code) if is_new else code, is_list)
            case pt.Producer():
                self._producer(matcher, code, is_list=is_list)
            case _:
                assert_never(matcher)

    def _capture(self, variable: Part, code: str) -> None:
        if variable in self.bound:
            self.test(comparison(code, "is" if variable.sort.kind in _BY_IDENTITY else "==", self.bound[variable]))
        elif variable in self.used:
            self.bound[variable] = self.keep(code, variable.name)

    def _items(self, items: tuple[Matcher, ...], code: str) -> None:
        self.test(comparison(f"len({code})", "==", str(len(items))))
        for index, item in enumerate(items):
            self.match(item, f"{code}[{index}]")

    def _producer(self, producer: pt.Producer, code: str, *, is_list: bool) -> None:
        if is_list:
            self.test(truthy(code))
        op = self.keep(f"{code}[0].owner" if is_list else f"{code}.owner", f"{producer.op.mnemonic}_op")
        tests = [truthy(call("isinstance", op, op_class_name(self.module, producer.op)))]
        if is_list:
            tests.append(comparison(f"{op}.results", "==", code))
        elif producer.result is not None:
            tests.append(comparison(f"{code}.index", "==", str(producer.result)))
        elif any(part.is_list for part in producer.op.of_role(Role.RESULT)):
            tests.append(comparison(f"len({op}.results)", "==", "1"))
        self.require(tuple(tests))
        self.match_op(producer, op)


class _ReplacementWriter:
    """Gathers the statements that build the new ops, and the tests that must pass before any is run."""

    def __init__(self, emitter: Emitter) -> None:
        self.emitter = emitter
        self.lines: Lines = []
        self.guards: Condition = ()
        self._names: dict[pt.Built | pt.Materialized, str] = {}

    def items(self, listed: pt.Listed) -> list[str]:
        codes: list[str] = []
        for item in listed.items:
            if isinstance(item, pt.Listed):
                codes += self.items(item)
            elif isinstance(item, pt.Built):
                codes.append(f"*{self.code(item)}.results")
            else:
                is_several = isinstance(item, pt.Given) and item.value.sort.item
                codes.append(f"*{self.code(item)}" if is_several else self.code(item))
        return codes

    def code(self, replacement: Replacement, *, optional: bool = False) -> str:
        match replacement:
            case pt.Given(value):
                return self._expression(value, optional=optional)
            case pt.ReplacedType(index):
                return "rt.types(op.results)" if index is None else f"draft.result(op, {index}).type"
            case pt.TypeOf(value):
                return f"{self.code(value)}.type"
            case pt.Picked(source, index):
                return self._picked(source, index)
            case pt.Listed():
                codes = self.items(replacement)
                return codes[0][1:] if len(codes) == 1 and codes[0][0] == "*" else f"[{', '.join(codes)}]"
            case pt.Built() | pt.Materialized():
                return self._names.get(replacement) or self._make(replacement)
            case _:
                assert_never(replacement)

    def _expression(self, value: ex.Expr, *, optional: bool) -> str:
        code = self.emitter.nullable(value)[0] if optional else self.emitter.value(value)
        self.guards = all_of(self.guards, code.guards)
        return code.atom

    def _picked(self, source: pt.Built, index: int) -> str:
        results, op = source.op.of_role(Role.RESULT), self.code(source)
        is_fixed = all(part.arity is Arity.ONE for part in results)
        return f"{op}.{member_name(results[index].name)}" if is_fixed else f"draft.result({op}, {index})"

    def _argument(self, op: Op, part: Part, value: Replacement) -> str:
        code = self.code(value, optional=part.arity is Arity.OPTIONAL)
        if part.role is Role.RESULT and part not in op.arguments:
            return f"results={code}" if part.is_list else f"results=[{code}]"
        return f"{member_name(part.name)}={code}"

    def _make(self, made: pt.Built | pt.Materialized) -> str:
        if isinstance(made, pt.Materialized):
            stem, function = "constant", "draft.constant"
            arguments = [self._expression(made.value, optional=False), self.code(made.type)]
        else:
            stem, function = f"new_{made.op.mnemonic}", op_class_name(self.emitter.module, made.op)
            function += f".{member_name(made.builder.name)}" if made.builder else ""
            arguments = [self._argument(made.op, part, value) for part, value in made.arguments]
        name = self._names[made] = self.emitter.declare(object(), stem)
        self.lines.append(f"{name} = {call(function, *arguments)}")
        return name
