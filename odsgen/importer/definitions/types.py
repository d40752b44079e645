"""A dialect's types and attributes. One whose syntax is C++ keeps what follows its name as text."""

from __future__ import annotations

import re
from contextlib import suppress

from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.kinds import kind_for
from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions import exported, formats, prose
from odsgen.importer.definitions.aliases import alias_of
from odsgen.importer.definitions.builders import Builders, Slot
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.declarations import Declarations
from odsgen.importer.definitions.defaults import plain_value
from odsgen.importer.definitions.parameters import Parameter, read_parameter
from odsgen.importer.definitions.traits import add_rule, declared_uses, flattened, lose_extra_code, put_rule
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.names import catalog
from odsgen.importer.names.symbols import Symbol, camel_case, folded
from odsgen.importer.tablegen.records import Record

_TYPED = "TypedAttrInterface"
_SAID_BY = {"TypedAttr": _TYPED, "OpAsmTypeInterface": "MnemonicAlias", "OpAsmAttrInterface": "MnemonicAlias"}
_ZEROS = {"int": "0", "bool": "false", "float": "0.0", "str": '""'}


class TypeDefinitions:
    """Reads all parameters first, as the constraints on some may ask for those of others."""

    def __init__(self, constraints: Constraints, declarations: Declarations) -> None:
        self.declarations = declarations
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
                symbol.hidden_fields = self._fields_of_record(_record(symbol))

    def _fields_of_record(self, record: Record) -> dict[str, tuple[str, str]]:
        fields = {}
        for given, name in record.dag("parameters"):
            cpp_type = given if isinstance(given, str) else given.text("cppType") or given.text("storageType")
            with suppress(OpaqueError):
                fields[folded(name)] = name, kind_for(cpp_type, self.symbols, lambda _: "").of_term
        return {key: each for key, each in fields.items() if each[0] != "text"}  # That one is the text itself.

    def section(self, kind: str) -> dict[str, Node]:
        return {_record(symbol).text("mnemonic"): self._define(symbol) for symbol in self.symbols.own(kind)}

    def _read_parameters(self, record: Record) -> list[Parameter]:
        if _has_exported_syntax(record):
            return [Parameter(name, None, "unknown", "str") for _, name in record.dag("parameters")]
        parameters = [self._read_parameter(name, given) for given, name in record.dag("parameters")]
        if absent := next((each for each in parameters if each.is_of_absent_dialect), None):
            raise OpaqueError(f"{absent.name} is a {absent.written}, and only an overlay can import that dialect")
        return parameters

    def _read_parameter(self, name: str, given: Record | str) -> Parameter:
        is_own_type = _is_own_type(given)
        return Parameter("type", None, "type", "Type") if is_own_type else read_parameter(name, given, self.symbols)

    def _define(self, symbol: Symbol) -> Node:
        as_text = self._started(symbol)
        is_typed = _is_typed(_record(symbol))
        as_text.put("parameters", {"text": "str", **({"type": "Type"} if is_typed else {})})
        as_text.put("format", "`` custom<Verbatim>($text)")
        if not exported.is_exported(_record(symbol)):
            self._add_members(as_text, symbol, None)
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
        else:
            self._add_members(made, symbol, self._parameters[symbol])
        return made

    def _add_dormant(self, as_text: Node, record: Record) -> None:
        """What it is made of once an overlay gives it syntax."""
        with suppress(OpaqueError):
            parameters = self._read_parameters(record)
            as_text.put("dormant_parameters", {each.name: self._parameter(each) for each in parameters})
        as_text.put("dormant_format", formats.with_constants(formats.normalized(record.text("assemblyFormat"))))
        as_text.stub = Node({})
        if "dormant_parameters" not in as_text.entries:
            as_text.stub.put("parameters", dict(self._guessed(*each) for each in record.dag("parameters")))
        if "dormant_format" not in as_text.entries:
            written = [f"${name}" for given, name in record.dag("parameters") if not _is_own_type(given)]
            as_text.stub.put("format", f"`<` {' `,` '.join(written)} `>`" if written else "")

    def _guessed(self, given: Record | str, name: str) -> tuple[str, Node]:
        try:
            parameter = self._read_parameter(name, given)
        except OpaqueError:
            return name, Node("...")
        return parameter.name, Node(self._parameter(parameter).value)

    def _add_members(self, made: Node, symbol: Symbol, parameters: list[Parameter] | None) -> None:
        """Its alias, the methods of its interfaces, and its builders. Without `parameters`, it is kept as text."""
        record = _record(symbol)
        idioms = self._idioms(record, parameters or [])
        if alias := alias_of(idioms):
            made.put("alias", alias)
            made.losses = [loss for loss in made.losses if loss.detail not in _SAID_BY]
        if parameters is not None or symbol in self._reasons:
            made.put("methods", self.declarations.answers(record, idioms))
        if parameters is not None:
            slots = [Slot(each.name, each.kind, each.may_be_left_out, each.kind == "attribute") for each in parameters]
            Builders(record, [slots], self.constraints.enums).add_to(made)
        elif builders := record.links("builders"):
            made.lose(Lost.BUILDER, f"{len(builders)} in C++")

    def _idioms(self, record: Record, parameters: list[Parameter]) -> Idioms:
        classes = {each.name: each.symbol for each in parameters if not (each.is_list or each.may_be_left_out)}
        names = {each.name: Term(f"${each.name}", each.kind, symbol=classes.get(each.name)) for each in parameters}
        getters = {folded(name): term for name, term in names.items()}
        return Idioms(self.symbols, names, getters, members=record.text("extraClassDeclaration"))

    def _started(self, symbol: Symbol) -> Node:
        """All that does not depend on the parameters."""
        made, record = Node({}), _record(symbol)
        prose.add_prose(made, record)
        usual = camel_case(record.text("mnemonic")) + ("Type" if symbol.kind == "type" else "Attr")
        made.put("class", symbol.constraint != usual and symbol.constraint)
        traits = [_TYPED] if _is_typed(record) else []
        if record.number("genMnemonicAlias"):
            traits.append("MnemonicAlias")
        for trait in flattened(record.links("traits")):
            if catalog.trait_parameters(name := trait.text("cppInterfaceName")) == []:
                traits.append(name)
            elif not (
                trait.is_a("PredTrait")
                or _SAID_BY.get(name) in traits
                or (name in _SAID_BY and exported.is_exported(record))
            ):
                traits += declared_uses(made, record, trait, self.declarations)
        made.put("traits", list(dict.fromkeys(traits)))
        if not exported.is_exported(record):
            if record.number("genVerifyDecl"):
                made.lose(Lost.VERIFIER, "written in C++")
            lose_extra_code(made, record)
        return made

    def _parameter(self, parameter: Parameter) -> Node:
        record, item = parameter.record, parameter.written
        if parameter.enum:
            item = self.constraints.enums.name(parameter.enum)
        elif record and record.is_a("Constraint") and parameter.kind in ("type", "attribute"):
            item = item if parameter.is_of_absent_dialect else self.constraints.text(record)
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
        idioms = self._idioms(_record(symbol), self._parameters[symbol])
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


def _is_typed(record: Record) -> bool:
    """Whether it is an attribute whose parameter `type` is its type, which is printed after it."""
    has_interface = "TypedAttr" in (trait.text("cppInterfaceName") for trait in flattened(record.links("traits")))
    return any(_is_own_type(given) or (has_interface and name == "type") for given, name in record.dag("parameters"))
