"""Type inference in C++: for the parser, as a directive that ends the format, and as `inferReturnTypes`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from odsgen.compiler.emit.tablegen import stock, text
from odsgen.compiler.emit.tablegen.cpp.expressions import Binding, Emitter
from odsgen.compiler.emit.tablegen.part_names import part_name
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, Inference, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.sorts import TYPE, list_of

_TYPES = "::llvm::SmallVector<::mlir::Type>"
_OPERAND = "::mlir::OpAsmParser::UnresolvedOperand"
_INFER_RETURN_TYPES = """::llvm::LogicalResult $cppClass::inferReturnTypes(
    ::mlir::MLIRContext *context, std::optional<::mlir::Location> location, ::mlir::ValueRange operands,
    ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
    ::llvm::SmallVectorImpl<::mlir::Type> &types)"""
IS_COMPATIBLE = """// The rules decide which result types are right.
static bool isCompatibleReturnTypes(::mlir::TypeRange, ::mlir::TypeRange) { return true; }"""


@dataclass(frozen=True)
class Directive:
    use: str
    declaration: str
    definition: str


def accessor_bindings(op: Op, through: str = "") -> dict[Part, Binding]:
    """The parts of an op, or of its adaptor, by the accessors that `mlir-tblgen` generates."""
    return {part: _accessor(part, f"{through}get{text.camel_case(part_name(part))}") for part in op.parts}


def _accessor(part: Part, getter: str) -> Binding:
    if part.role is Role.REGION:
        return Binding(f"::llvm::make_pointer_range({getter}())" if part.is_list else f"(&{getter}())")
    if part.role is not Role.ATTRIBUTE:
        return Binding(f"{getter}()", f"{getter}()" if part.may_be_absent else "")
    if part.is_unit:
        return Binding(f"bool({getter}Attr())")
    if part.sort.enum:
        return Binding(f"{getter}()") if part.default else Binding(f"{getter}Attr().getValue()", f"{getter}Attr()")
    return Binding(f"{getter}Attr()", f"{getter}Attr()")


def is_known_to_ods(steps: Sequence[Inference], stock_traits: Iterable[str]) -> bool:
    """Whether ODS works these out itself, from a buildable type or a stock trait."""
    inferring = {written for written in stock_traits if written.partition("<")[0] in stock.INFERRING_TRAITS}
    sources = {step.target: step.rule and step.rule.trait for step in steps}
    return all(
        bool(step.target.constraint and step.target.constraint.exact)
        if step.rule is None
        else (
            step.rule.trait is not None
            and step.rule.trait.written in inferring
            and step.target.arity is Arity.ONE
            and len(step.needs) == 1
            and step.needs[0].arity is Arity.ONE
            and sources.get(step.needs[0], step.rule.trait) is step.rule.trait  # It follows no chain.
        )
        for step in steps
    )


def infer(emitter: Emitter, steps: Iterable[Inference], counts: Mapping[Part, str]) -> Emitter:
    """Add the statements for each step. `counts` says how many values the operands of open arity have."""
    for step in steps:
        target, count = step.target, counts.get(step.target)
        if target.role is Role.REGION:
            continue
        name = emitter.let(_TYPES, "", "types")
        inner = emitter.nested() if count else emitter
        value = inner.value(step.value, list_of(TYPE) if step.value.sort.item else TYPE)
        inner.lines.append(f"{name} = {value};" if step.value.sort.item else f"{name}.assign({count or 1}, {value});")
        if count:
            emitter.lines.append(text.braced(f"if ({count})", inner.lines))
        if target.arity is Arity.NESTED:
            raise text.InexpressibleError("infers the types of a variadic of variadics")
        if step.value.sort.item and not target.is_list:
            emitter.require(f"{name}.size() {'==' if target.arity is Arity.ONE else '<='} 1")
        emitter = with_types(emitter, target, name)
    return emitter


def with_types(emitter: Emitter, part: Part, types: str) -> Emitter:
    """Know the types of a part as the list `types`, whatever its arity."""
    present = f"{types}.size()" if part.may_be_absent else ""
    binding = Binding(types if part.is_list else f"{types}[0]", present)
    return replace(emitter, types={**emitter.types, part: binding}, parts={part: binding, **emitter.parts})


def types_list(emitter: Emitter, part: Part) -> str:
    return emitter.types[part].value.removesuffix("[0]")


def infers_results(op: Op) -> bool:
    results = op.of_role(Role.RESULT)
    return bool(results) and not any(part in op.arguments for part in results)


def infer_return_types(dialect: str, op: Op) -> str:
    parts = accessor_bindings(op, "adaptor.")
    given = {part: binding for part, binding in parts.items() if part.role in (Role.OPERAND, Role.ATTRIBUTE)}
    give_up = 'return ::mlir::emitOptionalError(location, "cannot infer the result types");'
    emitter = Emitter(dialect, "context", given, give_up=give_up)
    emitter.lines.append("[[maybe_unused]] Adaptor adaptor(operands, attributes, properties, regions);")
    emitter = infer(emitter, op.inferences, {})
    appends = [f"::llvm::append_range(types, {types_list(emitter, part)});" for part in op.of_role(Role.RESULT)]
    return text.braced(_INFER_RETURN_TYPES, [*emitter.lines, *appends, "return ::mlir::success();"])


def inferring_directive(dialect: str, op: Op, format: Format) -> Directive:
    """`custom<InferredTypes>` reads and prints nothing: it works out the types that the format leaves out."""
    targets = [step.target for step in format.inferences if step.target.role is not Role.REGION]
    mentioned = dict.fromkeys(part for step in format.inferences for part in ex.parts_in(step.value))
    needed = {part for step in format.inferences for part in step.needs if part not in targets}
    give_up = 'return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");'
    reader = _Inputs(format, Emitter(dialect, "parser.getContext()", give_up=give_up))
    for part in op.parts:
        if part.role is Role.ATTRIBUTE and part in mentioned:
            reader.attribute(part)
        if part.role is Role.OPERAND and part.arity is not Arity.ONE and (part in targets or part in mentioned):
            reader.operand(part)
        if part in needed:
            reader.types(part)
    emitter = infer(reader.emitter, format.inferences, reader.counts)
    for part in targets:
        name, types = f"{part_name(part)}Type", types_list(emitter, part)
        output = "::llvm::SmallVectorImpl<::mlir::Type>" if part.is_list else "::mlir::Type"
        reader.arguments[f"type(${part_name(part)})"] = f"{output} &{name}"
        emitter.lines.append(f"{name} = {types};" if part.is_list else f"if ({types}.size()) {name} = {types}[0];")
    parameters = ",\n    ".join(["\n    ::mlir::OpAsmParser &parser", *reader.arguments.values()])
    return Directive(
        f"`` custom<InferredTypes>({', '.join(reader.arguments)})",
        f"static ::mlir::ParseResult parseInferredTypes({parameters});\n"
        "template <typename... Parts> static void printInferredTypes(Parts &&...) {}",
        text.braced(
            f"::mlir::ParseResult $cppClass::parseInferredTypes({parameters})",
            [*emitter.lines, "return ::mlir::success();"],
        ),
    )


class _Inputs:
    """What the directive is passed: each argument in the format, with its C++ parameter."""

    def __init__(self, format: Format, emitter: Emitter) -> None:
        self.emitter = emitter
        self.arguments: dict[str, str] = {}
        self.counts: dict[Part, str] = {}
        elements = list(fm.flattened(format.elements))
        self.written = {each.part for each in elements if isinstance(each, fm.Variable)}
        subjects = (each.subject for each in elements if isinstance(each, fm.TypeOf))
        self.typed = {each.part for each in subjects if isinstance(each, fm.Variable)}

    def _bind(self, part: Part, binding: Binding) -> None:
        self.emitter = replace(self.emitter, parts={**self.emitter.parts, part: binding})

    def attribute(self, part: Part) -> None:
        if part.sort.enum:
            raise text.InexpressibleError(f"infers a type from the enum '{part.name}'")
        name = f"{part_name(part)}Attr"
        if part in self.written:
            self.arguments[f"ref(${part_name(part)})"] = f"::mlir::Attribute {name}"
        else:
            self.arguments["ref(attr-dict)"] = "const ::mlir::NamedAttrList &attributes"
            name = f"attributes.get({text.cpp_string(part.name)})"
        self._bind(part, Binding(f"bool({name})") if part.is_unit else Binding(name, name))

    def operand(self, part: Part) -> None:
        if part not in self.written or part.arity is Arity.NESTED:
            raise text.InexpressibleError(f"infers a type from the number of '{part.name}'")
        name = f"{part_name(part)}Operands"
        type = f"::llvm::ArrayRef<{_OPERAND}>" if part.is_list else f"std::optional<{_OPERAND}>"
        self.arguments[f"ref(${part_name(part)})"] = f"{type} {name}"
        self.counts[part] = f"{name}.size()" if part.is_list else f"size_t(bool({name}))"
        binding = Binding(name, name if part.may_be_absent else "")  # Only to be counted, until its types are known.
        self._bind(part, binding)
        self.emitter = replace(self.emitter, types={**self.emitter.types, part: binding})

    def types(self, part: Part) -> None:
        if part not in self.typed or part.arity is Arity.NESTED:
            raise text.InexpressibleError(f"infers a type from '{part.name}', whose own it writes among others")
        name, type = f"{part_name(part)}Type", "::llvm::ArrayRef<::mlir::Type>" if part.is_list else "::mlir::Type"
        self.arguments[f"ref(type(${part_name(part)}))"] = f"{type} {name}"
        binding = Binding(name, "" if part.is_list else name)
        self.emitter = replace(
            self.emitter, types={**self.emitter.types, part: binding}, parts={part: binding, **self.emitter.parts}
        )
