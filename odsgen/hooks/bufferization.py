"""The check of `bufferization.manual_deallocation`."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects.prelude import MemoryEffectOpInterface


def verify_manual_deallocation(op: ir.Operation, name: str, attribute: ir.Attribute) -> None:
    effects = MemoryEffectOpInterface.of(op)
    has_values = effects is not None and (effects.allocated_values() or effects.freed_values())
    if not (has_values or "MemAlloc" in op.traits or "MemFree" in op.traits):
        raise op.error(f"attribute '{name}' can be used only on ops that allocate or free")
