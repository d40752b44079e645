"""Type inference in C++: for the parser, as a directive that ends the format, and as `inferReturnTypes`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from odsgen.compiler.emit.tablegen import stock, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import converted, cpp_class
from odsgen.compiler.emit.tablegen.names import Names
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, Inference, Op
from odsgen.compiler.model.expressions import Arity, Expr, Part, Role
from odsgen.compiler.model.sorts import TYPE, Sort, list_of

_TYPES = "::llvm::SmallVector<::mlir::Type>"
_OPERAND = "::mlir::OpAsmParser::UnresolvedOperand"
_INFER_RETURN_TYPES = """::llvm::LogicalResult $cppClass::inferReturnTypes(
    ::mlir::MLIRContext *context, std::optional<::mlir::Location> location, ::mlir::ValueRange operands,
    ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
    ::llvm::SmallVectorImpl<::mlir::Type> &types)"""
ANY_RESULT_TYPES = """// The rules decide which result types are right.
static bool isCompatibleReturnTypes(::mlir::TypeRange, ::mlir::TypeRange) { return true; }
template <typename... Given>
static ::llvm::LogicalResult refineReturnTypes(Given &&...) { return ::mlir::success(); }"""


@dataclass(frozen=True)
class Directive:
    use: str
    declaration: str
    definition: str


def accessors(names: Names, op: Op, through: str = "") -> dict[Part, str]:
    """The parts of an op, or of its adaptor, by the accessors that `mlir-tblgen` generates."""
    return {part: _accessor(part, through + names.getter(part)) for part in op.parts}


def _accessor(part: Part, getter: str) -> str:
    if part.role is Role.ATTRIBUTE:
        return f"{getter}Attr()"
    if part.role is Role.REGION:
        return converted(f"::llvm::make_pointer_range({getter}())" if part.is_list else f"(&{getter}())", part.sort)
    return converted(f"{getter}()", part.sort)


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


class Unbuilt:
    """An op that is still to be made, with the statements so far. They run `give_up` where a value is missing."""

    def __init__(self, names: Names, context: str, give_up: str) -> None:
        self.parts: dict[Part, str] = {}
        self.types: dict[Part, str] = {}
        self.type_lists: dict[Part, str] = {}  # A flat list of types, whatever the part's arity.
        self.counts: dict[Part, str] = {}  # Of the operands that do not always have one value.
        self.group_sizes: dict[Part, str] = {}
        self.emitter = Emitter(names, context, self.parts, self.types)
        self.give_up = give_up
        self.lines: list[str] = []

    def know_types(self, part: Part, types: str) -> None:
        self.type_lists[part] = types
        self.types[part] = self.by_arity(part, types)

    def know_count(self, part: Part, count: str) -> None:
        """Of operands that are not looked up yet. A rule can only count them, so any value that is not null will do."""
        self.counts[part] = count
        value = "::mlir::Value::getFromOpaquePointer(&parser)"
        self.parts[part] = self.by_arity(part, f"::llvm::SmallVector<::mlir::Value>({count}, {value})")

    def by_arity(self, part: Part, items: str) -> str:
        if part.arity is Arity.NESTED:
            if part not in self.group_sizes:
                raise text.InexpressibleError(f"needs the groups of '{part.name}'")
            return f"::odsgen::grouped({items}, {self.group_sizes[part]})"
        return (
            items
            if part.is_list
            else f"{items}[0]"
            if part.arity is Arity.ONE
            else f"({items}.empty() ? nullptr : {items}[0])"
        )

    def value(self, expr: Expr, wanted: Sort, *, optional: bool = False) -> str:
        lines, value = self.emitter.required(expr, wanted, self.give_up, optional=optional)
        self.lines += lines
        return value

    def infer(self, steps: Iterable[Inference]) -> None:
        for step in steps:
            if step.target.role is not Role.REGION:
                self.lines.append(f"{_TYPES} {(name := self.emitter.fresh('types'))};")
                self._step(step, name)
                self.know_types(step.target, name)

    def _step(self, step: Inference, name: str) -> None:
        target, depth = step.target, step.value.sort.depth
        checks = [f"if ({text.negated(test)}) {self.give_up}" for test in self._source_tests(step)]
        wanted = reduce(lambda item, _: list_of(item), range(depth), TYPE)
        lines, value = self.emitter.required(step.value, wanted, self.give_up)
        if depth:
            self.lines += [*checks, *lines, f"{name} = {f'::odsgen::flattened({value})' if depth > 1 else value};"]
            if not target.is_list:
                self.lines.append(f"if ({name}.size() {'!=' if target.arity is Arity.ONE else '>'} 1) {self.give_up}")
        elif target.arity is Arity.ONE:
            self.lines += [*checks, *lines, f"{name}.push_back({value});"]
        else:
            count = self.counts[target]
            self.lines.append(text.braced(f"if ({count})", [*checks, *lines, f"{name}.assign({count}, {value});"]))

    def _source_tests(self, step: Inference) -> Iterator[str]:
        """Rules rely on the classes of parts, which nothing has verified yet."""
        for part in ex.parts_in(step.value):
            cls = part.sort.leaf.cls
            if part.role is Role.ATTRIBUTE and part.constraint and not part.is_unit and part in self.parts:
                stored = self.parts[part]
                inner = replace(self.emitter, variables={part.constraint.subject: f"::mlir::Attribute({stored})"})
                holds = inner.condition(part.constraint.predicate)
                yield f"({stored} && {holds})" if part.arity is Arity.ONE else f"(!{stored} || {holds})"
            elif part in step.needs and cls and cls.base:
                yield f"::llvm::all_of({self.type_lists[part]}, ::llvm::IsaPred<{cpp_class(cls)}>)"


def infers_results(op: Op) -> bool:
    results = op.of_role(Role.RESULT)
    return bool(results) and not any(part in op.arguments for part in results)


def infer_return_types(names: Names, op: Op) -> str:
    if op.given_regions:
        raise text.InexpressibleError("reads the op's regions")
    unbuilt = Unbuilt(names, "context", 'return ::mlir::emitOptionalError(location, "cannot infer the result types");')
    unbuilt.lines.append("[[maybe_unused]] Adaptor adaptor(operands, attributes, properties, regions);")
    for part, accessor in accessors(names, op, "adaptor.").items():
        if part.role in (Role.OPERAND, Role.ATTRIBUTE):
            unbuilt.parts[part] = accessor
    for at, part in enumerate(op.of_role(Role.OPERAND)):
        unbuilt.type_lists[part] = f"adaptor.getODSOperands({at}).getTypes()"
    unbuilt.infer(op.inferences)
    appends = [f"::llvm::append_range(types, {unbuilt.type_lists[part]});" for part in op.of_role(Role.RESULT)]
    return text.braced(_INFER_RETURN_TYPES, [*unbuilt.lines, *appends, "return ::mlir::success();"])


def inferring_directive(names: Names, op: Op, format: Format) -> Directive:
    """`custom<InferredTypes>` reads and prints nothing: it works out the types that the format leaves out."""
    give_up = 'return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");'
    unbuilt = Unbuilt(names, "parser.getContext()", give_up)
    arguments = dict(_inputs(unbuilt, op, format))
    unbuilt.infer(format.inferences)
    for part in (step.target for step in format.inferences if step.target.role is not Role.REGION):
        name, types = f"{names.of(part)}Type", unbuilt.type_lists[part]
        output = "::llvm::SmallVectorImpl<::mlir::Type>" if part.is_list else "::mlir::Type"
        arguments[f"type(${names.of(part)})"] = f"{output} &{name}"
        unbuilt.lines.append(f"{name} = {types};" if part.is_list else f"if ({types}.size()) {name} = {types}[0];")
    parameters = ",\n    ".join(["\n    ::mlir::OpAsmParser &parser", *arguments.values()])
    return Directive(
        f"`` custom<InferredTypes>({', '.join(arguments)})",
        f"static ::mlir::ParseResult parseInferredTypes({parameters});\n"
        "template <typename... Parts> static void printInferredTypes(Parts &&...) {}",
        text.braced(
            f"::mlir::ParseResult $cppClass::parseInferredTypes({parameters})",
            [*unbuilt.lines, "return ::mlir::success();"],
        ),
    )


def _inputs(unbuilt: Unbuilt, op: Op, format: Format) -> Iterator[tuple[str, str]]:
    """What the directive refers to: each argument in the format, with its C++ parameter."""
    elements = list(fm.flattened(format.elements))
    written = {each.part for each in elements if isinstance(each, fm.Variable)}
    typed = {fm.part_of(each) for each in elements if isinstance(each, fm.TypeOf)}
    targets = {step.target for step in format.inferences}
    mentioned = {part for step in format.inferences for part in ex.parts_in(step.value)}
    needed = {part for step in format.inferences for part in step.needs} - targets
    for part in op.parts:
        name = unbuilt.emitter.names.of(part)
        if part.role is Role.ATTRIBUTE and part in mentioned and part in written:
            unbuilt.parts[part] = f"{name}Attr"
            yield f"ref(${name})", f"::mlir::Attribute {name}Attr"
        elif part.role is Role.ATTRIBUTE and part in mentioned:
            unbuilt.parts[part] = f"attributes.get({text.cpp_string(name)})"
            yield "ref(attr-dict)", "const ::mlir::NamedAttrList &attributes"
        elif part.role is Role.OPERAND and part.arity is Arity.ONE:
            unbuilt.know_count(part, "1")
        elif part.role is Role.OPERAND and part in targets | mentioned:
            if part not in written:
                raise text.InexpressibleError(f"infers a type from the number of '{part.name}'")
            unbuilt.know_count(part, f"{name}Operands.size()" if part.is_list else f"size_t(bool({name}Operands))")
            yield (
                f"ref(${name})",
                f"{'::llvm::ArrayRef' if part.is_list else 'std::optional'}<{_OPERAND}> {name}Operands",
            )
        if part in needed:
            if part not in typed:
                raise text.InexpressibleError(f"infers a type from '{part.name}', whose own it writes among others")
            listed = f"{_TYPES}({name}Type)" if part.is_list else f"{_TYPES}(bool({name}Type), {name}Type)"
            unbuilt.know_types(part, listed)
            unbuilt.types[part] = listed if part.is_list else f"{name}Type"
            yield (
                f"ref(type(${name}))",
                f"{'::llvm::ArrayRef<::mlir::Type>' if part.is_list else '::mlir::Type'} {name}Type",
            )
