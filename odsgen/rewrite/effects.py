"""What may be done with an op, going by the effects that its definition declares."""

from __future__ import annotations

from odsgen_dialects.prelude import ConditionallySpeculatable, MemoryEffectOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation

READS = 1
ALLOCATES = 2  # one of its own results
CHANGES = 4  # writes, frees, or does something that is not declared


def effects_of(op: Operation, known: dict[Operation, int] | None = None) -> int:
    """The effects of the op, with those in its regions if it takes them on. After `CHANGES` the rest may be missing.

    `known` keeps the answers for ops with regions, so that asking from the inside out visits a deep nest once.
    """
    if "NoMemoryEffect" in op.traits and not op.regions:
        return 0
    root, found, pending = op, 0, [op]
    while pending and not found & CHANGES:
        op = pending.pop()
        if known and op in known:
            found |= known[op]
            continue
        is_recursive = "RecursiveMemoryEffects" in op.traits
        if is_recursive:
            pending += op._children()
        if "NoMemoryEffect" not in op.traits:
            declared = MemoryEffectOpInterface.of(op)
            if declared is not None:
                found |= _declared_effects(op, declared)
            elif not is_recursive:
                found |= CHANGES
    if known is not None and root.regions:
        known[root] = found
    return found


def _declared_effects(op: Operation, declared: MemoryEffectOpInterface) -> int:
    allocated = declared.allocated_values()
    if declared.has_other_effects() or declared.freed_values() or any(value.owner is not op for value in allocated):
        return CHANGES
    if any(value not in allocated for value in declared.written_values()):  # No one else has seen a new buffer yet.
        return CHANGES
    return (READS if declared.read_values() or declared.has_other_reads() else 0) | (ALLOCATES if allocated else 0)


def has_no_effects(op: Operation) -> bool:
    """Whether the op is known to neither read, write, allocate nor free."""
    return not effects_of(op)


def has_declared_effects(op: Operation) -> bool:
    """Whether the op says that it reads, writes, allocates or frees. One that says nothing does not count."""
    return "NoMemoryEffect" not in op.traits and MemoryEffectOpInterface.of(op) is not None and bool(effects_of(op))


def is_dead(op: Operation) -> bool:
    """Whether the op's results are unused and erasing it changes nothing else."""
    for result in op.results:
        if result._users:
            return False
    return is_removable(op)


def is_removable(op: Operation) -> bool:
    """Whether the op would be dead if its results were unused."""
    traits = op.traits
    if "Terminator" in traits or "Symbol" in traits:
        return False
    return not effects_of(op) & CHANGES


def is_speculatable(op: Operation) -> bool:
    """Whether the op ends and cannot trap, so that it may run where the program would not have run it."""
    pending = [op]
    while pending:
        op = pending.pop()
        conditional = ConditionallySpeculatable.of(op)
        if conditional is not None and not conditional.is_speculatable():
            return False
        if "RecursivelySpeculatable" in op.traits or (conditional and "RecursiveMemoryEffects" in op.traits):
            pending += op._children()
        elif conditional is None and "AlwaysSpeculatable" not in op.traits:
            return False
    return True
