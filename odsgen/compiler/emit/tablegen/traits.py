"""Which of an op's traits ODS has, and how it spells them."""

from __future__ import annotations

from collections.abc import Iterable

from odsgen.compiler.emit.tablegen import interfaces, segments, stock, text
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model.definitions import Dialect, Op, Rule, Stage, TraitUse
from odsgen.compiler.model.expressions import Arity, Part, Role


def stock_traits(unit: Unit, op: Op) -> dict[TraitUse, str]:
    """Each trait that ODS takes care of: its spelling, or nothing if another such trait brings it along."""
    spelled = {use: name for use in op.traits if (name := _spelling(unit, op, use))}
    listed = {use.span for use in spelled if use.is_listed}
    brought = {use: "" for use in op.traits if not use.is_listed and use.span in listed}
    return spelled | brought


def in_order(spellings: Iterable[str]) -> list[str]:
    """Each once, and `Elementwise` before the traits that depend on it."""
    return sorted(dict.fromkeys(filter(None, spellings)), key=lambda name: not name.startswith("Elementwise"))


def unmet_demand(op: Op, trait: str) -> str | None:
    """What the C++ class of a trait asserts of its op, if this op is not like that."""
    operands, results = (_fixed_count(op, role) for role in (Role.OPERAND, Role.RESULT))
    keeps_type = results == 1 and op.has_trait("SameOperandsAndResultType")
    match trait:
        case "Involution" if not (keeps_type and operands == 1):
            return "one operand, one result and SameOperandsAndResultType"
        case "Idempotent" if not (keeps_type and operands in (1, 2)):
            return "one or two operands, one result and SameOperandsAndResultType"
        case "ConstantLike" if (operands, results) != (0, 1):
            return "no operands and one result"
        case "AffineScope" | "AutomaticAllocationScope" if not op.of_role(Role.REGION):
            return "a region"
        case "Scalarizable" | "Vectorizable" | "Tensorizable" if not op.has_trait("Elementwise"):
            return "Elementwise"
        case "ReturnLike" if results != 0 or op.of_role(Role.SUCCESSOR) or not op.has_trait("Terminator"):
            return "a terminator without results or successors"
    return None


def _fixed_count(op: Op, role: Role) -> int | None:
    parts = op.of_role(role)
    return len(parts) if all(part.arity is Arity.ONE for part in parts) else None


def is_checked_by_inference(rule: Rule) -> bool:
    """Whether it is the part of a stock trait that MLIR checks by inferring the result types."""
    return rule.trait is not None and rule.trait.name == "SameOperandsAndResultType" and rule.stage is Stage.REGIONS


def ods_checks_results(op: Op) -> bool:
    """Whether ODS infers them for `SameOperandsAndResultType`, and from the first operand."""
    return bool(_fixed_count(op, Role.OPERAND) and _fixed_count(op, Role.RESULT))


def has_properties(dialect: Dialect) -> bool:
    return not (dialect.ops and all(op.has_trait("NoProperties") for op in dialect.ops))


def held_constant(op: Op) -> Part | None:
    """The attribute that a `ConstantLike` op stands for."""
    attributes = op.of_role(Role.ATTRIBUTE)
    return next((part for part in attributes if part.name == "value" or len(attributes) == 1), None)


def memory_effects(unit: Unit, op: Op) -> str | None:
    """The effects, on the op as a whole. None if methods of its own say more, so that it may do anything."""
    effects = (use for name in stock.EFFECTS for use in op.traits if use.name == name)
    used = dict.fromkeys(
        f"{use.name}<{interfaces.resource_reference(unit, use.resource)}>" if use.resource else use.name
        for use in effects
    )
    is_listed = any(use.is_listed and use.name == "MemoryEffectOpInterface" for use in op.traits)
    is_explained = any(use.name == "ChangesMemory" and not use.is_listed for use in op.traits)
    has_others = not is_explained and any(method.name == "has_other_effects" for method in op.methods)
    return f"MemoryEffects<[{', '.join(used)}]>" if used and not (is_listed or has_others) else None


def _spelling(unit: Unit, op: Op, use: TraitUse) -> str | None:
    if unit.declares("traits", use.name) or use.written.partition("<")[0].strip() != use.name:
        return None
    if use.name in stock.OP_TRAITS:
        return use.name if segments.is_left_to_ods(op, use.name) and not unmet_demand(op, use.name) else None
    names = [name.strip().strip('$"') for name in "".join(use.arguments).strip("[]").split(",")]
    if use.name == "AllTypesMatch":
        single = {p.name: p for p in op.parts if p.role in (Role.OPERAND, Role.RESULT) and p.arity is Arity.ONE}
        if all(name in single for name in names):
            return f"AllTypesMatch<[{', '.join(text.string(unit.names.of(single[name])) for name in names)}]>"
    if use.name in ("HasParent", "ParentOneOf", "SingleBlockImplicitTerminator"):
        own = {name: each for each in unit.dialect.ops for name in (each.name, each.mnemonic, each.class_name)}
        if all(name in own for name in names):
            classes = ", ".join(text.string(text.identifier(own[name].class_name)) for name in names)
            is_list = len(names) > 1 or use.name == "ParentOneOf"
            return f"ParentOneOf<[{classes}]>" if is_list else f"{use.name}<{classes}>"
    return None
