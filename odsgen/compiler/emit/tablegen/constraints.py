"""Constraints as ODS records: under their stock names where ODS has them, otherwise with a C++ predicate."""

from __future__ import annotations

import re
from collections.abc import Iterator

from odsgen.compiler.emit.tablegen import enums, stock, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import cpp_class, cpp_type, double, taken
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.lower import lower_value
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import spelling
from odsgen.compiler.model.core import is_optional
from odsgen.compiler.model.expressions import Constraint, Expr
from odsgen.compiler.model.sorts import Class, Kind, Sort
from odsgen.compiler.model.written import as_list, as_map

_BUILDER_CONTEXT = "$_builder.getContext()"


def constraint_reference(unit: Unit, constraint: Constraint) -> str:
    """How ODS names the constraint. A record is added for it if need be."""
    is_declared = constraint in unit.dialect.constraints
    key = constraint if is_declared else (constraint.name, constraint.summary)
    if key not in unit.references:
        known = None if is_declared else _existing(unit, constraint)
        unit.references[key] = known or _define(unit, constraint, is_declared)
    return unit.references[key]


def own_class(unit: Unit, constraint: Constraint) -> Class | None:
    """The dialect's type or attribute, if the constraint asks for no more than that."""
    predicate = constraint.predicate
    return (
        predicate.cls if isinstance(predicate, ex.InstanceOf) and predicate.cls.dialect == unit.dialect.name else None
    )


def has_its_syntax_in_ods(unit: Unit, constraint: Constraint) -> bool:
    """Whether an `assemblyFormat` writes such an attribute as odsgen does. Only a stock array knows its items."""
    is_stock = not constraint_reference(unit, constraint).startswith(f"{unit.prefix}_")
    return is_stock or not constraint.value_type or spelling.is_without_type(constraint)


def _existing(unit: Unit, constraint: Constraint) -> str | None:
    name = constraint.name
    if constraint.enum and constraint.enum.name == name:
        return enums.enum_reference(unit, constraint.enum)
    if (cls := own_class(unit, constraint)) and unit.record_name(cls.name) in unit.references:
        return unit.record_name(cls.name)
    if (constraint.sort.cls and constraint.sort.cls.dialect) or unit.declares("constraints", name.partition("<")[0]):
        return None
    if name in stock.ALIASES or stock.PLAIN_CONSTRAINT.fullmatch(name):
        return stock.ALIASES.get(name, name)
    return _generic(unit, constraint)


def _generic(unit: Unit, constraint: Constraint) -> str | None:
    written = re.fullmatch(r"(\w+)\s*<(.*)>", constraint.name, re.DOTALL)
    if not (written and (arguments := _split(written[2]))):
        return None
    inner = {each.name: each for each in _mentioned(constraint)}
    if written[1] == "ConfinedAttr" and len(arguments) == 2:
        checks = _split(arguments[1].removeprefix("[").removesuffix("]")) or [""]
        if arguments[0] in inner and all(stock.ATTRIBUTE_CHECK.fullmatch(check) for check in checks):
            return f"ConfinedAttr<{constraint_reference(unit, inner[arguments[0]])}, [{', '.join(checks)}]>"
    kinds, spelled = stock.GENERIC_CONSTRAINTS.get(written[1], ""), []
    if len(kinds) != len(arguments):
        return None
    for kind, argument in zip(kinds, arguments, strict=True):
        items = _split(argument.removeprefix("[").removesuffix("]")) if kind.isupper() else [argument]
        if not (items and all(item.isdecimal() if kind in "nN" else item in inner for item in items)):
            return None
        joined = ", ".join(item if kind in "nN" else constraint_reference(unit, inner[item]) for item in items)
        spelled.append(f"[{joined}]" if kind.isupper() else joined)
    return f"{written[1]}<{', '.join(spelled)}>"


def _split(arguments: str) -> list[str] | None:
    """At the outermost commas; None if the brackets do not match, as in `A<x> | B<y>`."""
    items, depth = [""], 0
    for character in arguments:
        depth += (character in "<[(") - (character in ">])")
        if depth < 0:
            return None
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    return [item.strip() for item in items]


def _mentioned(constraint: Constraint) -> Iterator[Constraint]:
    for expr in ex.walk(constraint.predicate):
        if isinstance(expr, ex.Satisfies):
            yield from _mentioned(expr.constraint)
            yield expr.constraint


def _define(unit: Unit, constraint: Constraint, is_declared: bool) -> str:
    stem = constraint.name if is_declared else "".join(re.findall(r"[A-Za-z0-9]+", constraint.name.replace("|", "Or")))
    record = Record(unit.fresh_name(stem if is_declared else stem[:48]), "")
    source = as_map(unit.written.sections["constraints"][constraint.name]) if is_declared else {"is": constraint.name}
    rules = [as_map(rule, "holds")["holds"] for rule in as_list(source.get("rules"))]
    tests = [*([f"$self is ({source['is']})"] if "is" in source else []), *(f"({rule})" for rule in rules)]
    if is_declared:
        record.fields["string odsgenName"] = text.string(constraint.name)
    record.fields["string odsgenRule"] = text.string(" and ".join(tests) or "true")
    record.keep_source(source)
    if constraint.sort.kind is Kind.TYPE:
        _define_type(unit, constraint, record)
    elif constraint.sort.kind is Kind.ATTRIBUTE:
        _define_attribute(unit, constraint, record)
    else:
        base = "Region" if constraint.sort.kind is Kind.REGION else "Successor"
        record.base = f"{base}<{_predicate(unit, constraint, record)}, {text.summary(constraint.summary)}>"
    return unit.add(record)


def _alternatives(constraint: Constraint) -> list[Constraint]:
    """The members of a union, under however many names; nothing for any other constraint."""
    match constraint.predicate:
        case ex.Satisfies(subject, renamed) if subject is constraint.subject:
            return _alternatives(renamed)
        case ex.Or(members) if all(isinstance(m, ex.Satisfies) and m.subject is constraint.subject for m in members):
            return [member.constraint for member in members if isinstance(member, ex.Satisfies)]
    return []


def _define_type(unit: Unit, constraint: Constraint, record: Record) -> None:
    summary = text.summary(constraint.summary)
    if members := _alternatives(constraint):
        record.base = f"AnyTypeOf<[{', '.join(constraint_reference(unit, each) for each in members)}], {summary}>"
        return
    cls = _class_name(constraint)
    record.base = f"Type<{_predicate(unit, constraint, record)}, {summary}, {cls}>"
    if constraint.exact:
        with unit.losing(record, constraint.name, "the type that it stands for", unit.dialect.span):
            record.lets["builderCall"] = text.code(built(unit, constraint.exact))


def _define_attribute(unit: Unit, constraint: Constraint, record: Record) -> None:
    predicate, summary = _predicate(unit, constraint, record), text.summary(constraint.summary)
    first = next(ex.conjuncts(constraint.predicate), None)
    if isinstance(first, ex.Satisfies) and (base := _plain_base(unit, first.constraint, constraint)):
        record.base = f"ConfinedAttr<{base}, [AttrConstraint<{predicate}>]>"
        record.lets["summary"] = summary
        return
    record.base = f"Attr<{predicate}, {summary}>"
    record.lets |= _as_itself(constraint)
    if constraint.value_type:
        with unit.losing(record, constraint.name, "the type of its value", unit.dialect.span):
            call = text.code(built(unit, constraint.value_type))
            value_type = Record(unit.fresh_name("ValueType"), f"Type<TruePred>, BuildableType<{call}>")
            record.lets["valueType"] = unit.add(value_type)


def _plain_base(unit: Unit, base: Constraint, narrowed: Constraint) -> str | None:
    """The record that `narrowed` can take its C++ types and its syntax from."""
    is_alike = base.sort == narrowed.sort and base.value_type is narrowed.value_type
    if is_alike and (base.enum or base.conversion or base.syntax or own_class(unit, base)):
        return constraint_reference(unit, base)
    return None


def _class_name(constraint: Constraint) -> str:
    """ODS writes a dialect's class without its name, so it is given one only where odsgen does too."""
    cls = constraint.sort.cls
    is_named = cls and (constraint.names_a_class or (cls.kind is Kind.ATTRIBUTE and not cls.dialect))
    return text.string(cpp_class(cls) if cls and is_named else cpp_type(constraint.sort))


def _as_itself(constraint: Constraint) -> dict[str, str]:
    """The fields of an `Attr` whose accessors take and give the attribute."""
    cls = _class_name(constraint)
    return {"storageType": cls, "returnType": cls, "convertFromStorage": '"$_self"', "constBuilderCall": '"$0"'}


def plain_constant(unit: Unit, value: Expr) -> str | None:
    """C++ for a literal, or a list of them, that needs no context."""
    if isinstance(value, ex.ListOf):
        items = [plain_constant(unit, item) if isinstance(item, ex.Literal) else None for item in value.items]
        return None if None in items else f"{{{', '.join(filter(None, items))}}}"
    if not isinstance(value, ex.Literal):
        return None
    if enum := value.sort.enum:
        name, symbol = enums.cpp_enum(unit, enum), enums.case_symbols(enum).get(int(value.value))
        return f"{name}::{symbol}" if symbol else f"static_cast<{name}>({value.value})"
    if isinstance(value.value, str):
        return text.cpp_string(value.value)
    if isinstance(value.value, float):
        return double(value.value)
    return str(value.value).lower() if abs(value.value) < 1 << 63 else None


def built(unit: Unit, constant: Expr, context: str = _BUILDER_CONTEXT, wanted: Sort | None = None) -> str:
    """A type or attribute has its own class; any other value the type that rules hold it in."""
    term, cls = lower_value(constant, raising=True), constant.sort.cls
    value = Emitter(unit.names, context).expression(term, wanted)
    if cls and cls.base:
        return f"::llvm::cast_if_present<{cpp_class(cls)}>({cpp_type(constant.sort)}({value}))"
    return taken(value, constant.sort) if is_optional(term) else value


def _predicate(unit: Unit, constraint: Constraint, record: Record) -> str:
    """If a part of it cannot be stated, the rest still is."""
    kind = constraint.sort.kind
    subject = {Kind.REGION: "(&$_self)", Kind.BLOCK: "$_self"}.get(kind, f"{cpp_type(constraint.sort)}($_self)")
    context = f"{subject}{'.' if kind in (Kind.TYPE, Kind.ATTRIBUTE) else '->'}getContext()"
    emitter = Emitter(unit.names, None if kind is Kind.BLOCK else context, variables={constraint.subject: subject})
    tests = []
    for condition in ex.conjuncts(constraint.predicate):
        with unit.losing(record, f"constraint {constraint.name}", "a condition", unit.dialect.span):
            tests.append(emitter.condition(condition))
    return f"CPred<{text.code(' && '.join(tests) or 'true')}>"
