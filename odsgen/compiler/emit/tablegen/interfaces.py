"""A dialect's interfaces and resources, and the members with which its classes answer methods."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from odsgen.compiler.emit.tablegen import enums, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import NULLABLE, cpp_trait, cpp_type
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.lower import lower_value
from odsgen.compiler.model.definitions import Interface, Method, Resource, TraitUse
from odsgen.compiler.model.expressions import Expr, Hook, Part
from odsgen.compiler.model.sorts import BOOL, Kind, Sort

_STEMS = {Kind.OP: "Op", Kind.TYPE: "Type", Kind.ATTRIBUTE: "Attr"}
_PLAIN = {Kind.INT: "int64_t", Kind.FLOAT: "double", Kind.SHAPE: "::llvm::SmallVector<int64_t>"}


def define_interface(unit: Unit, interface: Interface) -> None:
    """It has no defaults: each class has all the methods, as only there are the dialect's classes known."""
    record = Record(
        unit.record_name(interface.name),
        f"{_STEMS[interface.kind]}Interface<{text.string(text.identifier(interface.name))}>",
    )
    record.lets["cppNamespace"] = text.string(unit.namespace)
    record.document("", "\n\n".join(filter(None, [interface.summary, interface.description])))
    entries = []
    for method in interface.methods:
        words = text.summary(method.summary), text.string(_returned(unit, method))
        parameters = (f"{text.string(_passed(part))}:${_name(part)}" for part in method.parameters)
        name = text.string(text.method_identifier(method.name))
        entries.append(f"InterfaceMethod<{', '.join(words)}, {name}, {text.listed(parameters, '(ins ', ')')}>")
    record.lets["methods"] = text.listed(entries)
    record.fields["bit odsgenDerived"] = "1"
    unit.add(record)


def interface_trait(unit: Unit, interface: Interface) -> str:
    """The record of another dialect's interface is in another file, but its C++ trait will do."""
    if interface.dialect == unit.dialect.name:
        return unit.record_name(interface.name)
    return _native_trait(
        unit, f"{text.namespace(interface.dialect)}::{text.identifier(interface.name)}::Trait", interface.kind
    )


def marker_traits(unit: Unit, uses: Sequence[TraitUse], interfaces: Sequence[Interface], kind: Kind) -> list[str]:
    """For the traits of dialects on a type or attribute. Their rules are in its verifier."""
    others = {"prelude", *(f"{each.dialect}.{each.name}" for each in interfaces)}
    names = dict.fromkeys(use.full_name for use in uses if not {use.dialect, use.full_name} & others)
    return [_native_trait(unit, cpp_trait(name, kind), kind) for name in names]


def _native_trait(unit: Unit, cpp_name: str, kind: Kind) -> str:
    if (cpp_name, kind) not in unit.references:
        namespace, _, name = cpp_name.rpartition("::")
        stem = name if name != "Trait" else namespace.rpartition("::")[2]
        record = Record(
            unit.fresh_name(f"{stem}{_STEMS[kind]}Trait"), f"Native{_STEMS[kind]}Trait<{text.string(name)}>"
        )
        record.lets["cppNamespace"], record.fields["bit odsgenDerived"] = text.string(namespace), "1"
        unit.references[cpp_name, kind] = unit.add(record)
    return unit.references[cpp_name, kind]


def resource_reference(unit: Unit, resource: Resource) -> str:
    if resource.dialect != "prelude" and resource not in unit.references:
        cpp_name = f"{text.namespace(resource.dialect)}::resources::{text.identifier(resource.name)}"
        record = Record(unit.fresh_name(f"{resource.name}Resource"), f"Resource<{text.string(cpp_name)}>")
        unit.references[resource] = unit.add(record)
    return unit.references.get(resource, resource.name)


def add_methods(
    unit: Unit, record: Record, owner: str, listed: Sequence[Interface], supplied: Sequence[Method], emitter: Emitter
) -> None:
    """`emitter` knows the parts of the op, type or attribute."""
    declared = {method.name: method for interface in listed for method in interface.methods}
    for method in (declared | {each.name: each for each in supplied if each.name in declared}).values():
        parameters = ", ".join(f"{_passed(part)} {_name(part)}" for part in method.parameters)
        returned = _returned(unit, method)
        head = f"{text.method_identifier(method.name)}({parameters}){' const' * (method.kind is not Kind.OP)}"
        record.declarations.append(f"{returned} {head};")
        if isinstance(method.body, Hook):
            unit.lose(record, owner, f"the method '{method.name}' is declared, to be written in C++", method.span)
            continue
        body = ["return {};"] if method.returns else []
        with unit.losing(record, owner, f"the answer to '{method.name}'", method.span):
            inside = replace(emitter, parts={**emitter.parts, **{part: _name(part) for part in method.parameters}})
            body = [f"return {_answer(inside, method, method.body, returned)};"] if method.body else body
        record.definitions.append(text.braced(f"{returned} $cppClass::{head}", body))


def _answer(emitter: Emitter, method: Method, body: Expr, returned: str) -> str:
    if returned == "bool":
        return emitter.condition(body)
    return f"::odsgen::as<{returned}>({emitter.expression(lower_value(body), method.returns)})"


def _name(parameter: Part) -> str:
    """The code of `mlir-tblgen` has variables of its own."""
    return text.identifier(parameter.name) + "_" * parameter.name.startswith(("impl", "tablegen"))


def _passed(parameter: Part) -> str:
    return cpp_type(parameter.sort, optional=parameter.may_be_absent)


def _returned(unit: Unit, method: Method) -> str:
    """Null or empty where there is no answer. A condition is false then."""
    if method.returns is None:
        return "void"
    is_whole = method.returns.kind in NULLABLE or (method.returns == BOOL and not method.optional)
    return _owning(unit, method.returns) if is_whole else f"std::optional<{_owning(unit, method.returns)}>"


def _owning(unit: Unit, sort: Sort) -> str:
    if sort.item:
        return f"::llvm::SmallVector<{_owning(unit, sort.item)}>"
    return enums.cpp_enum(unit, sort.enum) if sort.enum else _PLAIN.get(sort.kind) or cpp_type(sort)
