"""A whole dialect, from its record and those of its ops, types and attributes."""

from __future__ import annotations

from odsgen.importer.cpp.parser import brief
from odsgen.importer.definitions import exported, prose
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.declarations import Declarations
from odsgen.importer.definitions.enums import Enums
from odsgen.importer.definitions.leftovers import mark_leftovers
from odsgen.importer.definitions.ops import define_op
from odsgen.importer.definitions.patterns import add_patterns
from odsgen.importer.definitions.traits import lose_extra_code
from odsgen.importer.definitions.types import TypeDefinitions
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.document.tidying import set_imports
from odsgen.importer.names.symbols import Symbols
from odsgen.importer.tablegen.records import Record


def define_dialect(record: Record, symbols: Symbols) -> Node:
    constraints = Constraints(symbols, Enums(symbols))
    declarations = Declarations(constraints.enums)
    definitions = TypeDefinitions(constraints, declarations)
    for named in symbols.records("Constraint"):
        if named.text("odsgenName"):  # Rules refer to it by that name.
            constraints.text(named)
    types, attributes = definitions.section("type"), definitions.section("attribute")
    own_ops = [op for op in symbols.records("Op") if op.dialect_name == symbols.dialect]
    ops = {op.text("opName"): define_op(op, constraints, declarations) for op in own_ops}
    document = node({"odsgen": 1, "dialect": symbols.dialect})
    prose.add_prose(document, record)
    add_patterns(document, constraints)
    sections = {
        "constraints": constraints.definitions,
        "enums": constraints.enums.definitions,
        "traits": declarations.traits,
        "interfaces": declarations.interfaces(),
        "resources": declarations.resources,
    }
    if not record.number("usePropertiesForAttributes", 1):
        document.entries["properties"] = Node(False)
    for key, section in (sections | {"types": types, "attributes": attributes, "ops": ops}).items():
        document.put(key, section)
    if exported.is_exported(record):
        exported.merge_source(document, record)
    else:
        _mark_cpp(document, record, symbols)
        set_imports(document, symbols.dialect)
    mark_leftovers(document, symbols)
    return document


def _mark_cpp(document: Node, record: Record, symbols: Symbols) -> None:
    for kind, cls, field in ("type", "TypeDef", "Type"), ("attribute", "AttrDef", "Attribute"):
        defined = [each for each in symbols.records(cls) if each.dialect_name == symbols.dialect]
        # With a parser of its own, or a generated one whose records are in other files, it may have more.
        is_generated = bool(record.number(f"useDefault{field}PrinterParser"))
        is_declared = f"parse{field}" in record.text("extraClassDeclaration")
        if is_generated != bool(defined) or is_declared or symbols.has_unknown_classes:
            document.put("opaque", True)
            document.lose(Lost.PARAMETERS, f"any {kind} that has no record in the files is kept as text")
    checks = ("hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify")
    if any(map(record.number, checks)):
        document.lose(Lost.VERIFIER, "of the dialect's attributes on other ops, written in C++")
    if record.number("hasCanonicalizer") or record.number("hasConstantMaterializer"):
        document.lose(Lost.REWRITE, "the dialect's own, written in C++")
    if record.number("hasOperationInterfaceFallback"):
        document.lose(Lost.INTERFACE, "those that the dialect gives its ops in C++")
    meant = {name: f"It is meant to be a {brief(str(cls))}." for cls, name in record.dag("discardableAttrs")}
    document.put("discardable_attributes", {name: {"summary": text} for name, text in meant.items()})
    lose_extra_code(document, record)
    if record.number("isExtensible") or "allowUnknownOperations" in record.text("extraClassDeclaration"):
        document.put("partial", True)
