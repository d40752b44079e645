"""The traits, interfaces and resources that a definition declares because its records use them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from odsgen.compiler.model.python_names import snake_case
from odsgen.importer.cpp import terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.kinds import kind_for
from odsgen.importer.cpp.parser import Cpp, OpaqueError, parse_body
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions import prose
from odsgen.importer.definitions.enums import Enums
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.names import catalog
from odsgen.importer.names.families import interface_key, interfaces_of, owner_kind
from odsgen.importer.tablegen.records import Record

_THIS = dict.fromkeys(("$_op", "$_type", "$_attr", "$_self"), Term("$self", "op"))  # Only its getters can be called.
_MARKER = re.compile(r"(?:[\w:]*::)?(\w+)(?:<(.*)>::Impl)?", re.DOTALL)
_PLUMBING = re.compile(r"Infer\w*Type\w*")  # These only adapt the signature of an interface's method.


@dataclass
class _Method:
    record: Record
    node: Node
    parameters: dict[str, Term]
    default: str | None = None  # If it is the same for all that have the interface.
    is_unanswered: bool = False  # By some of those.
    is_overridden: bool = False  # By one of those, in C++.


@dataclass
class _Interface:
    node: Node
    methods: dict[str, _Method] = field(default_factory=dict)


class Declarations:
    def __init__(self, enums: Enums) -> None:
        self.enums = enums
        self.symbols = enums.symbols
        self.families = enums.symbols.families
        self.traits: dict[str, Node] = {}
        self.resources: dict[str, Node] = {}
        self._interfaces: dict[str, _Interface] = {}
        self._names: dict[str, str] = {}  # Of traits and resources, by their C++ names.
        for record in filter(self.symbols.is_own, self.families.interfaces.values()):
            if not record.number("odsgenDerived"):
                self._interface(record)

    def resource(self, effect: Record) -> str:
        """Empty for memory in general."""
        cpp_name = effect.text("resource")
        word = cpp_name.rpartition("::")[2]
        if word in catalog.prelude().resources.own or not word:
            return "" if word == "DefaultResource" else word
        if cpp_name not in self._names:
            name = word if word not in self.resources else f"{word}_{len(self.resources)}"
            self._names[cpp_name], self.resources[name] = name, Node({})
        return self._names[cpp_name]

    def uses(self, trait: Record) -> list[str]:
        """How a trait or an interface, and its bases, are listed. Nothing if it is lost."""
        if trait.is_a("Interface"):
            declared = (self.families.interfaces.get(interface_key(each)) for each in interfaces_of([trait]))
            is_declared = interface_key(trait) in self.families.interfaces
            return [self._interface(record) for record in declared if record] if is_declared else []
        written = _MARKER.fullmatch(trait.text("trait"))
        if not (written and trait.is_a("NativeTrait")) or trait.is_a("InterfaceTrait") or _PLUMBING.match(written[1]):
            return []
        if written[1] in catalog.prelude().traits.own and trait.text("cppNamespace").endswith("mlir::OpTrait"):
            return []
        cpp_name = f"{trait.text('cppNamespace')}::{trait.text('trait').partition('<')[0]}{'<' * bool(written[2])}"
        if cpp_name not in self._names:
            self._names[cpp_name] = name = self.families.fresh_trait(written[1])
            self.traits[name] = node({"parameters": ["arguments"]} if written[2] else {})
            self.traits[name].lose(Lost.VERIFIER, f"whatever the C++ class {written[1]} may check")
        return [self._names[cpp_name] + (f"<{terms.quoted(' '.join(written[2].split()))}>" if written[2] else "")]

    def answers(self, owner: Record, idioms: Idioms) -> dict[str, str]:
        """The expressions for those methods of an op, type or attribute whose C++ the records hold."""
        answers = {}
        listed = interfaces_of(owner.links("traits"))
        overridden = {name for each in listed for name in each.texts("alwaysOverriddenMethods")}
        for key in dict.fromkeys(map(interface_key, listed)):
            name = self.families.interface_names.get(key)
            for word, method in self._interfaces[name].methods.items() if name in self._interfaces else ():
                cpp_name = method.record.text("name")
                is_own = cpp_name in overridden or re.search(rf"\b{re.escape(cpp_name)}\s*\(", idioms.members)
                answer = _answer(method, idioms, may_be_default=not is_own)
                method.is_unanswered |= answer is None
                method.is_overridden |= answer is None and bool(is_own)
                if answer is not None and answer != method.default:
                    answers[word] = answer
        return answers

    def interfaces(self) -> dict[str, Node]:
        """To be asked for last."""
        for interface in self._interfaces.values():
            for method in interface.methods.values():
                if method.default is not None and not method.is_overridden:
                    method.node.put("default", method.default)
            if names := [name for name, method in interface.methods.items() if method.is_unanswered]:
                interface.node.lose(Lost.METHODS, f"the answers in C++ to {', '.join(names)}")
        return {name: interface.node for name, interface in self._interfaces.items()}

    def _interface(self, record: Record) -> str:
        name = self.families.interface_name(record)
        if name not in self._interfaces:
            made = self._interfaces[name] = _Interface(Node({}))
            made.node.put("description", prose.dedented(record.raw_text("description")))
            made.node.put("for", owner_kind(record) != "op" and f"{owner_kind(record)}s")
            made.methods = dict(self._methods(record, made.node))
            made.node.put("partial", bool(made.methods))
            made.node.entries.update(
                {"methods": node({k: m.node for k, m in made.methods.items()})} if made.methods else {}
            )
            if record.text("verify"):
                made.node.lose(Lost.VERIFIER, "written in C++")
        return name

    def _methods(self, interface: Record, definition: Node) -> Iterator[tuple[str, _Method]]:
        seen = set()
        for record in interface.links("methods"):
            name = snake_case(record.text("name"))
            try:
                if name in seen:
                    raise OpaqueError("overload")
                yield name, self._method(record)
                seen.add(name)
            except OpaqueError as reason:
                definition.lose(Lost.METHODS, f"{record.text('name')}, for its {reason}")

    def _method(self, record: Record) -> _Method:
        kinds = {
            name or f"argument_{at}": kind_for(str(cpp_type), self.symbols, self.enums.name)
            for at, (cpp_type, name) in enumerate(record.dag("arguments"))
        }
        made, returned = Node({}), record.text("returnType")
        made.put("description", prose.dedented(record.raw_text("description")))
        made.put("parameters", {name: str(kind) for name, kind in kinds.items()})
        made.put("returns", returned != "void" and str(kind_for(returned, self.symbols, self.enums.name)))
        method = _Method(record, made, {name: kind.term(name) for name, kind in kinds.items()})
        default = _answer(method, Idioms(self.symbols), may_be_default=True)
        method.default = None if re.search(r"(?<!\$)\b(operands|results)\b", default or "") else default
        return method


def _answer(method: _Method, idioms: Idioms, *, may_be_default: bool) -> str | None:
    record, inside = method.record, replace(idioms, names=_THIS | method.parameters)
    if "returns" not in method.node.entries:
        return None
    call = Cpp("call", "", tuple(Cpp("name", word) for word in (record.text("name"), *method.parameters)))
    default = record.text("defaultBody") if may_be_default else ""
    for code in [record.text("body")] if record.text("body") else [None, default]:
        with suppress(OpaqueError):
            answer = inside.value(call if code is None else parse_body(code))
            # An empty list may stand for a null value too.
            if "$self" not in answer.text and (answer.text != "[]" or _returns_list(method)) and answer.text:
                return answer.text
    return None


def _returns_list(method: _Method) -> bool:
    return str(method.node.entries["returns"].value).startswith(("List<", "Values", "Types"))
