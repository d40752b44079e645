"""Traits, as the prelude's where it has them and as rules where they are predicates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from odsgen.importer.cpp import methods, terms
from odsgen.importer.cpp.idioms import Idioms
from odsgen.importer.cpp.parser import OpaqueError, brief
from odsgen.importer.cpp.predicates import SELF
from odsgen.importer.definitions import exported
from odsgen.importer.definitions.constraints import Constraints
from odsgen.importer.definitions.declarations import Declarations
from odsgen.importer.definitions.parts import Part
from odsgen.importer.document.nodes import Lost, Node, node
from odsgen.importer.names import catalog
from odsgen.importer.names.symbols import folded
from odsgen.importer.tablegen.records import Record

_RENAMED = {
    "IsTerminator": "Terminator",
    "IsCommutative": "Commutative",
    "IsIdempotent": "Idempotent",
    "IsInvolution": "Involution",
    "IsIsolatedFromAbove": "IsolatedFromAbove",
    "HasRecursiveMemoryEffects": "RecursiveMemoryEffects",
    "AlwaysSpeculatableImplTrait": "AlwaysSpeculatable",
    "RecursivelySpeculatableImplTrait": "RecursivelySpeculatable",
}
_EFFECTS = {"Read": "MemRead", "Write": "MemWrite", "Allocate": "MemAlloc", "Free": "MemFree"}
_ON_SHAPES = re.compile(r"Shape|Rank|ElementType|ElementCount|Elementwise|ResultsAre")
_WHOLE_LISTS = ("Pure", "ElementwiseMappable")
# What the prelude's traits say in other ways.
_IMPLIED = ("ConditionallySpeculatable", "FirstAttrDerivedResultType")
_GENERATED = ("InferTypeOpInterface", "OpAsmOpInterface", "SymbolUserOpInterface")
_EQUALITY = re.compile(r"\((!get\w+\(\) \|\| !get\w+\(\) \|\| )?(std::equal_to<>\(\)|(::)?llvm::equal)\(")


def flattened(traits: Iterable[Record]) -> Iterator[Record]:
    for trait in traits:
        if trait.is_a("TraitList") and trait.name not in _WHOLE_LISTS:
            yield from flattened(trait.links("traits"))
        elif not trait.number("odsgenDerived"):
            yield trait


def trait_name(trait: Record) -> str:
    written = trait.text("cppInterfaceName") or trait.text("trait") or trait.name
    return re.sub(r"^.*::", "", re.sub(r"<.*|::Trait$", "", written, flags=re.DOTALL))


def declared_uses(definition: Node, owner: Record, trait: Record, declarations: Declarations) -> list[str]:
    """How a trait or interface that the prelude lacks is listed; or else it is lost."""
    if exported.is_exported(owner) and trait.is_a("Interface") and declarations.symbols.is_own(trait):
        return []  # Its source lists it.
    if uses := declarations.uses(trait):
        return uses
    _lose_trait(definition, trait)
    return []


def _lose_trait(definition: Node, trait: Record) -> None:
    if trait.is_a("InterfaceTrait"):
        definition.lose(Lost.INTERFACE, trait_name(trait))
    else:
        definition.lose(Lost.TRAIT, brief(trait.text("trait")).removesuffix("::Impl") or trait.name)


def lose_extra_code(definition: Node, record: Record) -> None:
    if fields := [field for field in ("extraClassDeclaration", "extraClassDefinition") if record.text(field)]:
        definition.lose(Lost.METHODS, f"its {' and '.join(fields)}")


def add_rule(definition: Node, trait: Record, idioms: Idioms, constraints: Constraints) -> None:
    """The rule of a predicate trait, or as much of it as can be said."""
    predicates, top = constraints.predicates(), trait.link("predicate")
    holds = trait.text("odsgenRule") or (predicates.condition(top, idioms).text if top else "true")
    if predicates.lost:
        definition.lose(Lost.RULE, f"{'' if holds == 'true' else 'part of '}'{trait.summary}'")
    if holds != "true":
        put_rule(definition, trait.summary or holds, holds)
    if top and predicates.lost:
        fuller = constraints.predicates().condition(top, replace(idioms, sees_hidden=True)).text
        if fuller != holds:
            put_dormant_rule(definition, trait.summary or fuller, fuller)


def put_dormant_rule(definition: Node, message: str, holds: str) -> None:
    """It reads the parameters of a type that is kept as text, and so waits for an overlay to give that its syntax."""
    rules = definition.entries.setdefault("rules", Node({})).entries
    rules[f"{message} ({len(rules) + 1})" if message in rules else message] = node({"holds": holds, "dormant": True})


def put_rule(definition: Node, message: str, holds: str) -> None:
    rules = definition.entries.setdefault("rules", Node({})).entries
    if message not in rules:
        rules[message] = Node(holds)
    elif rules[message].value != holds:
        whole = f"failed to verify that {message.replace('$', '$$')}"
        rules[f"{message} ({len(rules) + 1})"] = node({"holds": holds, "message": whole, "stage": "invariants"})


class OpTraits:
    """Adds the traits of `record` to `op`."""

    def __init__(
        self, op: Node, record: Record, parts: Sequence[Part], constraints: Constraints, declarations: Declarations
    ) -> None:
        self.declarations = declarations
        self.op = op
        self.record = record
        self.is_exported = exported.is_exported(record)
        self.parts = {part.name: part for part in parts}
        self.constraints = constraints
        self.symbols = constraints.symbols
        self.records = list(flattened(record.links("traits")))
        self.names = {trait_name(trait) for trait in self.records}
        self.listed: list[str] = []
        positions = {f"{role}s": [p.term for p in parts if p.role == role] for role in ("operand", "result")}
        getters = {folded(part.name): part.term for part in parts}
        members = record.text("extraClassDeclaration")
        self.idioms = Idioms(self.symbols, {SELF: terms.Term("$self", "op")}, getters, positions, members=members)
        self.hides_shape = any(part.term.hides_shape for part in parts)

    def add_all(self) -> None:
        self.op.entries["traits"] = Node([])  # To keep its place before the rules.
        for trait in self.records:
            if trait.is_a("PredTrait"):
                self._add_predicate(trait)
            elif not trait.is_a("SideEffectsTraitBase") and not self._add_known(trait, trait_name(trait)):
                self.listed += declared_uses(self.op, self.record, trait, self.declarations)
        self._add_effects()
        if any(trait.startswith("SingleBlockImplicitTerminator") for trait in self.listed):
            self.listed = [trait for trait in self.listed if trait != "SingleBlock"]
        self.op.entries["traits"] = node(list(dict.fromkeys(self.listed)))
        if not self.listed:
            del self.op.entries["traits"]

    def _add_known(self, trait: Record, name: str) -> bool:
        """False if it is lost."""
        name = _RENAMED.get(name, name)
        if self.is_exported and name in _GENERATED:
            return True
        match name:
            case "HasParent" | "SingleBlockImplicitTerminator":
                return self._add_with_ops(trait, name)
            case "SymbolOpInterface":
                is_named = "sym_name" in self.parts and self.parts["sym_name"].is_required
                self.listed.append("Symbol" if is_named else "OptionalSymbol")
                return not trait.texts("alwaysOverriddenMethods")
            case "OpAsmOpInterface":
                self._add_default_dialect(trait)
                return False
            case "RegionKindInterface":
                self.listed.append("HasOnlyGraphRegion")  # Which regions are graphs, only C++ may know.
                return "HasOnlyGraphRegion" in self.names
            case "SameOperandsAndResultType" if "InferTypeOpInterface" in self.names and not self.is_exported:
                # Its own inference decides which result types will do, so they need only be compatible.
                message = "requires the same type for all operands and results"
                rule = {"holds": "compatible(type(operands), type(results))", "message": message}
                self.op.entries.setdefault("rules", Node({})).entries["the types are compatible"] = node(rule)
            case "ConstantLike" if [part.role for part in self.parts.values()] != ["attribute", "result"]:
                return False
            case "InferTypeOpInterface":
                return False
            case _ if name in _IMPLIED:
                return name != "ConditionallySpeculatable" or any("SpeculatableImpl" in each for each in self.names)
            case _:
                if catalog.trait_parameters(name) != [] or not _is_of_mlir(trait):
                    return False
                if self.hides_shape and _ON_SHAPES.search(name):
                    return False
                self.listed.append(name)
        return True

    def _add_with_ops(self, trait: Record, name: str) -> bool:
        inside = re.search(r"<(.*)>", trait.text("trait"), re.DOTALL)
        ops = [self.symbols.op_name(cls.strip()) for cls in (inside[1] if inside else "").split(",")]
        words = [op if re.fullmatch(r"[a-z]\w*(\.\w+)*", op) else terms.quoted(op) for op in ops if op]
        if len(words) < len(ops):
            return False
        self.listed.append(f"{name}<{words[0]}>" if len(words) == 1 else f"ParentOneOf<[{', '.join(words)}]>")
        return True

    def _add_default_dialect(self, trait: Record) -> None:
        """Where the method is only declared, it is taken to give the op's own dialect, as is the custom."""
        code = self.record.text("extraClassDeclaration") + self.record.text("extraClassDefinition")
        if found := re.search(r'getDefaultDialect\(\)[^{};]*\{\s*return\s*"(\w*)"', code):
            self.listed += [f"DefaultDialect<{found[1]}>"] if found[1] else []
        elif "getDefaultDialect" in code or "getDefaultDialect" in trait.texts("alwaysOverriddenMethods"):
            self.listed.append(f"DefaultDialect<{self.symbols.dialect}>")

    def _add_effects(self) -> None:
        """Without any of these traits, an op may do anything."""
        whole = [trait for trait in self.records if trait.is_a("SideEffectsTraitBase")]
        effects = [(effect, part) for part in self.parts.values() for effect in part.effects]
        unbound = [effect for trait in whole for effect in trait.links("effects")]
        kinds = [_effect_trait(effect) for effect, _ in effects]
        anywhere = [_effect_trait(effect) for effect in unbound]
        is_on_values = all(kinds) and all(part.role in ("operand", "result") for _, part in effects)
        is_unknown = not all(anywhere) or "MemoryEffectOpInterface" in {
            trait_name(trait) for trait in self.records if trait not in whole
        }
        if self.is_exported and (effects or anywhere):
            return  # Its source says more than the record.
        if not all(map(_is_plain, [*unbound, *(effect for effect, _ in effects)])):
            self.op.lose(Lost.INTERFACE, "the stages and ranges of its effects")
        if effects or anywhere or is_unknown:
            self.listed = ["AlwaysSpeculatable" if trait == "Pure" else trait for trait in self.listed]
        if is_unknown or not is_on_values:
            if not self.is_exported:
                self.op.lose(Lost.INTERFACE, "MemoryEffectOpInterface")
        elif effects or anywhere:
            self.listed += self._effect_uses([*((effect, None) for effect in unbound), *effects])
        elif whole and "Pure" not in self.listed:
            self.listed.append("NoMemoryEffect")

    def _effect_uses(self, effects: Sequence[tuple[Record, Part | None]]) -> Iterator[str]:
        groups: dict[tuple[str | None, str, bool], dict[str, None]] = {}
        for effect, part in effects:
            words = groups.setdefault((_effect_trait(effect), self.declarations.resource(effect), part is None), {})
            words.update({part.word: None} if part else {})
        for (kind, resource, _), words in groups.items():
            arguments = ", ".join(filter(None, [f"[{', '.join(words)}]" if words else "", resource]))
            yield f"{kind}<{arguments}>" if arguments else str(kind)

    def _add_predicate(self, trait: Record) -> None:
        if trait.text("odsgenRule"):
            add_rule(self.op, trait, self.idioms, self.constraints)
        elif trait.is_a("AllTypesMatch") and (lists := self._variadic_parts(trait.texts("values"))):
            # C++ compares them list by list, where the prelude's trait wants one type for all their items.
            put_rule(self.op, trait.summary, " and ".join(f"type(${each}) == type(${lists[0]})" for each in lists[1:]))
        elif written := self._stock_predicate(trait):
            self.listed.append(written)
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes") and not self.hides_shape:
            shaped, elements = re.findall(r"'(\w+)'", trait.summary)[:2]
            each = f"repeat(element_type(${shaped}), element_count(${shaped}))"
            put_rule(self.op, trait.summary, f"type(${elements}) == {each}")
        elif not (trait.is_a("TypesMatchWith") and self._add_equation(trait)):
            add_rule(self.op, trait, self.idioms, self.constraints)

    def _variadic_parts(self, names: list[str]) -> list[str]:
        """The names, if there are several and each is that of a variadic part."""
        are_lists = all(name in self.parts and self.parts[name].term.kind.endswith("s") for name in names)
        return names if are_lists and len(names) > 1 else []

    def _stock_predicate(self, trait: Record) -> str | None:
        cls = next((cls for cls in reversed(trait.classes) if catalog.trait_parameters(cls) == ["names"]), None)
        names = trait.texts("values")
        parts = [self.parts[name] for name in names if name in self.parts]
        if cls is None or not parts or len(parts) < len(names):
            return None
        if _ON_SHAPES.search(cls) and any(part.term.hides_shape for part in parts):
            return None
        return f"{cls}<[{', '.join(part.word for part in parts)}]>"

    def _add_equation(self, trait: Record) -> bool:
        source, target = self.parts.get(trait.text("lhs")), self.parts.get(trait.text("rhs"))
        top = trait.link("predicate")
        if not (source and target and top and _EQUALITY.match(top.text("predExpr"))):
            return False
        for put, sees_hidden in (put_rule, False), (put_dormant_rule, True):
            idioms = replace(self.idioms, sees_hidden=sees_hidden).binding(SELF, methods.type_of(source.term))
            try:
                value = idioms.translate(trait.text("transformer"))
            except OpaqueError:
                self.op.lose(Lost.RULE, f"'{trait.summary}'")
            else:
                put(self.op, trait.summary, terms.compare(methods.type_of(target.term), "==", value).text)
                break
        return True


def _is_of_mlir(trait: Record) -> bool:
    """Whether it is not a dialect's own trait that happens to share a name with one of MLIR."""
    return trait.is_a("TraitList") or trait.text("cppNamespace").strip(":") in ("mlir", "mlir::OpTrait", "")


def _is_plain(effect: Record) -> bool:
    return not effect.number("stage") and not effect.number("effectOnFullRegion")


def _effect_trait(effect: Record) -> str | None:
    return _EFFECTS.get(effect.text("effect").rpartition("MemoryEffects::")[2])
