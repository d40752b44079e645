"""Which of an op's traits ODS has, and how it spells them."""

from __future__ import annotations

from odsgen.compiler.emit.tablegen import segments, stock, text
from odsgen.compiler.emit.tablegen.unit import Unit
from odsgen.compiler.model.definitions import Op, TraitUse
from odsgen.compiler.model.expressions import Arity, Role


def stock_traits(unit: Unit, op: Op) -> dict[TraitUse, str]:
    """Each trait that ODS takes care of: its spelling, or nothing if another such trait brings it along."""
    spelled = {use: name for use in op.traits if (name := _spelling(unit, op, use))}
    listed = {use.span for use in spelled if use.is_listed}
    brought = {use: "" for use in op.traits if not use.is_listed and use.span in listed}
    return spelled | brought


def memory_effects(op: Op) -> str | None:
    """The effects, on the op as a whole. None if methods of its own say more, so that it may do anything."""
    used = [name for name in stock.EFFECTS if op.has_trait(name)]
    is_listed = any(use.is_listed and use.name == "MemoryEffectOpInterface" for use in op.traits)
    is_explained = any(use.name == "ChangesMemory" and not use.is_listed for use in op.traits)
    has_others = not is_explained and any(method.name == "has_other_effects" for method in op.methods)
    return f"MemoryEffects<[{', '.join(used)}]>" if used and not (is_listed or has_others) else None


def _spelling(unit: Unit, op: Op, use: TraitUse) -> str | None:
    if unit.declares("traits", use.name) or use.written.partition("<")[0].strip() != use.name:
        return None
    if use.name in stock.OP_TRAITS:
        return use.name if segments.is_left_to_ods(op, use.name) else None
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
