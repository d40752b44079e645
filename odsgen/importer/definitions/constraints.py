"""Constraint records, as prelude names where those agree and as the dialect's own constraints elsewhere."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from odsgen.importer.cpp import terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.predicates import SELF, Predicates
from odsgen.importer.cpp.terms import Term
from odsgen.importer.definitions import exported
from odsgen.importer.definitions.enums import Enums, is_enum
from odsgen.importer.definitions.stock import same_words, stock_instance, stock_name
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names import catalog
from odsgen.importer.names.families import interface_key
from odsgen.importer.names.symbols import Symbol, Symbols, camel_case
from odsgen.importer.tablegen.predicates import combiner, walk
from odsgen.importer.tablegen.records import Record

ANYTHING = {"type": "AnyType", "attribute": "AnyAttr", "region": "AnyRegion", "successor": "AnySuccessor"}
_ATTRIBUTE_WRAPPERS = ("OptionalAttr", "DefaultValuedAttr", "DefaultValuedOptionalAttr")
_NAME_WORDS = 7


def kind_of(record: Record) -> str:
    kinds = {"TypeConstraint": "type", "RegionConstraint": "region", "SuccessorConstraint": "successor"}
    return next((kind for cls, kind in kinds.items() if record.is_a(cls)), "attribute")


def unwrapped(record: Record) -> Record:
    """The constraint on each item of something optional or variadic."""
    inner = record.link("baseType") if record.is_a("Variadic", "Optional") else None
    inner = inner or (record.link("baseAttr") if record.is_a(*_ATTRIBUTE_WRAPPERS) else None)
    return unwrapped(inner) if inner else record


@dataclass(frozen=True)
class Classes:
    """The C++ classes of what a constraint accepts."""

    declared: Symbol | None  # The one that generated C++ casts to, which decides how a format writes it.
    tested: tuple[Symbol | None, ...]  # Those that its predicate asks for; None for one that has no record.

    @property
    def hides_shape(self) -> bool:
        return any(symbol is None or symbol.hides_shape for symbol in self.tested)


class Constraints:
    def __init__(self, symbols: Symbols, enums: Enums) -> None:
        self.symbols = symbols
        self.enums = enums
        self.definitions: dict[str, Node] = {}
        self._texts: dict[Record, str] = {}
        self._open: list[Record] = []

    def text(self, record: Record) -> str:
        """The constraint as it is written where it is used. It has the record's summary."""
        record = unwrapped(record)
        if record not in self._texts:
            self._open.append(record)
            self._texts[record] = self._convert(record)
            self._open.pop()
        return self._texts[record]

    def classes(self, record: Record) -> Classes:
        record = unwrapped(record)
        if record.is_a("AttrOrTypeDef"):
            symbol = self.symbols.of_definition(record)
            return Classes(symbol, (symbol,))
        top = record.link("predicate")
        leaves = [leaf.text("predExpr") for leaf in walk(top, same_subject=True)] if top else []
        names = [name for leaf in leaves for name in re.findall(r"isa<([\w:\s]+)>\(\$_self\)", leaf)]
        names = [name for name in names if self.symbols.of_class(name) or not self.symbols.is_interface(name)]
        declared = self.symbols.of_class(
            record.text("storageType") or record.text("cppType") or record.text("cppClassName")
        )
        is_general = declared is None or declared.constraint in ("Type", "Attribute")
        return Classes(None if is_general else declared, tuple(map(self.symbols.of_class, names)))

    def predicates(self) -> Predicates:
        return Predicates(self._name_of)

    def _convert(self, record: Record) -> str:
        if exported.is_exported(record) and not record.is_a("AttrOrTypeDef"):
            return self._of_export(record)
        if name := self._class_name(record):
            return name
        if is_enum(record):
            return self.enums.name(record)
        if (name := stock_name(record)) and (stock := catalog.stock_constraint(name)):
            is_same = same_words(stock.summary, record.summary) or not record.summary or kind_of(record) == "region"
            return name if is_same else self._define(record, name, [], [])
        if record.is_a("ConfinedAttr") and (base := record.link("baseAttr")):
            return self._confined(record, base)
        if written := stock_instance(record, self.text):
            is_plain = record.is_anonymous and not record.text("builderCall")
            return written if is_plain else self._define(record, written, [], [], has_summary=True)
        return self._of_predicate(record)

    def _class_name(self, record: Record) -> str | None:
        symbol = self.symbols.of_definition(record) if record.is_a("AttrOrTypeDef") else None
        return symbol.constraint if symbol and symbol.home != "builtin" else None

    def _of_export(self, record: Record) -> str:
        source, name = exported.source_of(record), record.text("odsgenName")
        if not name:
            return str(source.entries["is"].value) if "is" in source.entries else ANYTHING[kind_of(record)]
        self.symbols.taken.add(name)
        self.definitions[name] = source
        return name

    def _confined(self, record: Record, base: Record) -> str:
        checks = record.links("attrConstraints")
        if not checks:
            return self._of_predicate(record)
        written = f"ConfinedAttr<{self.text(base)}, [{', '.join(map(self.text, checks))}]>"
        has_summary = same_words(" ".join(each.summary for each in (base, *checks)), record.summary)
        is_plain = record.is_anonymous and has_summary
        return written if is_plain else self._define(record, written, [], [], has_summary=has_summary)

    def _of_predicate(self, record: Record) -> str:
        kind, classes, top = kind_of(record), self.classes(record), record.link("predicate")
        subject = Term("$self", kind, symbol=classes.declared, hides_shape=classes.hides_shape)
        predicates = self.predicates()
        holds = predicates.condition(top, Idioms(self.symbols, {SELF: subject})) if top else terms.TRUE
        members, rules = list[str](), list[str]()
        for term in terms.conjuncts(holds):
            is_member = term.operator == "is" and term.operands[0].text == "$self"
            (members if is_member else rules).append(term.operands[1].text if is_member else term.text)
        _add_class(members, rules, record, classes.declared)
        base = " & ".join(f"({each})" if _is_union(each) and members[1:] else each for each in members)
        base = base or ANYTHING[kind]
        has_summary = not rules and same_words(self._summary_of(base), record.summary)
        if record.is_anonymous and has_summary and not predicates.lost and not record.text("builderCall"):
            return base
        dormant = []
        if top and predicates.lost:
            fuller = self.predicates().condition(top, Idioms(self.symbols, {SELF: subject}, sees_hidden=True))
            dormant = [term.text for term in terms.conjuncts(fuller) if term not in terms.conjuncts(holds)]
        return self._define(record, base, rules, predicates.lost, has_summary=has_summary, dormant=dormant)

    def _summary_of(self, text: str) -> str:
        """Of a constraint that was written before, or of a union of such."""
        known = {written: record.summary for record, written in self._texts.items()}
        stock = catalog.stock_constraint(text)
        if stock or text in known:
            return stock.summary if stock else known[text]
        return " or ".join(known.get(member, "?") for member in text.split(" | "))

    def _name_of(self, predicate: Record, subject: Term, wanted: bool) -> str | None:
        """A constraint that may have lost something can stand only where accepting more is safe."""
        around = self._open[-1] if self._open else None
        is_whole = around is not None and around.link("predicate") is predicate
        owners = [
            owner
            for owner in predicate.dump.constraints_by_predicate.get(predicate, ())
            if kind_of(owner) == subject.kind and owner not in self._open and not is_enum(owner)
        ]
        if subject.kind in ANYTHING and predicate.text("predExpr") == "(true)":
            return ANYTHING[subject.kind]
        for owner in sorted(owners, key=lambda each: (not _is_quoted(each, around), not each.is_stock)):
            if name := stock_name(owner):
                return name
            if self._class_name(owner):
                return self.text(owner)
            if not wanted or (subject.hides_shape and subject.symbol):
                continue
            is_named = not owner.is_anonymous and (combiner(predicate) or _is_quoted(owner, around))
            if not is_whole and (is_named or _is_quoted(owner, around)):
                return self.text(owner)
            if written := stock_instance(owner, self.text):
                return written
        return None

    def _define(
        self,
        record: Record,
        base: str,
        rules: list[str],
        lost: list[str],
        *,
        has_summary: bool = False,
        dormant: Sequence[str] = (),
    ) -> str:
        made = Node({})
        made.put("summary", "" if has_summary else record.summary)
        made.put("is", Node(base, fallback=Node(ANYTHING[kind_of(record)])))
        named = [*rules, *({"holds": rule, "dormant": True} for rule in dormant)]
        made.put("rules", {f"rule {number}": rule for number, rule in enumerate(named, 1)} if dormant else rules)
        self._add_usual(made, record, base)
        for text in lost:
            made.lose(Lost.PREDICATE, text)
        if list(made.entries) == ["is"] and not made.losses:
            made = made.entries["is"]
            if record.is_anonymous:
                return base
        wanted = _made_up_name(record) if record.is_anonymous else record.short_name
        if record.is_a("Interface") and interface_key(record) in self.symbols.families.interfaces:
            wanted = f"Any{record.text('cppInterfaceName')}"  # The interface has the plain name.
        for name, other in self.definitions.items():
            if other == made and (record.is_anonymous or name.endswith(wanted)):
                return name
        name = self.symbols.fresh(wanted)
        self.definitions[name] = made
        return name

    def _add_usual(self, made: Node, record: Record, base: str) -> None:
        """The type that a buildable constraint gives a parser or builder."""
        stock = catalog.stock_constraint(base)
        if not (code := record.text("builderCall")) or (stock and stock.exact):
            return
        with suppress(OpaqueError):
            if (usual := Idioms(self.symbols).translate(code).text) != base:
                made.put("usual", usual)
            return
        made.lose(Lost.DEFAULT, brief(code))


def _is_union(text: str) -> bool:
    return " | " in text and not re.fullmatch(r"\w+<[^<>]*>", text)


def _is_quoted(member: Record, around: Record | None) -> bool:
    return bool(around and member.summary and member.summary in around.summary)


def _add_class(members: list[str], rules: list[str], record: Record, declared: Symbol | None) -> None:
    """Say what the C++ class and the value type say, as they decide how a format writes the item."""
    if declared and declared.kind == "attribute" and declared.home == "builtin" and not members:
        members.append(declared.constraint)
    elif declared and declared.home != "builtin" and all(map(_is_union, members)):
        members.insert(0, declared.constraint)
    if not record.link("valueType"):
        return
    if "StringAttr" in members:
        members[members.index("StringAttr")] = "StrAttr"
    for cls in {"IntegerAttr", "APIntAttr", "FloatAttr"} & set(members):
        for rule in rules:
            name = rule.removeprefix("$self.type is ")
            if name != rule and (type := catalog.stock_constraint(name)) and type.exact:
                general = f"{'FloatAttr' if cls == 'FloatAttr' else 'IntegerAttr'}Of<{name}>"
                members[members.index(cls)] = f"{name}Attr" if catalog.is_constraint(f"{name}Attr") else general
                rules.remove(rule)
                return


def _made_up_name(record: Record) -> str:
    """From the summary if that is short, and otherwise from the class that made it."""
    words = re.findall(r"[A-Za-z0-9]+", re.sub(r"\b(values?|type|attribute|signless|whose|is)\b", "", record.summary))
    if 0 < len(words) <= _NAME_WORDS and words[0][0].isalpha():
        return camel_case(" ".join(words))
    return record.classes[-1].rpartition("_")[2]
