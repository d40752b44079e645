"""Operands, attributes, results, regions and successors as entries of an op's dags."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import constraints, text, types
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.sorts import Kind

_VARIADIC = {Role.REGION: "VariadicRegion", Role.SUCCESSOR: "VariadicSuccessor"}
_DECORATED = {Role.OPERAND: "Arg", Role.ATTRIBUTE: "Arg", Role.RESULT: "Res"}


def part_entry(unit: Unit, part: Part, sizes_name: str = "", *, keeps_default: bool = True) -> str:
    assert part.constraint
    spelled = constraints.constraint_reference(unit, part.constraint)
    if part.role is Role.ATTRIBUTE:
        if part.default and keeps_default:
            spelled = _with_default(unit, part, spelled)
        elif part.arity is Arity.OPTIONAL and spelled != "UnitAttr":
            spelled = f"OptionalAttr<{spelled}>"
    elif part.arity is Arity.NESTED:
        spelled = f"VariadicOfVariadic<{spelled}, {text.string(sizes_name)}>"
    elif part.arity is not Arity.ONE:
        spelled = f"{_VARIADIC.get(part.role, 'Variadic') if part.is_list else 'Optional'}<{spelled}>"
    if part.summary and part.role in _DECORATED:
        spelled = f"{_DECORATED[part.role]}<{spelled}, {text.summary(part.summary)}>"
    return f"{spelled}:${unit.names.of(part)}"


def has_readable_default(unit: Unit, part: Part) -> bool:
    """Whether the default is a plain C++ constant with no escapes, which the importer can read."""
    plain = _plain_default(unit, part)
    return plain is not None and "\\" not in plain


def _plain_default(unit: Unit, part: Part) -> str | None:
    """The default as the value that the ODS constraint makes its attribute from, if it can be had."""
    constraint, default = part.constraint, part.default
    if not (constraint and isinstance(default, ex.Invoke) and default.function.is_conversion):
        return None
    cls = constraint.sort.cls
    if cls and cls.dialect:
        is_plain = any(each.cls is cls and types.wraps_one_value(each) for each in unit.dialect.attributes)
    else:
        is_stock = not constraints.constraint_reference(unit, constraint).startswith(f"{unit.prefix}_")
        is_scalar = default.arguments[0].sort.kind in (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.STR)
        is_plain = bool(constraint.enum) or (is_stock and is_scalar)
    return constraints.plain_constant(unit, default.arguments[0]) if is_plain else None


def _with_default(unit: Unit, part: Part, spelled: str) -> str:
    wrapper = "DefaultValuedAttr" if part.stores_default else "DefaultValuedOptionalAttr"
    if plain := _plain_default(unit, part):
        return f"{wrapper}<{spelled}, {text.string(plain)}>"
    assert part.default
    # A default is also a C++ default argument, where there is no context. So null stands for it there.
    made = text.code(constraints.built(unit, part.default))
    lets = {
        "returnType": "storageType",
        "convertFromStorage": '"$_self"',
        "defaultValue": 'storageType # "()"',
        "constBuilderCall": f'"($0 ? $0 : ::llvm::cast<" # storageType # ">(" # {made} # "))"',
    }
    return unit.add(Record(unit.fresh_name(f"Default{text.camel_case(part.name)}"), f'{wrapper}<{spelled}, "">', lets))
