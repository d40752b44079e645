"""A dialect's types and attributes. One whose syntax is C++ keeps what follows its name as text."""

from __future__ import annotations

import re
from contextlib import suppress

from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions import exported, formats, prose
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.defaults import plain_value
from odsgen.importer.definitions.parameters import Parameter, read_parameter
from odsgen.importer.definitions.traits import add_rule, flattened, lose_extra_code, lose_trait, put_rule
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.names import catalog
from odsgen.importer.names.symbols import Symbol, camel_case, folded
from odsgen.importer.tablegen.records import Record

_TYPED = "TypedAttrInterface"
_SAID_BY = {"TypedAttr": _TYPED, "OpAsmTypeInterface": "MnemonicAlias", "OpAsmAttrInterface": "MnemonicAlias"}
_ZEROS = {"int": "0", "bool": "false", "float": "0.0", "str": '""'}


class TypeDefinitions:
    """Reads all parameters first, as the constraints on some may ask for those of others."""

    def __init__(self, constraints: Constraints) -> None:
        self.constraints = constraints
        self.symbols = constraints.symbols
        self._parameters: dict[Symbol, list[Parameter]] = {}
        self._reasons: dict[Symbol, str] = {}
        for symbol in (*self.symbols.own("type"), *self.symbols.own("attribute")):
            try:
                _refuse_cpp_syntax(_record(symbol))
                self._parameters[symbol] = self._read_parameters(_record(symbol))
                symbol.fields = {folded(each.name): (each.name, each.kind) for each in self._parameters[symbol]}
            except OpaqueError as error:
                self._reasons[symbol] = str(error)

    def section(self, kind: str) -> dict[str, Node]:
        return {_record(symbol).text("mnemonic"): self._define(symbol) for symbol in self.symbols.own(kind)}

    def _read_parameters(self, record: Record) -> list[Parameter]:
        if _has_exported_syntax(record):
            return [Parameter(name, None, "unknown", "str") for _, name in record.dag("parameters")]
        return [
            Parameter("type", None, "type", "Type")
            if _is_own_type(given)
            else read_parameter(name, given, self.symbols)
            for given, name in record.dag("parameters")
        ]

    def _define(self, symbol: Symbol) -> Node:
        as_text = self._started(symbol)
        is_typed = _has_own_type(_record(symbol))
        as_text.put("parameters", {"text": "str", **({"type": "Type"} if is_typed else {})})
        as_text.put("format", "`` custom<Verbatim>($text)")
        if symbol in self._reasons:
            as_text.lose(Lost.PARAMETERS, f"kept as text, as {self._reasons[symbol]}")
            self._add_dormant(as_text, _record(symbol))
            return as_text
        made, record = self._started(symbol), _record(symbol)
        made.fallback = as_text
        made.put("parameters", {each.name: self._parameter(each) for each in self._parameters[symbol]})
        if not exported.is_exported(record):
            _add_cpp_limits(made, self._parameters[symbol])
        self._add_rules(made, symbol)
        if record.has("assemblyFormat"):
            made.entries["format"] = Node(formats.normalized(record.text("assemblyFormat")))
        if exported.is_exported(record):
            exported.merge_source(made, record)
        return made

    def _add_dormant(self, as_text: Node, record: Record) -> None:
        """What it is made of once an overlay gives it syntax."""
        with suppress(OpaqueError):
            parameters = self._read_parameters(record)
            as_text.put("dormant_parameters", {each.name: self._parameter(each) for each in parameters})
        as_text.put("dormant_format", formats.with_constants(formats.normalized(record.text("assemblyFormat"))))

    def _started(self, symbol: Symbol) -> Node:
        """All that does not depend on the parameters."""
        made, record = Node({}), _record(symbol)
        prose.add_prose(made, record)
        usual = camel_case(record.text("mnemonic")) + ("Type" if symbol.kind == "type" else "Attr")
        made.put("class", symbol.constraint != usual and symbol.constraint)
        traits = [_TYPED] if _has_own_type(record) else []
        if record.number("genMnemonicAlias"):
            traits.append("MnemonicAlias")
        for trait in flattened(record.links("traits")):
            if catalog.trait_parameters(name := trait.text("cppInterfaceName")) == []:
                traits.append(name)
            elif not (trait.is_a("PredTrait") or _SAID_BY.get(name) in traits):
                lose_trait(made, trait)
        made.put("traits", traits)
        if not exported.is_exported(record):
            if record.number("genVerifyDecl"):
                made.lose(Lost.VERIFIER, "written in C++")
            if builders := record.links("builders"):
                made.lose(Lost.BUILDER, f"{len(builders)} in C++")
            lose_extra_code(made, record)
        return made

    def _parameter(self, parameter: Parameter) -> Node:
        record, item = parameter.record, parameter.written
        if parameter.enum:
            item = self.constraints.enums.name(parameter.enum)
        elif record and record.is_a("Constraint") and parameter.kind in ("type", "attribute"):
            item = self.constraints.text(record)
        kind = f"List<{item}>" if parameter.is_list else item
        code = record.text("defaultValue") if record else ""
        if not code:
            return Node(f"Optional<{kind}>" if parameter.is_optional else kind)
        optional = Node(f"Optional<{kind}>")
        if record and _is_empty_value(code, record):
            if parameter.is_optional or not (parameter.kind in _ZEROS or parameter.kind == "enum"):
                return optional
            code = "0" if parameter.enum else "{}"
        try:
            plain = parameter.kind if parameter.kind in _ZEROS else ""
            default = plain_value(code, plain, parameter.enum, self.symbols)
        except OpaqueError:
            optional.lose(Lost.DEFAULT, brief(code))
            return optional
        made = node({"is": kind, "default": int(default) if default.isdecimal() else default})
        made.fallback = optional
        return made

    def _add_rules(self, made: Node, symbol: Symbol) -> None:
        parameters = {each.name: Term(f"${each.name}", each.kind) for each in self._parameters[symbol]}
        idioms = Idioms(self.symbols, parameters, {folded(name): term for name, term in parameters.items()})
        for trait in flattened(_record(symbol).links("traits")):
            if trait.is_a("PredTrait"):
                add_rule(made, trait, idioms, self.constraints)


def _has_exported_syntax(record: Record) -> bool:
    source = exported.source_of(record).entries
    return "format" in source or ("parameters" in source and not record.number("hasCustomAssemblyFormat"))


def _refuse_cpp_syntax(record: Record) -> None:
    if _has_exported_syntax(record):
        return
    if record.number("hasCustomAssemblyFormat"):
        raise OpaqueError("its parser and printer are C++")
    if directive := re.search(r"custom<\w+>", record.text("assemblyFormat")):
        raise OpaqueError(f"{directive[0]} is C++")


def _add_cpp_limits(made: Node, parameters: list[Parameter]) -> None:
    """What the C++ types of the parameters say, and ours do not."""
    for each in parameters:
        if each.stands_for and not (each.record and each.record.is_a("Constraint")):
            made.lose(Lost.PREDICATE, f"{each.name} is a C++ {each.stands_for}")
        if each.bounds:
            name, fits = f"${each.name}", f"{each.bounds.start} <= {{}} < {each.bounds.stop}"
            holds = f"all({fits.format('$item')} for $item in {name})" if each.is_list else fits.format(name)
            is_optional = str(made.entries["parameters"].entries[each.name].value).startswith("Optional<")
            put_rule(made, f"{each.name} is not too large", f"not present({name}) or " * is_optional + holds)


def _record(symbol: Symbol) -> Record:
    assert symbol.record
    return symbol.record


def _is_empty_value(code: str, parameter: Record) -> bool:
    """Whether the C++ is the parameter's type made from nothing. A call of any other function may give anything."""
    made = {f"{_bare(parameter.text(field))}()" for field in ("cppType", "cppStorageType")}
    return _bare(code) in (*made, "{}", "nullptr", "nullopt")


def _bare(cpp: str) -> str:
    """Without namespaces and template arguments."""
    return re.sub(r"<.*>|\w*::", "", cpp)


def _is_own_type(given: Record | str) -> bool:
    return isinstance(given, Record) and given.is_a("AttributeSelfTypeParameter")


def _has_own_type(record: Record) -> bool:
    return any(_is_own_type(given) for given, _ in record.dag("parameters"))
