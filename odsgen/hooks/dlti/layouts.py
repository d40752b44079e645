"""The checks of a module's data layout: of each entry, and against the layouts of the modules around it."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.imported import type_name
from odsgen_dialects import dlti

_MODULES = ("builtin.module", "gpu.module")
_ENDIANNESS = "dlti.endianness"
_KEYS = (
    _ENDIANNESS,
    "dlti.mangling_mode",
    "dlti.default_memory_space",
    "dlti.alloca_memory_space",
    "dlti.program_memory_space",
    "dlti.global_memory_space",
    "dlti.stack_alignment",
    "dlti.function_pointer_alignment",
    "dlti.legal_int_widths",
)
_POINTER, _STRUCT = "!llvm.ptr", "!llvm.struct"
_TYPES_WITH_ANY_LAYOUT = ("!llvm.array", "!ptr.ptr")
_USUAL_POINTER = (64, 8)  # Its size and its required alignment.


def entries_of(op: ir.Operation) -> dict[ir.Attribute, ir.Attribute]:
    """The op's own data layout, by key."""
    layout = op.attributes.get("dlti.dl_spec")
    return {entry.key: entry.value for entry in layout.entries} if isinstance(layout, dlti.DataLayoutSpecAttr) else {}


def verify_dl_spec_attribute(op: ir.Operation, name: str, attribute: ir.Attribute) -> None:
    if op.name not in _MODULES:
        return
    entries = entries_of(op)
    for key, value in entries.items():
        if isinstance(key, ir.TypeAttr):
            fault = _type_entry_fault(key.value, value)
        else:
            fault = _named_entry_fault(key.value, value, op) if isinstance(key, ir.StringAttr) else None
        if fault:
            raise op.error(fault)
    outer = op.parent_op
    while outer is not None:
        inherited = entries_of(outer) if outer.name in _MODULES else {}
        for key, value in entries.items():
            if not _refines(key, value, inherited):
                raise op.error(f"data layout does not combine with layouts of enclosing ops: they differ on {key}")
        outer = outer.parent_op


def _named_entry_fault(key: str, value: ir.Attribute, op: ir.Operation) -> str | None:
    dialect, dot, _ = key.partition(".")
    if not dot:
        return None
    if dialect != "dlti":
        # A key is let through for the sake of a dialect that is unknown here, and MLIR knows those that are in use.
        prefix = f"{dialect}."
        is_used = any(each.is_registered and each.name.startswith(prefix) for each in op.walk())
        return f"the '{dialect}' dialect does not support identifier data layout entries" if is_used else None
    if key not in _KEYS:
        return f"unknown data layout entry name: {key}"
    if key == _ENDIANNESS and not (isinstance(value, ir.StringAttr) and value.value in ("big", "little")):
        return f"'{key}' data layout entry is expected to be either 'big' or 'little'"
    return None


def _type_entry_fault(type: ir.Type, value: ir.Attribute) -> str | None:
    name = type_name(type)
    if isinstance(type, ir.IndexType):
        is_width = isinstance(value, ir.IntegerAttr)
        return None if is_width else "expected integer attribute in the data layout entry for 'index'"
    if name in _TYPES_WITH_ANY_LAYOUT:
        return None
    if not (isinstance(type, ir.IntegerType | ir.FloatType) or name in (_POINTER, _STRUCT)):
        return f"data layout specified for '{type}', which does not support it"
    if name == _STRUCT and getattr(type, "body", None):
        return f"unexpected layout attribute for struct '{type}'"
    # A pointer's size comes before its alignments, and the width of its offsets may follow them.
    counts, first = ((3, 4), 1) if name == _POINTER else ((1, 2), 0)
    numbers = _numbers(value)
    if len(numbers) not in counts:
        return f"expected {counts[0]} or {counts[1]} dense i64 elements in the data layout entry for '{type}'"
    if len(numbers) > first + 1 and numbers[first + 1] < numbers[first]:
        return "preferred alignment is expected to be at least as large as ABI alignment"
    return None


def _numbers(value: ir.Attribute) -> list[int]:
    """Those of a short dense attribute of `i64`."""
    if not (isinstance(value, ir.DenseElementsAttr) and isinstance(type := value.type, ir.RankedType)):
        return []
    is_short = type.element_type is ir.IntegerType.get(64) and type.element_count <= 4
    return [number % 2**64 for number in value.values()] if is_short else []


def _refines(key: ir.Attribute, value: ir.Attribute, outer: dict[ir.Attribute, ir.Attribute]) -> bool:
    """Whether what is laid out for the outer module also suits an entry of the inner one."""
    if not isinstance(key, ir.TypeAttr):
        return outer.get(key, value) is value
    name = type_name(key.value)
    alike = [held for other, held in outer.items() if isinstance(other, ir.TypeAttr) and type_name(other.value) == name]
    if name not in (_POINTER, _STRUCT) or not alike:
        return True
    count = 2 if name == _POINTER else 1
    old = _numbers(outer.get(key, alike[0])) if key in outer or name == _STRUCT else list(_USUAL_POINTER)
    *size, alignment = _numbers(value)[:count]
    return len(old) >= count and old[: count - 1] == size and alignment > 0 and old[count - 1] % alignment == 0
