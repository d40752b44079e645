"""What a pattern builds, as result dags. That the types are those of the old results becomes a constraint."""

from __future__ import annotations

from collections import Counter

from odsgen.compiler.emit.tablegen import text, traits
from odsgen.compiler.emit.tablegen.cpp.primitives import types_of
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import cpp_type, taken
from odsgen.compiler.emit.tablegen.patterns.symbols import CONTEXT, Symbols, dag, native_call, only_symbol, symbols_in
from odsgen.compiler.lower import lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model import patterns as pt
from odsgen.compiler.model.expressions import Arity, Expr, Part, PartRef, Role
from odsgen.compiler.model.patterns import Replacement
from odsgen.compiler.model.sorts import INT, TYPE, VALUE, Kind, Sort, list_of

_VALUES = list_of(VALUE)


class ResultWriter:
    def __init__(self, symbols: Symbols, replacement: pt.Listed, replaced: dict[Part, str]) -> None:
        self.symbols = symbols
        self.replacement = replacement
        self.replaced = replaced  # The C++ for each result of the op that is replaced.
        self.ahead: list[str] = []  # The ops that are built first: they have not just one use of one result.
        self._uses = Counter(each for each in pt.walk_replacement(replacement) if isinstance(each, pt.Built))
        self._names: dict[pt.Built, str] = {}

    def dags(self) -> list[str]:
        items = [item for item in _flattened(self.replacement) if not self._is_effect(item)]
        if any(part.is_list for part in self.replaced):
            return self._for_variadic(items)
        values = [each for item in items for each in _single_values(item)]
        for value, old in zip(values, self.replaced.values(), strict=True):
            self._require_type(self._type(value), types_of(old, VALUE))
        if len(items) == 1 and isinstance(built := getattr(items[0], "source", items[0]), pt.Built):
            is_whole = len(built.op.of_role(Role.RESULT)) == len(values) and self._uses[built] == 1
            if is_whole:
                last = self._op(built, "", has_types=False)
                return [*self.ahead, last]
        lasts = [self._replacing(value) for value in values]
        return [*self.ahead, *lasts]

    def _for_variadic(self, items: list[Replacement]) -> list[str]:
        (part, old), *others = self.replaced.items()
        only = items[0].value if len(items) == 1 and isinstance(items[0], pt.Given) else None
        if others or not isinstance(only, PartRef) or only.part.may_be_absent:
            raise text.InexpressibleError("replaces a variadic result by more than one variable")
        values = self._list(items)
        self._require_type(types_of(values, _VALUES), types_of(old, part.sort))
        return [*self.ahead, f"(replaceWithValue ${symbols_in(values)[0]})"]

    def _is_effect(self, item: Replacement) -> bool:
        """If it is an op without results, it is built."""
        return isinstance(item, pt.Built) and not item.op.of_role(Role.RESULT) and bool(self._named(item))

    def _require_type(self, new: str, old: str) -> None:
        self.symbols.require("true" if new == old else f"{new} == {old}")

    def _replacing(self, value: Replacement) -> str:
        dag = f"${self._result_symbol(value)}" if isinstance(value, pt.Picked) else self._value(value)
        return f"(replaceWithValue {dag})" if dag.startswith("$") else dag

    def _named(self, built: pt.Built) -> str:
        if built not in self._names:
            self._names[built] = self.symbols.fresh(f"new_{built.op.mnemonic}")
            self.ahead.append(self._op(built, f":${self._names[built]}"))
        return self._names[built]

    def _result_symbol(self, picked: pt.Picked) -> str:
        return self._named(picked.source) + f"__{picked.index}" * (len(picked.source.op.of_role(Role.RESULT)) > 1)

    def _op(self, built: pt.Built, name: str, *, has_types: bool = True) -> str:
        op, given, record = built.op, dict(built.arguments), self.symbols.record(built.op)
        if built.builder:
            raise text.InexpressibleError(f"calls the builder '{built.builder.name}'")
        parts = [part for part in op.parts if part.role is not Role.ATTRIBUTE]
        if any(p.arity is not Arity.ONE and (p.role, p.arity) != (Role.OPERAND, Arity.VARIADIC) for p in parts):
            raise text.InexpressibleError(f"builds '{op.name}', which has an optional operand or a variadic result")
        if op.of_role(Role.SUCCESSOR):
            raise text.InexpressibleError(f"builds '{op.name}', which has successors")
        arguments = [self._operand(given[part], part) for part in op.of_role(Role.OPERAND)]
        arguments += [self._attribute(built, part) for part in op.of_role(Role.ATTRIBUTE)]
        if has_types and (types := [self._result_type(built, part) for part in op.of_role(Role.RESULT)]):
            arguments.append(f"(returnType {', '.join(map(native_call, types))})")
        return dag(record + name, arguments)

    def _operand(self, given: Replacement, part: Part) -> str:
        if not part.is_list:
            return self._value(given)
        items = _flattened(given)
        if all(isinstance(item, pt.Given) for item in items):
            return native_call(self._list(items))
        values = [each for item in items for each in _single_values(item)]
        listed = ", ".join(f"::mlir::Value(${at})" for at in range(len(values)))
        return f'(NativeCodeCall<"{cpp_type(_VALUES)}{{{listed}}}"> {", ".join(map(self._value, values))})'

    def _list(self, items: list[Replacement]) -> str:
        lists = [
            self._code(item.value, _VALUES)
            if item.value.sort.item
            else f"{cpp_type(_VALUES)}{{{self._code(item.value)}}}"
            for item in items
            if isinstance(item, pt.Given)
        ]
        return f"::odsgen::flattened<::mlir::Value>({{{', '.join(lists)}}})" if len(lists) != 1 else lists[0]

    def _value(self, value: Replacement) -> str:
        match value:
            case pt.Given(expr):
                code = self._code(expr)
                return f"${symbol}" if (symbol := only_symbol(code)) else native_call(code)
            case pt.Picked(source) if self._uses[source] == 1 and len(source.op.of_role(Role.RESULT)) == 1:
                return self._op(source, "")
            case pt.Picked():
                return f"${self._result_symbol(value)}"
        assert isinstance(value, pt.Materialized)
        held, type = self._code(value.value), self._type(value)
        if value.value.sort.kind is not Kind.ATTRIBUTE:
            number = held if value.value.sort.kind is Kind.FLOAT else f"{cpp_type(INT)}({held})"
            self.symbols.require(f"bool({(held := f'::odsgen::numberAttr({number}, {type})')})")
        holders = [(op, traits.held_constant(op)) for op in self.symbols.unit.dialect.rewrites.constants]
        names = ", ".join(f"{{{text.cpp_string(op.name)}, {text.cpp_string(p.name)}}}" for op, p in holders if p)
        if not names:
            raise text.InexpressibleError("makes a constant that no op holds")
        return native_call(f"::odsgen::makeConstant($_builder, $_loc, {{{names}}}, {held}, {type})")

    def _attribute(self, built: pt.Built, part: Part) -> str:
        unit, code = self.symbols.unit, self._stored(built, part)
        if symbol := only_symbol(code):
            return f"${symbol}"
        getter = f"{unit.namespace}::{text.identifier(built.op.class_name)}().{unit.names.getter(part)}Attr()"
        return native_call(f"::odsgen::as<decltype({getter})>({code})")

    def _stored(self, built: pt.Built, part: Part) -> str:
        given = dict(built.arguments).get(part)
        if not isinstance(given, pt.Given):
            return "::mlir::Attribute()"
        if part.is_unit:
            return f"({self._code(given.value)} ? $_builder.getUnitAttr() : ::mlir::UnitAttr())"
        if part.sort.enum is None:
            return self._code(given.value, optional=part.arity is Arity.OPTIONAL)
        type, case = f"$_builder.getIntegerType({part.sort.enum.width})", lower_value(given.value)
        if core.is_optional(case) and part.arity is Arity.OPTIONAL:
            made = f"[&](auto held) {{ return held ? ::odsgen::integerAttr({type}, *held) : ::mlir::Attribute(); }}"
            return f"{made}({self.symbols.emitter.expression(case)})"
        return f"::odsgen::integerAttr({type}, {self._code(given.value)})"

    def _code(self, expr: Expr, wanted: Sort | None = None, *, optional: bool = False) -> str:
        """Unless it may be absent, that it has a value is a constraint."""
        term = lower_value(expr)
        code = self.symbols.emitter.expression(term, wanted)
        if optional or not core.is_optional(term):
            return code
        self.symbols.require(f"bool({code})")
        return taken(code, expr.sort)

    def _type(self, of: Replacement) -> str:
        """Of a value, or of each in a list; or what stands for a type. It needs only what was matched."""
        match of:
            case pt.Given(expr):
                code = self._code(expr)
                return types_of(code, expr.sort) if expr.sort.leaf.kind is Kind.VALUE else f"::mlir::Type({code})"
            case pt.ReplacedType(int(index)) if not any(part.is_list for part in self.replaced):
                return types_of([*self.replaced.values()][index], VALUE)
            case pt.TypeOf(inner) | pt.Materialized(type=inner):
                return self._type(inner)
            case pt.Picked(source, index):
                return self._result_type(source, source.op.of_role(Role.RESULT)[index])
            case pt.Listed() if all(isinstance(item, pt.Given) for item in _flattened(of)):
                return types_of(self._list(_flattened(of)), _VALUES)
            case pt.Listed():
                types = (self._type(each) for item in _flattened(of) for each in _single_values(item))
                return f"{cpp_type(list_of(TYPE))}{{{', '.join(types)}}}"
        raise text.InexpressibleError("needs the types of a variadic result")

    def _result_type(self, built: pt.Built, result: Part) -> str:
        given = dict(built.arguments)
        if result in given:
            return self._type(given[result])
        step = next((step for step in built.op.inferences if step.target is result), None)
        if step is None or built.builder or result.is_list:
            raise text.InexpressibleError(f"needs the type of '{result.name}' before '{built.op.name}' is built")
        types = {
            need: self._type(given[need]) if need in given else self._result_type(built, need) for need in step.needs
        }
        stored = {part: self._stored(built, part) for part in built.op.of_role(Role.ATTRIBUTE)}
        lines, code = Emitter(self.symbols.unit.names, CONTEXT, stored, types).required(step.value, TYPE, "return {};")
        if not lines:
            return code
        self.symbols.require(
            f"bool({(code := text.braced('[&]() -> ::mlir::Type', [*lines, f'return {code};'], '()'))})"
        )
        return code


def _flattened(item: Replacement) -> list[Replacement]:
    return [each for inner in item.items for each in _flattened(inner)] if isinstance(item, pt.Listed) else [item]


def _single_values(item: Replacement) -> list[Replacement]:
    if isinstance(item, pt.Built) and all(part.arity is Arity.ONE for part in item.op.of_role(Role.RESULT)):
        return [pt.Picked(item, at) for at in range(len(item.op.of_role(Role.RESULT)))]
    if isinstance(item, pt.Built) or (isinstance(item, pt.Given) and item.value.sort.item):
        raise text.InexpressibleError("has a list of values whose length is not known")
    return [item]
