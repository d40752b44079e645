"""Expressions as C++ that needs nothing but MLIR's headers, and gives up where a value is missing."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from odsgen.compiler.emit.tablegen.cpp import calls, conditions, natives
from odsgen.compiler.emit.tablegen.cpp.natives import cpp_class, cpp_type
from odsgen.compiler.emit.tablegen.text import InexpressibleError, braced, camel_case, cpp_string, identifier, namespace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr, Local, Loop, Part
from odsgen.compiler.model.sorts import BOOL, Enum, Kind, Sort

_NULLABLE = (Kind.TYPE, Kind.ATTRIBUTE, Kind.OP, Kind.BLOCK)
_FLOATS = {"bf16": "BFloat16", "tf32": "FloatTF32"}


@dataclass(frozen=True)
class Binding:
    """How C++ gets at a part. `value` may be of any type that stands for the part's sort."""

    value: str
    present: str = ""  # A condition, for a part that may be absent.


@dataclass(frozen=True)
class Emitter:
    """Collects the statements that an expression needs. They run `give_up` when it has no value."""

    dialect: str
    context: str | None  # An `MLIRContext *`.
    parts: Mapping[Part, Binding] = field(default_factory=dict)
    types: Mapping[Part, Binding] = field(default_factory=dict)  # Of operands and results that do not exist yet.
    op: str | None = None
    give_up: str = "return false;"
    locals: Mapping[Local, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=count)

    def nested(self, give_up: str | None = None, locals: Mapping[Local, str] | None = None) -> Emitter:
        return replace(self, give_up=give_up or self.give_up, locals={**self.locals, **(locals or {})}, lines=[])

    def fresh(self, stem: str) -> str:
        return f"{stem}_{next(self.numbers)}"

    def let(self, type: str, value: str, stem: str = "value") -> str:
        name = self.fresh(stem)
        self.lines.append(f"{type} {name} = {value};" if value else f"{type} {name};")
        return name

    def named(self, expr: Expr, wanted: Sort | None = None) -> str:
        """The value in a form that can be repeated."""
        return self.keep(self.value(expr, wanted), wanted or expr.sort)

    def keep(self, value: str, sort: Sort) -> str:
        return value if value.isidentifier() else self.let(cpp_type(sort), value, sort.kind.name.lower())

    def require(self, condition: str) -> None:
        if condition:
            self.lines.append(f"if ({conditions.negated(condition)}) {self.give_up}")

    def non_null(self, value: str, sort: Sort) -> str:
        self.require(name := self.keep(value, sort))
        return name

    def result(self, type: str, value: str) -> str:
        """One expression for the statements so far and then `value`."""
        return braced(f"[&]() -> {type}", [*self.lines, f"return {value};"], "()") if self.lines else value

    def need_context(self) -> str:
        if self.context is None:
            raise InexpressibleError("makes a type or attribute where C++ has no context")
        return self.context

    def need_op(self) -> str:
        if self.op is None:
            raise InexpressibleError("needs the op before it exists")
        return self.op

    def read(self, binding: Binding, sort: Sort) -> str:
        self.require(binding.present)
        return normalized(binding.value, sort)

    def binding(self, part: Part) -> Binding:
        if part not in self.parts:
            raise InexpressibleError(f"needs '{part.name}' where C++ does not have it")
        return self.parts[part]

    def value(self, expr: Expr, wanted: Sort | None = None) -> str:
        """An expression of `cpp_type(expr.sort)`. `wanted` says what an empty list is a list of."""
        match expr:
            case ex.Literal():
                return literal(expr)
            case ex.PartRef(part):
                return self._part(part)
            case Local():
                return self.locals[expr]
            case ex.This():
                return self.need_op()
            case ex.Field():
                return self._field(expr)
            case ex.HookCall():
                return calls.emit_function(self, expr)
            case ex.Call(function) if expr.sort != BOOL or function == "index":
                return calls.emit_call(self, expr)
            case _ if expr.sort == BOOL:
                holds = self.let("bool", conditions.known(self, expr, True), "holds")
                self.require(f"{holds} || {conditions.known(self, expr, False)}")
                return holds
        return self._compound(expr, wanted if wanted and expr.sort.leaf.kind is Kind.NOTHING else expr.sort)

    def _compound(self, expr: Expr, sort: Sort) -> str:
        match expr:
            case ex.ListOf(items):
                return self._list(items, sort)
            case ex.Invoke(function):
                return self.entering(expr).value(function.body, sort)
            case ex.Make():
                return self._make(expr)
            case ex.Cast(subject):
                name = self.named(subject)
                self.require(f"::llvm::isa<{cpp_class(sort.cls)}>({name})" if sort.cls else "")
                return name
            case ex.If():
                return self._choice(expr, sort)
            case ex.Comprehension(item, loop):
                collected = self.let(cpp_type(sort), "", "items")
                self.loop(loop, lambda inner: inner.collect(collected, item, loop.condition))
                return collected
        raise AssertionError(expr)

    def entering(self, call: ex.Invoke) -> Emitter:
        """The emitter for a function's body, which adds to the same statements."""
        pairs = zip(call.function.parameters, call.arguments, strict=True)
        return replace(self, locals={**self.locals, **{name: self.named(value, name.sort) for name, value in pairs}})

    def loop(self, loop: Loop, body: Callable[[Emitter], None]) -> None:
        first, *others = lists = [self.named(each) for each in loop.lists]
        self.require(" && ".join(f"{first}.size() == {other}.size()" for other in others))
        names = [self.fresh(identifier(variable.name)) for variable in loop.variables]
        inner = self.nested(locals=dict(zip(loop.variables, names, strict=True)))
        body(inner)
        if others:
            # A lambda cannot capture a structured binding.
            copies = [f"auto {name} = std::get<{at}>(row);" for at, name in enumerate(names)]
            inner.lines[:0] = copies
            head = f"for (auto row : ::llvm::zip({', '.join(lists)}))"
        else:
            head = f"for ([[maybe_unused]] auto {names[0]} : {first})"
        self.lines.append(braced(head, inner.lines))

    def collect(self, items: str, item: Expr, condition: Expr | None) -> None:
        if condition:
            self.lines.append(f"if (!{self.named(condition)}) continue;")
        self.lines.append(f"{items}.push_back({self.value(item)});")

    def _part(self, part: Part) -> str:
        binding = self.binding(part)
        if not (part.default and binding.present):
            return self.read(binding, part.sort)
        fallback = self.nested("return {};")
        default = fallback.result(cpp_type(part.sort), fallback.value(part.default, part.sort))
        return f"({binding.present} ? {normalized(binding.value, part.sort)} : {default})"

    def _list(self, items: Sequence[Expr | ex.Splice], sort: Sort) -> str:
        if not any(isinstance(item, ex.Splice) for item in items):
            values = [self.value(item, sort.item) for item in items if not isinstance(item, ex.Splice)]
            return f"{cpp_type(sort)}{{{', '.join(values)}}}"
        name = self.let(cpp_type(sort), "", "items")
        for item in items:
            if isinstance(item, ex.Splice):
                self.lines.append(f"::llvm::append_range({name}, {self.value(item.items, sort)});")
            else:
                self.lines.append(f"{name}.push_back({self.value(item, sort.item)});")
        return name

    def _choice(self, expr: ex.If, sort: Sort) -> str:
        condition, name = self.named(expr.condition), self.let(cpp_type(sort), "{}", "chosen")
        for head, branch in (f"if ({condition})", expr.then), ("else", expr.otherwise):
            inner = self.nested()
            value = inner.value(branch, sort)
            self.lines.append(braced(head, [*inner.lines, f"{name} = {value};"]))
        return name

    def _field(self, expr: ex.Field) -> str:
        owner = expr.subject.sort
        if owner.kind is Kind.ENUM:
            return self.value(expr.subject)
        if owner.cls and owner.cls.dialect and owner.kind is not Kind.VALUE:
            cls, value, condition = owner.cls, f"{{0}}.get{camel_case(identifier(expr.name))}()", ""
            if expr.optional and expr.sort.kind not in _NULLABLE:
                value, condition = (value, f"!{value}.empty()") if expr.sort.kind is Kind.STR else (f"*{value}", value)
            if expr.sort.kind is Kind.FLOAT:
                value = f"({value}).convertToDouble()"
            return self._read_field(expr, cpp_class(cls), value, condition)
        native, value, condition = natives.field_of(owner, expr.name)
        return self._read_field(expr, cpp_class(native) if native else None, value, condition)

    def _read_field(self, expr: ex.Field, cls: str | None, value: str, condition: str) -> str:
        if cls:
            inner = expr.subject.subject if isinstance(expr.subject, ex.Cast) else expr.subject
            is_exact = inner is expr.subject or (expr.subject.sort.cls and cpp_class(expr.subject.sort.cls) == cls)
            given = self.value(inner if is_exact else expr.subject)
            subject = self.let("auto", f"::llvm::dyn_cast_if_present<{cls}>({given})", inner.sort.kind.name.lower())
            self.require(subject)
        else:
            subject = self.named(expr.subject)
        return self.entry(value, condition, [subject], expr.sort, optional=expr.optional)

    def entry(self, value: str, condition: str, operands: Sequence[str], sort: Sort, *, optional: bool) -> str:
        """Fill in an entry of the tables in `natives`."""
        names = {}
        if "{context}" in value or "{quiet}" in value:
            names["context"] = self.need_context()
        if "{quiet}" in value:
            error = f"auto error = ::mlir::emitError(::mlir::UnknownLoc::get({names['context']}));"
            handler = self.let("auto", braced("[&]", [error, "error.abandon();", "return error;"]), "quiet")
            names["quiet"] = f"::llvm::function_ref<::mlir::InFlightDiagnostic()>({handler})"
        self.require(condition.format(*operands))
        result = normalized(value.format(*operands, **names), sort)
        return self.non_null(result, sort) if optional and sort.kind in _NULLABLE else result

    def _make(self, expr: ex.Make) -> str:
        cls = expr.cls
        if cls.dialect:
            operands = [self._parameter(argument, cls.dialect) for argument in expr.arguments]
            places = "".join(f", {{{at}}}" for at in range(len(operands)))
            value = f"{cpp_class(cls)}::getChecked({{quiet}}, {{context}}{places})"
            value = value if operands else f"{cpp_class(cls)}::get({{context}})"
            return self.entry(value, "", operands, expr.sort, optional=bool(operands))
        if cls.name == "FloatType":
            return self._float_type(expr.arguments[0])
        if cls.name not in natives.MAKERS:
            raise InexpressibleError(f"makes a {cls.name}, which has no C++ form")
        value, condition = natives.MAKERS[cls.name]
        item = Sort(Kind.TYPE if cls.name in ("TupleType", "FunctionType") else Kind.INT)
        item = Sort(Kind.ATTRIBUTE) if cls.name == "ArrayAttr" else item
        operands = [
            self.named(each, Sort(Kind.LIST, item=item) if each.sort.leaf.kind is Kind.NOTHING else None)
            if each
            else "::mlir::Attribute()"
            for each in expr.arguments
        ]
        return self.entry(value, condition, operands, expr.sort, optional="Checked" in value or "Dense" in value)

    def _parameter(self, argument: Expr | None, dialect: str) -> str:
        """As a dialect's class takes it."""
        if argument is None or argument.sort.leaf.kind is Kind.NOTHING:
            return "{}"
        sort, value = argument.sort, self.named(argument)
        owner = None if dialect == self.dialect else dialect
        if not sort.item:
            return self.specific(value, sort, owner)
        item = self.specific("item", sort.item, owner)
        stored = self.let("auto", f"::llvm::map_to_vector({value}, [](auto item) {{ return {item}; }})", "items")
        return f"::llvm::ArrayRef({stored})"

    def specific(self, value: str, sort: Sort, foreign: str | None = None) -> str:
        """The reverse of `normalized`."""
        if sort.enum:
            return f"static_cast<{self.enum_type(sort.enum, foreign)}>({value})"
        if sort.kind in (Kind.TYPE, Kind.ATTRIBUTE) and sort.cls and sort.cls.dialect:
            return f"::llvm::cast<{cpp_class(sort.cls)}>({value})"
        holder = {Kind.STR: "::llvm::StringRef", Kind.FLOAT: "::llvm::APFloat"}.get(sort.kind)
        return f"{holder}({value})" if holder else value

    def enum_type(self, enum: Enum, foreign: str | None = None) -> str:
        """Each exported dialect has its own copy of the enums that it uses."""
        return f"{namespace(foreign or self.dialect)}::{identifier(enum.name)}"

    def _float_type(self, name: Expr | None) -> str:
        spelled = name and constant_text(name)
        if not (spelled and re.fullmatch(r"bf16|tf32|f\d+(E\w+)?", spelled)):
            raise InexpressibleError("makes a float type from a name that is not fixed")
        return f"::mlir::Type(::mlir::{_FLOATS.get(spelled, f'Float{spelled[1:]}')}Type::get({self.need_context()}))"


def constant_text(expr: Expr) -> str | None:
    match expr:
        case ex.Literal(value) | ex.Call("text", (ex.Literal(value),)):
            return str(value)
        case ex.Call("+", (left, right)):
            first, second = constant_text(left), constant_text(right)
            return None if first is None or second is None else first + second
    return None


def literal(expr: ex.Literal) -> str:
    value = expr.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f"std::string({cpp_string(value)}" + (f", {len(value.encode())})" if "\0" in value else ")")
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f"{'-' * (value < 0)}std::numeric_limits<double>::infinity()"
    if value == ex.DYNAMIC:
        return natives.DYNAMIC
    if not ex.DYNAMIC < value < 1 << (64 if expr.sort.enum else 63):
        raise InexpressibleError("has an integer of more than 64 bits")
    return f"int64_t({value}{'u' * (value >= 1 << 63)})"


def normalized(value: str, sort: Sort) -> str:
    """From MLIR's own C++ type, such as `ValueRange` or an enum, to `cpp_type(sort)`."""
    if sort.item is None:
        is_exact = sort.kind in (Kind.REGION, Kind.BLOCK, Kind.OP, Kind.SHAPE)
        return value if is_exact else f"{cpp_type(sort)}({value})"
    if sort.item.item or sort.item.kind in (Kind.STR, Kind.ENUM, Kind.BOOL):
        return f"::llvm::map_to_vector({value}, [](auto item) {{ return {normalized('item', sort.item)}; }})"
    return f"::llvm::to_vector_of<{cpp_type(sort.item)}>({value})"
