"""A dialect's types and attributes as `TypeDef` and `AttrDef` records."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import constraints, enums, formats, rules, stock, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import converted, cpp_class, cpp_type, double
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Expr, Part
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.compiler.model.written import as_map

_HANDLES = (Kind.TYPE, Kind.ATTRIBUTE)
_QUOTED_KEYS = ("class", "parameters", "traits", "rules", "format", "examples")
_PARSE_FLOAT = """[&]() -> ::mlir::FailureOr<::llvm::APFloat> {
  double value;
  if ($_parser.parseFloat(value)) return ::mlir::failure();
  return ::llvm::APFloat(value);
}()"""
_EMIT_ERROR = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"


def define_type(unit: Unit, definition: TypeDef) -> None:
    cls = definition.cls
    record = Record(unit.record_name(cls.name), "")
    owner = f"{'!' if cls.kind is Kind.TYPE else '#'}{cls.dialect}.{cls.mnemonic}"
    kind, name = "Type" if cls.kind is Kind.TYPE else "Attr", text.identifier(cls.name)
    record.lets["mnemonic"] = text.string(cls.mnemonic or "")
    if not name.endswith(kind) or name == kind:
        record.lets["cppClassName"] = text.string(name)
    record.document(definition.summary or cls.name, definition.description)
    if definition.parameters:
        parameters = [_parameter(unit, definition, part, record, owner) for part in definition.parameters]
        record.lets["parameters"] = text.listed(parameters, "(ins ", ")")
    traits = [use.name for use in definition.traits if use.name in stock.TYPE_TRAITS]
    _verifier(unit, definition, record, owner)
    record.base = (
        f"{kind}Def<{unit.prefix}_Dialect, {text.string(name.removesuffix(kind) or name)}, {text.listed(traits)}>"
    )
    _syntax(unit, definition, record, owner)
    if wraps_one_value(definition):
        record.lets["constBuilderCall"] = text.string(f"{cpp_class(cls)}::get($_builder.getContext(), $0)")
        record.lets["returnType"] = text.string(_cpp_parameter(unit, definition.parameters[0]))
        record.lets["convertFromStorage"] = f'"$_self.get{text.camel_case(unit.names.of(definition.parameters[0]))}()"'
    written = as_map(unit.written.under(definition.span))
    record.keep_source({key: written[key] for key in _QUOTED_KEYS if key in written})
    unit.references[record.name] = unit.add(record)


def wraps_one_value(definition: TypeDef) -> bool:
    """Whether an op's accessors give the attribute's only parameter, as for ODS's `EnumAttr`."""
    parameters = definition.parameters
    is_plain = len(parameters) == 1 and parameters[0].arity is Arity.ONE and parameters[0].sort.kind is Kind.ENUM
    return is_plain and definition.cls.kind is Kind.ATTRIBUTE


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


def _cpp_item(unit: Unit, sort: Sort) -> str:
    if sort.enum:
        return enums.cpp_enum(unit, sort.enum)
    if sort.item:
        return f"::llvm::ArrayRef<{_cpp_item(unit, sort.item)}>"
    if sort.kind in _HANDLES and sort.cls and sort.cls.dialect:
        return cpp_class(sort.cls)
    return {Kind.INT: "int64_t", Kind.STR: "::llvm::StringRef", Kind.FLOAT: "::llvm::APFloat"}.get(
        sort.kind
    ) or cpp_type(sort)


def _is_boxed(part: Part) -> bool:
    """An absent string is empty, and an absent type or attribute null."""
    return part.may_be_absent and part.sort.kind not in (*_HANDLES, Kind.STR)


def _cpp_parameter(unit: Unit, part: Part) -> str:
    item = _cpp_item(unit, part.sort)
    return f"std::optional<{item}>" if _is_boxed(part) else item


def _parameter(unit: Unit, definition: TypeDef, part: Part, record: Record, owner: str) -> str:
    sort, cpp, summary = part.sort, text.string(_cpp_parameter(unit, part)), text.summary(part.summary)
    default = ""
    if part.default:
        with unit.losing(record, owner, f"the default of '{part.name}'", part.span):
            default = plain_constant(unit, part.default) or constraints.built(unit, part.default, "$_ctxt")
    is_odd_list = sort.item and (
        sort.item.item or sort.item.kind in (Kind.STR, Kind.FLOAT) or default not in ("", "{}")
    )
    if is_odd_list or (sort.kind is Kind.FLOAT and part.may_be_absent):
        unit.lose(record, owner, f"the parameter '{part.name}' needs its storage and syntax written in C++", part.span)
    if part is definition.own_type:
        spelled = f"AttributeSelfTypeParameter<{summary}>"
    elif sort.item:
        optional = "Optional" * (part.arity is Arity.OPTIONAL)
        spelled = f"{optional}ArrayRefParameter<{text.string(_cpp_item(unit, sort.item))}, {summary}>"
    elif sort.kind is Kind.STR:
        empty = '""' if part.may_be_absent else ""
        spelled = f"StringRefParameter<{summary}, {text.string(default or empty)}>"
    elif sort.kind is Kind.FLOAT and not part.may_be_absent:
        spelled = _float_parameter(unit, part, default)
    elif default:
        spelled = f"DefaultValuedParameter<{cpp}, {text.string(default)}, {summary}>"
    elif part.may_be_absent:
        spelled = f"OptionalParameter<{cpp}, {summary}>"
    elif sort.enum and enums.is_written_bare(sort.enum):
        spelled = f"EnumParameter<{enums.enum_reference(unit, sort.enum)}>"
    else:
        spelled = cpp
    return f"{spelled}:${unit.names.of(part)}"


def _float_parameter(unit: Unit, part: Part, default: str) -> str:
    """An `APFloat`, since LLVM cannot hash a `double`."""
    record = Record(unit.fresh_name("FloatParameter"), f"APFloatParameter<{text.summary(part.summary)}>")
    record.lets |= {"parser": text.block(_PARSE_FLOAT), "printer": '"$_printer.printFloat($_self)"'}
    if default:
        record.lets["defaultValue"] = text.string(f"::llvm::APFloat(double({default}))")
    return unit.add(record)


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


def _verifier(unit: Unit, definition: TypeDef, record: Record, owner: str) -> None:
    """`mlir-tblgen` 22 refuses predicate traits on types, so all rules go into `verify`."""
    parameters = definition.parameters
    handle = next((part for part in parameters if part.sort.kind in _HANDLES and not part.may_be_absent), None)
    context = f"{unit.names.of(handle)}.getContext()" if handle else None
    emitter = Emitter(
        unit.names, context, {p: converted(unit.names.of(p), p.sort, optional=p.may_be_absent) for p in parameters}
    )
    statements = []
    for rule in (*filter(None, map(_constraint_rule, parameters)), *definition.rules):
        with unit.losing(record, owner, f"the rule '{rule.summary}'", rule.span):
            if not parameters:
                raise text.InexpressibleError("has no parameters to check")
            statements += rules.check_statements(emitter, rule, "emitError()")
    signature = ", ".join(
        [_EMIT_ERROR, *(f"{_cpp_parameter(unit, part)} {unit.names.of(part)}" for part in parameters)]
    )
    result = "::mlir::success()"
    if "verify" in definition.hooks and parameters:
        unit.lose(record, owner, "the hook 'verify' is declared, to be written in C++ as verifyByHand", definition.span)
        record.lets["extraClassDeclaration"] = text.block(f"static ::llvm::LogicalResult verifyByHand({signature});")
        result = f"verifyByHand({', '.join(['emitError', *map(unit.names.of, parameters)])})"
    if parameters:  # Even with nothing to check: only then has the class the `getChecked` that rules make it with.
        record.lets["genVerifyDecl"] = "1"
        head = f"::llvm::LogicalResult $cppClass::verify({signature})"
        record.lets["extraClassDefinition"] = text.block(text.braced(head, [*statements, f"return {result};"]))


def _syntax(unit: Unit, definition: TypeDef, record: Record, owner: str) -> None:
    format = definition.format
    if format is None:
        unit.lose(record, owner, "the hooks 'parse' and 'print' are declared, to be written in C++", definition.span)
        record.lets["hasCustomAssemblyFormat"] = "1"
    elif format.elements or definition.parameters:
        record.lets["hasCustomAssemblyFormat"] = "1"
        with unit.losing(record, owner, "the format", format.span):
            record.lets["assemblyFormat"] = text.string(formats.spell_format(unit, format.elements))
            del record.lets["hasCustomAssemblyFormat"]
            for name in formats.directives_in(format.elements):
                unit.lose(record, owner, f"custom<{name}> needs parse{name} and print{name} in C++", format.span)
