"""Named builders as static functions of the op's class. Overloads of `build` could collide, and cannot fail."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from odsgen.compiler.emit.tablegen import constraints, enums, inference, text
from odsgen.compiler.emit.tablegen.cpp.values import NULLABLE, converted, cpp_type, taken
from odsgen.compiler.emit.tablegen.inference import Unbuilt
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Builder, Grouping, Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role, in_call_order
from odsgen.compiler.model.sorts import ATTRIBUTE, BOOL, TYPE, Kind, Sort, list_of

_RANGES = {Kind.VALUE: "::mlir::ValueRange", Kind.TYPE: "::mlir::TypeRange"}
_PLAIN = {
    Kind.INT: "int64_t",
    Kind.FLOAT: "double",
    Kind.STR: "::llvm::StringRef",
    Kind.SHAPE: "::llvm::ArrayRef<int64_t>",
}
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
    suffix, ordered = suffix_of(builder.name), in_call_order(builder.parameters)
    parameters = tuple((_parameter_type(unit, part), _name(part)) for part in ordered)
    plain, defaulted = parameter_lists(unit, builder)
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


def parameter_lists(unit: Unit, builder: Builder) -> tuple[str, str]:
    """What follows the first parameters in its definition, and in its declaration."""
    declared = {part: f", {_parameter_type(unit, part)} {_name(part)}" for part in in_call_order(builder.parameters)}
    defaulted = (each + " = {}" * (part.arity is Arity.OPTIONAL) for part, each in declared.items())
    return "".join(declared.values()), "".join(defaulted)


def in_call_depth(builders: Sequence[Builder]) -> list[Builder]:
    """Each after the one that it calls."""

    def depth(builder: Builder) -> int:
        return sum(1 + depth(each) for each in builders if builder.calls and each.name == builder.calls[0])

    return sorted(builders, key=depth)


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


def suffix_of(name: str) -> str:
    """In camel case. It follows `create` or `build`, so it may be a keyword or start with a digit."""
    return text.camel_case(text.identifier(f"x_{name}"))[1:]


def _name(parameter: Part) -> str:
    return text.identifier(parameter.name) + "_" * parameter.name.startswith("ods")


def _plain_type(unit: Unit, sort: Sort) -> str:
    if sort.enum:
        return enums.cpp_enum(unit, sort.enum)
    if sort.item:
        return _RANGES.get(sort.item.kind) or f"::llvm::ArrayRef<{_plain_type(unit, sort.item)}>"
    return _PLAIN.get(sort.kind) or cpp_type(sort)


def _is_boxed(part: Part) -> bool:
    return part.arity is Arity.OPTIONAL and part.sort.kind not in NULLABLE


def _parameter_type(unit: Unit, part: Part) -> str:
    type = _plain_type(unit, part.sort)
    return f"std::optional<{type}>" if _is_boxed(part) else type


def bind_parameters(unit: Unit, unbuilt: Unbuilt, builder: Builder, context: str) -> None:
    for part in builder.parameters:
        given = converted(_name(part), part.sort, optional=part.arity is Arity.OPTIONAL)
        if part.default:
            default = f"{cpp_type(part.sort)}({constraints.built(unit, part.default, context, part.sort)})"
            given = f"({_name(part)} ? {taken(given, part.sort)} : {default})"
        unbuilt.parts[part] = given


def _body(unit: Unit, op: Op, builder: Builder) -> list[str]:
    error = "return ::mlir::emitError(odsState.location) << "
    give_up = error + text.cpp_string(f"the arguments do not suit the builder '{builder.name}' of '{op.name}'") + ";"
    unbuilt = Unbuilt(unit.names, "odsBuilder.getContext()", give_up)
    bind_parameters(unit, unbuilt, builder, "odsBuilder.getContext()")
    for rule in builder.requires:
        message = text.cpp_string(f"the builder '{builder.name}' of '{op.name}' requires that {rule.summary}")
        unbuilt.lines.append(
            f"if ({text.negated(unbuilt.emitter.condition(rule.holds_for_each))})\n  {error}{message};"
        )
    if builder.calls is None:
        _fill(unbuilt, op, builder)
        return [*unbuilt.lines, "return ::mlir::success();"]
    name, arguments = builder.calls
    parameters = next(each.parameters for each in op.builders if each.name == name)
    passed = {part: argument(unit, unbuilt, part, value) for part, value in zip(parameters, arguments, strict=False)}
    values = "".join(f", {passed.get(part, '{}')}" for part in in_call_order(parameters))
    return [*unbuilt.lines, f"return build{suffix_of(name)}(odsBuilder, odsState{values});"]


def argument(unit: Unit, unbuilt: Unbuilt, parameter: Part, argument: Expr) -> str:
    value = unbuilt.value(argument, parameter.sort, optional=parameter.arity is Arity.OPTIONAL)
    if parameter.sort.kind in NULLABLE or (parameter.sort.item and parameter.sort.item.kind in NULLABLE):
        return f"{_plain_type(unit, parameter.sort)}({value})"
    return f"::odsgen::Converter().to<{_parameter_type(unit, parameter)}>({value})"


def _fill(unbuilt: Unbuilt, op: Op, builder: Builder) -> None:
    sets = dict(builder.sets)
    variables = {part: _set(unbuilt, part, sets.get(part)) for part in op.parts if part.role is not Role.REGION}
    for part, name in variables.items():
        if part.sizes_attribute:
            sizes = f"odsBuilder.getDenseI32ArrayAttr(::odsgen::sizesOf({name}))"
            unbuilt.lines.append(
                f"{next(v for p, v in variables.items() if p.name == part.sizes_attribute)} = {sizes};"
            )
            variables[part] = f"::odsgen::flattened({name})"
        if part.role is Role.RESULT:
            unbuilt.know_types(part, name)
        else:
            unbuilt.parts[part] = name if part.role is Role.ATTRIBUTE or part.is_list else unbuilt.by_arity(part, name)
        if part.role is Role.OPERAND:
            unbuilt.type_lists[part] = f"::mlir::ValueRange({variables[part]}).getTypes()"
    unbuilt.infer(builder.inferences)
    variables |= {part: unbuilt.type_lists[part] for part in op.of_role(Role.RESULT)}
    for part in op.of_role(Role.ATTRIBUTE):
        name = text.cpp_string(unbuilt.emitter.names.of(part))
        unbuilt.lines.append(f"if ({variables[part]}) odsState.addAttribute({name}, {variables[part]});")
    for role, adder in _LISTED.items():
        unbuilt.lines += (f"odsState.{adder}({variables[part]});" for part in op.of_role(role))
        if op.grouping(role) is Grouping.SIZES:
            sizes = ", ".join(f"int32_t({variables[part]}.size())" for part in op.of_role(role))
            array = f"odsBuilder.getDenseI32ArrayAttr({{{sizes}}})"
            unbuilt.lines.append(f'odsState.addAttribute("{role.value}SegmentSizes", {array});')
    unbuilt.lines += ("odsState.addRegion();" for part in op.of_role(Role.REGION) if not part.is_list)


def _set(unbuilt: Unbuilt, part: Part, value: Expr | None) -> str:
    """A variable with the attribute, or with a list of the part's items. What is left out leaves it empty."""
    item = TYPE if part.role is Role.RESULT else part.sort.leaf
    sort = ATTRIBUTE if part.role is Role.ATTRIBUTE else part.sort if part.arity is Arity.NESTED else list_of(item)
    name = unbuilt.emitter.fresh(part.name)
    unbuilt.lines.append(f"{cpp_type(sort)} {name};")
    if value is None:
        return name
    given = unbuilt.parts[value.part] if isinstance(value, ex.PartRef) and value.part.may_be_absent else ""
    is_converted = part.role is Role.ATTRIBUTE and value.sort.kind is not Kind.ATTRIBUTE and not part.is_unit
    if is_converted and part.conversion:
        value = ex.Invoke(part.conversion, (value,), part.conversion.body.sort)
    if part.is_unit and value.sort == BOOL:
        wanted, statement = BOOL, "if ({1}) {0} = odsBuilder.getUnitAttr();"
    elif part.is_list or part.role is Role.ATTRIBUTE:
        wanted, statement = sort, "{0} = {1};"
    else:
        wanted, statement = item, "{0}.push_back({1});"
    lines, code = unbuilt.emitter.required(value, wanted, unbuilt.give_up)
    lines.append(statement.format(name, code))
    unbuilt.lines += [text.braced(f"if ({given})", lines)] if given else lines
    return name
