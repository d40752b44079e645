"""A dialect's types and attributes as `TypeDef` and `AttrDef` records."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import formats, parameters, rules, stock, stock_formats, text, type_members
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import NULLABLE, converted, cpp_class
from odsgen.compiler.emit.tablegen.syntax.elements import can_settle
from odsgen.compiler.emit.tablegen.syntax.type_parser import TypeParser
from odsgen.compiler.emit.tablegen.syntax.type_printer import TypePrinter
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Format, Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Expr, Part
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.model.written import as_map

_QUOTED_KEYS = ("class", "parameters", "traits", "rules", "format", "alias", "methods", "builders", "examples")
_ASKED_CONTEXT = "::odsgen::contextOf(emitError)"
_EMIT_ERROR = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"


def define_type(unit: Unit, definition: TypeDef) -> None:
    cls = definition.cls
    record = Record(unit.record_name(cls.name), "")
    owner = definition.name
    kind, name = "Type" if cls.kind is Kind.TYPE else "Attr", text.identifier(cls.name)
    record.lets["mnemonic"] = text.string(cls.mnemonic or "")
    if not name.endswith(kind) or name == kind:
        record.lets["cppClassName"] = text.string(name)
    record.document(definition.summary or cls.name, definition.description)
    if definition.parameters:
        entries = [parameters.parameter_entry(unit, definition, part) for part in definition.parameters]
        record.lets["parameters"] = text.listed(entries, "(ins ", ")")
    traits = [use.name for use in definition.traits if use.name in stock.TYPE_TRAITS]
    traits += type_members.add_members(unit, definition, record, owner)
    asks_for_context = _verifier(unit, definition, record, owner)
    record.base = (
        f"{kind}Def<{unit.prefix}_Dialect, {text.string(name.removesuffix(kind) or name)}, {text.listed(traits)}>"
    )
    _syntax(unit, definition, record, owner, may_be_stock=not asks_for_context)
    if wraps_one_value(definition):
        record.lets["constBuilderCall"] = text.string(f"{cpp_class(cls)}::get($_builder.getContext(), $0)")
        record.lets["returnType"] = text.string(parameters.parameter_type(unit, definition.parameters[0]))
        record.lets["convertFromStorage"] = f'"$_self.get{text.camel_case(unit.names.of(definition.parameters[0]))}()"'
    written = as_map(unit.written.under(definition.span))
    implied = {"format": definition.format.source} if definition.format and cls in unit.own_syntax else {}
    record.keep_source(implied | {key: written[key] for key in _QUOTED_KEYS if key in written})
    unit.references[record.name] = unit.add(record)


def wraps_one_value(definition: TypeDef) -> bool:
    """Whether an op's accessors give the attribute's only parameter, as for ODS's `EnumAttr`."""
    parts = definition.parameters
    is_plain = len(parts) == 1 and parts[0].arity is Arity.ONE and parts[0].sort.kind is Kind.ENUM
    return is_plain and definition.cls.kind is Kind.ATTRIBUTE


def _constraint_rule(part: Part) -> Rule | None:
    if not part.constraint:
        return None
    subject: Expr = ex.PartRef(part)
    loops = []
    while subject.sort.item:
        loops.append(ex.Loop((item := ex.Local("item", subject.sort.item),), (subject,)))
        subject = item
    holds: Expr = ex.Satisfies(subject, part.constraint)
    for loop in reversed(loops):
        holds = ex.Quantifier(True, holds, loop)
    message = f"failed to verify '{part.name}': {part.constraint.summary}"
    return Rule(message, (message,), ex.UnlessAbsent((part,), holds) if part.may_be_absent else holds, "", part.span)


def _verifier(unit: Unit, definition: TypeDef, record: Record, owner: str) -> bool:
    """`mlir-tblgen` 22 refuses predicate traits on types, so all rules go into `verify`.

    True if that gets the context from `emitError`, which ODS's parser would take for an error.
    """
    parts, names = definition.parameters, list(map(unit.names.of, definition.parameters))
    handle = next((part for part in parts if part.sort.kind in NULLABLE and not part.may_be_absent), None)
    context = f"{unit.names.of(handle)}.getContext()" if handle else _ASKED_CONTEXT
    given = {part: converted(unit.names.of(part), part.sort, optional=part.may_be_absent) for part in parts}
    emitter, statements = Emitter(unit.names, context, given), []
    for rule in (*filter(None, map(_constraint_rule, parts)), *definition.rules):
        with unit.losing(record, owner, f"the rule '{rule.summary}'", rule.span):
            if not parts:
                raise text.InexpressibleError("has no parameters to check")
            statements += rules.check_statements(emitter, rule, "emitError()")
    signature = ", ".join([_EMIT_ERROR, *(f"{parameters.parameter_type(unit, p)} {unit.names.of(p)}" for p in parts)])
    result = "::mlir::success()"
    if "verify" in definition.hooks:
        how = "is declared, to be written in C++ as verifyByHand" if parts else "is left out"
        unit.lose(record, owner, f"the hook 'verify' {how}", definition.span)
        record.declarations += [f"static ::llvm::LogicalResult verifyByHand({signature});"] * bool(parts)
        result = f"verifyByHand({', '.join(['emitError', *names])})"
    if parts:  # Even with nothing to check: only then has the class the `getChecked` that rules make it with.
        record.lets["genVerifyDecl"] = "1"
        head = f"::llvm::LogicalResult $cppClass::verify({signature})"
        record.definitions.append(text.braced(head, [*statements, f"return {result};"]))
    return any(_ASKED_CONTEXT in statement for statement in statements)


def _syntax(unit: Unit, definition: TypeDef, record: Record, owner: str, *, may_be_stock: bool) -> None:
    format = definition.format
    if format is None:
        unit.lose(record, owner, "the hooks 'parse' and 'print' are declared, to be written in C++", definition.span)
        record.lets["hasCustomAssemblyFormat"] = "1"
    elif format.elements or definition.parameters:
        record.lets["hasCustomAssemblyFormat"] = "1"
        with unit.losing(record, owner, "the format", format.span):
            may_be_stock &= not can_settle(unit.planner.plan_type(definition), format)
            if may_be_stock and stock_formats.suits_type(unit, definition, format):
                record.lets["assemblyFormat"] = text.string(formats.spell_format(unit, format.elements))
                del record.lets["hasCustomAssemblyFormat"]
            else:
                _own_syntax(unit, definition, format, record)
            for name in formats.directives_in(format.elements):
                unit.lose(record, owner, f"custom<{name}> needs parse{name} and print{name} in C++", format.span)


def _own_syntax(unit: Unit, definition: TypeDef, format: Format, record: Record) -> None:
    parser = TypeParser(unit, definition, format)
    record.definitions += [
        parser.custom_form(),
        parser.generic_form(),
        *TypePrinter(unit, definition, format).definitions(),
    ]
    record.declarations += [
        "std::optional<syntax::Text> spell() const; // Nothing if only the generic form would read back.",
        "syntax::Text spellGeneric() const;",
        f"static {parser.handle} parseGeneric(syntax::Reader &in);",
    ]
    unit.support.add("types")
    unit.own_syntax.append(definition.cls)
