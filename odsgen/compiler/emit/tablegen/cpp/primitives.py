"""The primitives of the core form as C++. `::odsgen` is in `templates/tablegen/support/rules/`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, assert_never

from odsgen.compiler.emit.tablegen.cpp import natives
from odsgen.compiler.emit.tablegen.cpp.values import (
    cases_of,
    converted,
    cpp_class,
    cpp_interface,
    cpp_trait,
    cpp_type,
    taken,
)
from odsgen.compiler.emit.tablegen.text import InexpressibleError, method_identifier, negated
from odsgen.compiler.model import core
from odsgen.compiler.model.core import Apply, Term
from odsgen.compiler.model.expressions import Constraint, Function, Hook, InterfaceName, Literal, MethodName
from odsgen.compiler.model.primitives import Primitive
from odsgen.compiler.model.sorts import INT, TYPE, Class, Kind, Sort, list_of

if TYPE_CHECKING:
    from odsgen.compiler.emit.tablegen.cpp.terms import Emitter

_PRELUDE_FUNCTIONS = "odsgen.hooks.prelude.functions"
_FLOAT_CLASSES = {"bf16": "BFloat16", "tf32": "FloatTF32"}


def applied(emitter: Emitter, term: Apply) -> str:
    operands, sort, detail = term.operands, term.sort, term.detail

    def filled(pattern: str, *sorts: Sort | None) -> str:
        """The first operands are made of these sorts."""
        wanted = (*sorts, *[None] * len(operands))
        return pattern.format(*map(emitter.code, operands, wanted), type=cpp_type(sort))

    def between(operator: str) -> str:
        return filled(f"({{0}} {operator} {{1}})", *[_widest(*(each.sort for each in operands))] * 2)

    def of_items(function: str) -> str:
        """The floats of a list all meet in one format."""
        has_floats = _item(operands[0].sort).kind is Kind.FLOAT
        return filled(f"{function}({'::odsgen::Float::met({0})' if has_floats else '{0}'})")

    def computed(operator: str) -> str:
        return filled(f"({{type}}({{0}}) {operator} {{1}})", sort, sort)

    match term.primitive:
        case Primitive.PRESENT:
            return filled("bool({0})")
        case Primitive.VALUE:
            return taken(filled("{0}"), sort)
        case Primitive.LISTED if not core.is_optional(operands[0]):
            return filled("{type}{{{0}}}")
        case Primitive.LISTED:
            return filled(f"({{0}} ? {{type}}{{{{{taken('{0}', operands[0].sort)}}}}} : {{type}}())")
        case Primitive.COMPLETE | Primitive.AS_INSTANCE | Primitive.SIZES:
            return filled("{0}")
        case Primitive.NOT:
            return negated(filled("{0}"))
        case Primitive.EQUAL:
            return between("==")
        case Primitive.LESS:
            return between("<")
        case Primitive.AT_MOST:
            return between("<=")
        case Primitive.GREATER:
            return between(">")
        case Primitive.AT_LEAST:
            return between(">=")
        case Primitive.IN_LIST:
            item = _widest(operands[0].sort, _item(operands[1].sort))
            return filled("::llvm::is_contained({1}, {0})", item, list_of(item))
        case Primitive.IN_TEXT:
            return filled("::llvm::StringRef({1}).contains({0})")
        case Primitive.IN_BITS:
            return filled("(({0} & {1}) == {0})")
        case Primitive.SAME:
            return of_items("::llvm::all_equal")
        case Primitive.DISTINCT:
            return of_items("::odsgen::distinct")
        case Primitive.COMPATIBLE:
            return filled("::odsgen::compatible({0})", list_of(TYPE))
        case Primitive.IS_REPEAT:
            item = _widest(_item(operands[0].sort), operands[1].sort)
            test = "return int64_t(items.size()) == count && ::llvm::count(items, item) == count;"
            return filled(
                f"[](auto items, auto item, auto count) {{{{ {test} }}}}({{0}}, {{1}}, {{2}})", list_of(item), item
            )
        case Primitive.IS_INSTANCE:
            assert isinstance(detail, Class)
            return filled(f"::llvm::isa<{cpp_class(detail)}>({{0}})")
        case Primitive.IS_SHAPED:
            return filled("::llvm::isa<::mlir::ShapedType>({0})")
        case Primitive.IS_RANKED:
            return filled("::llvm::isa<::mlir::RankedTensorType, ::mlir::VectorType, ::mlir::MemRefType>({0})")
        case Primitive.HAS_RANK:
            return filled("({0} != ::odsgen::unranked)")
        case Primitive.ADD | Primitive.JOIN_TEXTS:
            return computed("+")
        case Primitive.SUBTRACT:
            return computed("-")
        case Primitive.MULTIPLY:
            return computed("*")
        case Primitive.DIVIDE | Primitive.FLOOR_DIVIDE:
            return computed("/")
        case Primitive.REMAINDER:
            return computed("%")
        case Primitive.BIT_AND:
            return computed("&")
        case Primitive.BIT_OR:
            return computed("|")
        case Primitive.TEXT:
            return text_of(filled("{0}"), operands[0].sort)
        case Primitive.LIST:
            return f"{cpp_type(sort)}{{{', '.join(emitter.code(each, _item(sort)) for each in operands)}}}"
        case Primitive.JOIN_LISTS:
            return f"::odsgen::flattened({emitter.code(Apply(Primitive.LIST, operands, list_of(sort)))})"
        case Primitive.COUNT:
            return filled("int64_t({0}.size())")
        case Primitive.ITEM:
            return filled("static_cast<{type}>({0}[int64_t({1})])")
        case Primitive.ITEM_FROM_END:
            return filled("static_cast<{type}>({0}.end()[int64_t({1})])")
        case Primitive.SLICE:
            return filled("::odsgen::slice({0}, {1}, {2})")
        case Primitive.SLICE_TO_END:
            return filled("::odsgen::slice({0}, {1})")
        case Primitive.REPEAT:
            return filled("{type}(size_t(int64_t({1})), {0})", _item(sort))
        case Primitive.RANGE:
            return filled("::odsgen::range({0}, {1})")
        case Primitive.REVERSED:
            return filled("::odsgen::reversed({0})")
        case Primitive.SORTED:
            return of_items("::odsgen::sorted")
        case Primitive.FLATTEN:
            return filled("::odsgen::flattened({0})", list_of(sort))
        case Primitive.SUM:
            return of_items("::odsgen::sum")
        case Primitive.PRODUCT | Primitive.ELEMENT_COUNT:
            return of_items("::odsgen::product")
        case Primitive.MIN:
            return of_items("::odsgen::least")
        case Primitive.MAX:
            return of_items("::odsgen::greatest")
        case Primitive.TYPE:
            return types_of(filled("{0}"), operands[0].sort)
        case Primitive.SHAPE | Primitive.DIMENSIONS:
            return filled("::odsgen::shapeOf({0})")
        case Primitive.ELEMENT_TYPE:
            return filled("::mlir::getElementTypeOrSelf({0})")
        case Primitive.ARGUMENTS:
            return converted(filled("{0}->getArguments()"), sort)
        case Primitive.LOOKUP:
            return f"::odsgen::lookup({emitter.need_op()}, {filled('{0}')})"
        case Primitive.FIELD:
            return _field(emitter, term)
        case Primitive.MAKE:
            assert isinstance(detail, Class)
            return _made(emitter, detail, operands)
        case Primitive.SATISFIES:
            assert isinstance(detail, Constraint)
            return filled(emitter.callee(detail) + "({0})")
        case Primitive.CALL:
            assert isinstance(detail, Function)
            arguments = ", ".join(map(emitter.code, operands, (each.sort for each in detail.parameters)))
            return f"{emitter.callee(detail)}({arguments})"
        case Primitive.IMPLEMENTS if isinstance(detail, InterfaceName):
            return filled(f"::llvm::isa<{cpp_interface(detail)}>({{0}})")
        case Primitive.IMPLEMENTS:
            return f"{filled('{0}')}.template hasTrait<{cpp_trait(str(detail), operands[0].sort.kind)}>()"
        case Primitive.CALL_METHOD:
            assert isinstance(detail, MethodName)
            return _method_call(emitter, detail, term)
        case Primitive.CALL_HOOK:
            assert isinstance(detail, Hook)
            return _hook_call(emitter, detail, operands)
        case _:
            assert_never(term.primitive)


def _item(items: Sort) -> Sort:
    return items.item or INT


def _widest(first: Sort, second: Sort) -> Sort:
    """The sort that holds the values of both."""
    if first.item and second.item:
        return list_of(_widest(first.item, second.item))
    return second if first.kind is Kind.NOTHING or second.kind is Kind.FLOAT else first


def types_of(values: str, sort: Sort) -> str:
    if sort.item is None:
        return f"::mlir::Value({values}).getType()"
    return f"::llvm::map_to_vector({values}, [](auto item) {{ return {types_of('item', sort.item)}; }})"


def text_of(value: str, sort: Sort, *, in_message: bool = False) -> str:
    if sort.item and sort.leaf.enum:
        texts = f"::llvm::map_to_vector({value}, [](auto item) {{ return {text_of('item', sort.item)}; }})"
        return f"::odsgen::text({texts})"
    if sort.enum:
        return f"{cases_of(sort.enum)}.toText({value})"
    return value if sort.kind is Kind.STR else f"::odsgen::text({value}{', true' * in_message})"


def _field(emitter: Emitter, term: Apply) -> str:
    owner, subject, name = term.operands[0].sort, emitter.code(term.operands[0]), str(term.detail)
    if owner.cls and owner.cls.dialect and owner.kind is not Kind.VALUE:
        value = f"::llvm::cast<{cpp_class(owner.cls)}>({subject}).{emitter.names.parameter_getter(owner.cls, name)}()"
        return converted(value, term.sort, optional=term.optional)
    return natives.field(owner, subject, name, term.sort, optional=term.optional)


def _made(emitter: Emitter, cls: Class, operands: tuple[Term, ...]) -> str:
    context = emitter.need_context()
    if cls.dialect:
        name, arguments = cpp_class(cls), ", ".join([context, *map(emitter.code, operands)])
        return f"::odsgen::make<{name}>({name}::verify, {arguments})" if operands else f"{name}::get({context})"
    match cls.name, [_constant_text(each) for each in operands], operands:
        case "FloatType", [str(name)], _ if re.fullmatch(r"bf16|tf32|f(16|32|64|80|128)", name):
            return f"::mlir::{_FLOAT_CLASSES.get(name, f'Float{name[1:]}')}Type::get({context})"
        case "IntegerType", [_, "signless"], (Literal(int(width)), _) if 0 <= width <= 128:
            return f"::mlir::IntegerType::get({context}, {width})"
    if cls.name not in natives.MAKERS:
        raise InexpressibleError(f"makes a {cls.name} in a way that has no C++ form")
    items = list_of(natives.ITEMS[cls.name]) if cls.name in natives.ITEMS else None
    return natives.MAKERS[cls.name].format(*(emitter.code(each, items) for each in operands), context=context)


def _method_call(emitter: Emitter, method: MethodName, term: Apply) -> str:
    subject, *given = term.operands
    asked, type = emitter.fresh("asked"), cpp_type(term.sort, optional=True)
    found = f"auto {asked} = ::llvm::dyn_cast<{cpp_interface(method.interface)}>({emitter.code(subject)});"
    answer = f"{asked}.{method_identifier(method.name)}({', '.join(map(emitter.code, given, method.parameters))})"
    return f"[&]() -> {type} {{ {found} if (!{asked}) return {{}}; return ::odsgen::as<{type}>({answer}); }}()"


def _hook_call(emitter: Emitter, hook: Hook, operands: tuple[Term, ...]) -> str:
    name = hook.function if hook.module == _PRELUDE_FUNCTIONS else ""
    trait = _constant_text(operands[1]) if name in ("has_trait", "ancestor_with") else None
    if trait and (test := natives.TRAIT_TESTS.get(trait) or emitter.names.interface_test(trait)):
        op = emitter.code(operands[0])
        tested = f"[](::mlir::Operation *op) {{ return {test.format('op')}; }}"
        return test.format(op) if name == "has_trait" else f"::odsgen::ancestorWith({op}, {tested})"
    if name not in natives.FUNCTIONS:
        raise InexpressibleError(f"calls the Python function '{hook.function}'")
    types = list_of(TYPE)  # These functions take no other lists.
    return natives.FUNCTIONS[name].format(*(emitter.code(each, each.sort.item and types) for each in operands))


def _constant_text(term: Term) -> str | None:
    match term:
        case Literal(value) | Apply(Primitive.TEXT, (Literal(value),)):
            return str(value)
        case Apply(Primitive.JOIN_TEXTS, (left, right)):
            first, second = _constant_text(left), _constant_text(right)
            return None if first is None or second is None else first + second
    return None
