"""What the class of a type or attribute has beyond its syntax and verifier: methods, builders and an alias."""

from __future__ import annotations

from functools import reduce

from odsgen.compiler.emit.tablegen import builders, interfaces, text
from odsgen.compiler.emit.tablegen.cpp.terms import Emitter
from odsgen.compiler.emit.tablegen.cpp.values import converted, cpp_class, cpp_type
from odsgen.compiler.emit.tablegen.inference import Unbuilt
from odsgen.compiler.emit.tablegen.unit import Record, Unit
from odsgen.compiler.lower import lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Builder, TypeDef
from odsgen.compiler.model.expressions import in_call_order
from odsgen.compiler.model.sorts import STR, Kind, sort_of

_GET_ALIAS = "getAlias(::llvm::raw_ostream &os) const"


def add_members(unit: Unit, definition: TypeDef, record: Record, owner: str) -> list[str]:
    """Returns the traits that they need."""
    cls, names = definition.cls, unit.names
    getters = {
        part: converted(f"{names.getter(part)}()", part.sort, optional=part.may_be_absent)
        for part in definition.parameters
    }
    emitter = Emitter(names, "getContext()", getters, op=f"{cpp_type(sort_of(cls))}(*this)")
    interfaces.add_methods(unit, record, owner, definition.interfaces, definition.methods, emitter)
    traits = [interfaces.interface_trait(unit, each) for each in definition.interfaces]
    traits += interfaces.marker_traits(unit, definition.traits, definition.interfaces, cls.kind)
    if definition.alias:
        with unit.losing(record, owner, "the alias", definition.span):
            record.definitions.append(_get_alias(definition, emitter))
            record.declarations.append(f"::mlir::OpAsmAliasResult {_GET_ALIAS};")
            traits.append("OpAsmTypeInterface" if cls.kind is Kind.TYPE else "OpAsmAttrInterface")
    elif any(use.name == "MnemonicAlias" for use in definition.traits):
        record.lets["genMnemonicAlias"] = "1"
    made: set[str] = set()
    for builder in builders.in_call_depth(definition.builders):
        with unit.losing(record, owner, f"the builder '{builder.name}'", builder.span):
            if builder.calls and builder.calls[0] not in made:
                raise text.InexpressibleError("calls one that is")
            _add_builder(unit, definition, builder, record)
            made.add(builder.name)
    return traits


def _get_alias(definition: TypeDef, emitter: Emitter) -> str:
    pieces = (ex.Literal(p, STR) if isinstance(p, str) else ex.Call("text", (p,), STR) for p in definition.alias)
    name = lower_value(reduce(lambda left, right: ex.Call("+", (left, right), STR), pieces))
    code = emitter.expression(name) + '.value_or("")' * core.is_optional(name)
    result = "::mlir::OpAsmAliasResult"
    body = [
        f"std::string alias = {code};",
        "os << alias;",
        f"return alias.empty() ? {result}::NoAlias : {result}::FinalAlias;",
    ]
    return text.braced(f"{result} $cppClass::{_GET_ALIAS}", body)


def _add_builder(unit: Unit, definition: TypeDef, builder: Builder, record: Record) -> None:
    """`createName` gives null if the arguments do not suit it."""
    cls, unbuilt = cpp_class(definition.cls), Unbuilt(unit.names, "odsContext", "return {};")
    builders.bind_parameters(unit, unbuilt, builder, "odsContext")
    for rule in builder.requires:
        unbuilt.lines.append(f"if ({text.negated(unbuilt.emitter.condition(rule.holds))}) return {{}};")
    if builder.calls:
        called = next(each for each in definition.builders if each.name == builder.calls[0])
        given = zip(in_call_order(called.parameters), builder.calls[1], strict=False)
        values = [builders.argument(unit, unbuilt, part, value) for part, value in given]
        made = f"create{builders.suffix_of(called.name)}({', '.join(['odsContext', *values])})"
    else:
        sets = {part: part.default for part in definition.parameters} | dict(builder.sets)
        values = [
            unbuilt.value(value, part.sort, optional=part.may_be_absent) if value else "std::nullopt"
            for part, value in sets.items()
        ]
        made = f"::odsgen::make<{cls}>(verify, odsContext, {', '.join(values)})" if values else "get(odsContext)"
    plain, defaulted = builders.parameter_lists(unit, builder)
    name = f"create{builders.suffix_of(builder.name)}(::mlir::MLIRContext *odsContext"
    record.declarations.append(f"static {text.identifier(definition.cls.name)} {name}{defaulted});")
    record.definitions.append(text.braced(f"$cppClass $cppClass::{name}{plain})", [*unbuilt.lines, f"return {made};"]))
