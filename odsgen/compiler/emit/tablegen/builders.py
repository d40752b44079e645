"""Named builders as static functions of the op's class. Overloads of `build` could collide, and cannot fail."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from odsgen.compiler.emit.tablegen import enums, inference, text
from odsgen.compiler.emit.tablegen.cpp import conditions
from odsgen.compiler.emit.tablegen.cpp.expressions import Binding, Emitter
from odsgen.compiler.emit.tablegen.cpp.natives import cpp_type
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Builder, Grouping, Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role, in_call_order
from odsgen.compiler.model.sorts import TYPE, Kind, Sort, list_of

_RANGES = {Kind.VALUE: "::mlir::ValueRange", Kind.TYPE: "::mlir::TypeRange"}
_NULLABLE = (Kind.TYPE, Kind.ATTRIBUTE, Kind.VALUE, Kind.BLOCK)
_LISTED = {Role.OPERAND: "addOperands", Role.RESULT: "addTypes", Role.SUCCESSOR: "addSuccessors"}
_BACKSLASH = "\\"  # At the end of a comment, it would take in the next line.
_STATE = "::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState"


@dataclass(frozen=True)
class NamedBuilder:
    declaration: str
    definition: str
    parameters: tuple[tuple[str, str], ...]  # C++ types and names.
    fill: str  # The name of the function that fills an `OperationState`.


def named_builder(unit: Unit, op: Op, builder: Builder) -> NamedBuilder:
    """`createName` gives the op, or reports an error and gives null; `buildName` fills an `OperationState`."""
    suffix, ordered = _suffix(builder.name), in_call_order(builder.parameters)
    parameters = tuple((_parameter_type(unit, part), text.identifier(part.name)) for part in ordered)
    plain = "".join(f", {type} {name}" for type, name in parameters)
    defaulted = "".join(
        f", {type} {name}" + " = {}" * (part.arity is Arity.OPTIONAL)
        for part, (type, name) in zip(ordered, parameters, strict=True)
    )
    names = "".join(f", {name}" for _, name in parameters)
    at = "::mlir::OpBuilder &odsBuilder, ::mlir::Location odsLocation"
    comment = [f"/// {' '.join(builder.summary.split()).rstrip(_BACKSLASH)}"] if builder.summary else []
    declarations = [
        *comment,
        f"static {text.identifier(op.class_name)} create{suffix}({at}{defaulted});",
        f"static ::llvm::LogicalResult build{suffix}({_STATE}{defaulted});",
    ]
    create = [
        "::mlir::OperationState odsState(odsLocation, getOperationName());",
        f"if (::mlir::failed(build{suffix}(odsBuilder, odsState{names}))) return nullptr;",
        "return ::llvm::cast<$cppClass>(odsBuilder.create(odsState));",
    ]
    definitions = [
        text.braced(f"::llvm::LogicalResult $cppClass::build{suffix}({_STATE}{plain})", _body(unit, op, builder)),
        text.braced(f"$cppClass $cppClass::create{suffix}({at}{plain})", create),
    ]
    return NamedBuilder("\n".join(declarations), "\n".join(definitions), parameters, f"build{suffix}")


def overloads(op: Op, builders: list[NamedBuilder]) -> list[str]:
    """An `OpBuilder` for each one that cannot be taken for a default builder, which starts with types, or another."""
    if inference.infers_results(op) or not op.of_role(Role.RESULT):
        return []
    signatures = [[type for type, _ in builder.parameters] for builder in builders]
    made = []
    for builder, types in zip(builders, signatures, strict=True):
        if types and "::mlir::Type" not in types[0] and signatures.count(types) == 1:
            parameters = ", ".join(f'"{type}":${name}' for type, name in builder.parameters)
            call = f"{builder.fill}($_builder, $_state, {', '.join(name for _, name in builder.parameters)})"
            body = f'if (::mlir::failed({call}))\n  ::llvm::report_fatal_error("{builder.fill} failed");'
            made.append(f"OpBuilder<(ins {parameters}), {text.block(body)}>")
    return made


def _suffix(name: str) -> str:
    """In camel case. It follows `create` or `build`, so it may be a keyword or start with a digit."""
    return text.camel_case(text.identifier(f"x_{name}"))[1:]


def _plain_type(unit: Unit, sort: Sort) -> str:
    if sort.enum:
        return enums.cpp_enum(unit, sort.enum)
    if sort.item:
        return _RANGES.get(sort.item.kind) or f"::llvm::ArrayRef<{_plain_type(unit, sort.item)}>"
    return "::llvm::StringRef" if sort.kind is Kind.STR else cpp_type(sort)


def _is_boxed(part: Part) -> bool:
    return part.arity is Arity.OPTIONAL and part.sort.kind not in _NULLABLE


def _parameter_type(unit: Unit, part: Part) -> str:
    type = _plain_type(unit, part.sort)
    return f"std::optional<{type}>" if _is_boxed(part) else type


def _binding(part: Part) -> Binding:
    name = text.identifier(part.name)
    return Binding(f"*{name}" if _is_boxed(part) else name, name if part.arity is Arity.OPTIONAL else "")


def _body(unit: Unit, op: Op, builder: Builder) -> list[str]:
    error = "return ::mlir::emitError(odsState.location) << "
    parts = {part: _binding(part) for part in builder.parameters}
    give_up = error + text.cpp_string(f"the arguments do not suit the builder '{builder.name}' of '{op.name}'") + ";"
    emitter = Emitter(unit.dialect.name, "odsBuilder.getContext()", parts, give_up=give_up)
    for rule in builder.requires:
        message = text.cpp_string(f"the builder '{builder.name}' of '{op.name}' requires that {rule.summary}")
        holds = conditions.known(emitter, rule.holds, True)
        emitter.lines.append(f"if ({conditions.negated(holds)})\n  {error}{message};")
    if builder.calls:
        name, arguments = builder.calls
        values = "".join(f", {_argument(emitter, argument)}" for argument in arguments)
        return [*emitter.lines, f"return build{_suffix(name)}(odsBuilder, odsState{values});"]
    _fill(emitter, op, dict(builder.sets), builder)
    return [*emitter.lines, "return ::mlir::success();"]


def _argument(emitter: Emitter, argument: Expr) -> str:
    if argument.sort.leaf.kind is Kind.NOTHING:
        return "{}"
    if argument.sort.item and (argument.sort.item.item or argument.sort.item.kind in (Kind.STR, Kind.ENUM)):
        raise text.InexpressibleError("passes on a list of lists, strings or enums")
    value = emitter.named(argument)
    return emitter.specific(value, argument.sort) if argument.sort.enum else value


def _fill(emitter: Emitter, op: Op, sets: Mapping[Part, Expr], builder: Builder) -> None:
    lists = {part: _as_list(emitter, part, sets.get(part)) for part in op.parts if part.role in _LISTED}
    for part in op.parts:
        if part.role is Role.RESULT:
            emitter = inference.with_types(emitter, part, lists[part])
        elif part.role is Role.OPERAND:
            binding = Binding(lists[part]) if part.is_list else Binding(f"{lists[part]}[0]", f"{lists[part]}.size()")
            emitter = replace(emitter, parts={**emitter.parts, part: binding})
        elif part.role is Role.ATTRIBUTE:
            name = _attribute(emitter, part, sets.get(part))
            binding = Binding(f"bool({name})") if part.is_unit else Binding(name, name)
            emitter = emitter if part.sort.enum else replace(emitter, parts={**emitter.parts, part: binding})
    emitter = inference.infer(emitter, builder.inferences, {})
    lists |= {part: inference.types_list(emitter, part) for part in op.of_role(Role.RESULT)}
    for role, adder in _LISTED.items():
        emitter.lines.extend(f"odsState.{adder}({lists[part]});" for part in op.of_role(role))
        if op.grouping(role) is Grouping.SIZES:
            sizes = ", ".join(f"int32_t({lists[part]}.size())" for part in op.of_role(role))
            array = f"odsBuilder.getDenseI32ArrayAttr({{{sizes}}})"
            emitter.lines.append(f'odsState.addAttribute("{role.value}SegmentSizes", {array});')
    emitter.lines.extend("odsState.addRegion();" for part in op.of_role(Role.REGION) if not part.is_list)


def _when_given(emitter: Emitter, value: Expr) -> tuple[Emitter, str]:
    """An optional parameter that is left out leaves its part unset."""
    if isinstance(value, ex.PartRef) and value.part.may_be_absent:
        return emitter.nested(), emitter.binding(value.part).present
    return emitter, ""


def _as_list(emitter: Emitter, part: Part, value: Expr | None) -> str:
    if part.arity is Arity.NESTED:
        raise text.InexpressibleError("builds a variadic of variadics")
    sort = list_of(TYPE if part.role is Role.RESULT else part.sort.leaf)
    name = emitter.let(cpp_type(sort), "", f"{part.role.value}s")
    if value is not None:
        inner, condition = _when_given(emitter, value)
        given = inner.value(value, sort if part.is_list else sort.item)
        inner.lines.append(f"{name} = {given};" if part.is_list else f"{name}.push_back({given});")
        emitter.lines.extend([text.braced(f"if ({condition})", inner.lines)] if condition else [])
    return name


def _attribute(emitter: Emitter, part: Part, value: Expr | None) -> str:
    name = emitter.let("::mlir::Attribute", "", "attribute")
    if value is None:
        return name
    inner, condition = _when_given(emitter, value)
    if part.is_unit:
        inner.lines.append(f"if ({inner.value(value)}) {name} = odsBuilder.getUnitAttr();")
    else:
        if value.sort.kind is not Kind.ATTRIBUTE and part.conversion:
            value = ex.Invoke(part.conversion, (value,), part.conversion.body.sort)
        inner.lines.append(f"{name} = {inner.value(value)};")
    emitter.lines.extend([text.braced(f"if ({condition})", inner.lines)] if condition else [])
    emitter.lines.append(f"if ({name}) odsState.addAttribute({text.cpp_string(part.name)}, {name});")
    return name
