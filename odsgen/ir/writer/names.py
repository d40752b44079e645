"""The names of values and blocks in printed IR, numbered as MLIR numbers them."""

from __future__ import annotations

from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.writer.spelling import identifier

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value


class _ValueNames(dict["Value", str]):
    def __missing__(self, _: Value) -> str:
        return "<<UNKNOWN SSA VALUE>>"  # It is defined outside what is printed.


class Names:
    """Names everything under `root`.

    A region is named whole before those in it, which go on from its counters; so siblings reuse numbers.
    In generic form nothing is reused, no op suggests a name, and the last region is numbered first.
    """

    def __init__(self, root: Operation, *, generic: bool) -> None:
        self.values = _ValueNames()
        self.blocks: dict[Block, int] = {}
        self.result_groups: dict[Operation, str] = {}  # What stands before `=`, for ops with several results.
        self._generic = generic
        self._next_value = self._next_argument = self._next_conflict = 0
        self._taken: dict[str, None] = {}  # In order, so that leaving a region drops a tail.
        self._stems: dict[Stencil | None, str] = {}
        self._name_results(root)
        self._name_regions(root)

    def _name_regions(self, root: Operation) -> None:
        pending = [(region, 0, 0, 0, 0) for region in root.regions]
        while pending:
            region, next_value, next_argument, next_conflict, taken_count = pending.pop()
            if not self._generic:
                self._next_value, self._next_argument, self._next_conflict = next_value, next_argument, next_conflict
                while len(self._taken) > taken_count:
                    self._taken.popitem()
            for inner in self._name_region(region):
                pending.append((inner, self._next_value, self._next_argument, self._next_conflict, len(self._taken)))

    def _name_region(self, region: Region) -> list[Region]:
        names, generic, taken = self.values, self._generic, self._taken
        nested: list[Region] = []
        if region.parent_op is not None and region.parent_op._names_arguments and not generic:
            for argument, suggested in stems_from(region.parent_op._argument_names, region.parent_op):
                if argument.parent_block is not None and argument.parent_block.parent_region is region:
                    names[argument] = self._unique(suggested)
        for number, block in enumerate(region._blocks):
            self.blocks[block] = number
            for argument in block.arguments:
                if argument in names:
                    continue
                if number:
                    names[argument] = self._next_number()
                else:
                    name = f"%arg{self._next_argument}"
                    self._next_argument += 1
                    name = names[argument] = self._unique(name) if name in taken else name
                    taken[name] = None
            op = block.first_op
            while op is not None:
                results = op.results
                if len(results) == 1:
                    stem = "" if generic or not op._names_results else self._stems.get(op._stencil)
                    if stem is None:
                        stem = self._only_stem(op)
                    if stem:
                        if stem in taken:
                            stem = self._unique(stem)
                        names[results[0]], taken[stem] = stem, None
                    else:
                        names[results[0]] = f"%{self._next_value}"
                        self._next_value += 1
                elif results:
                    self._name_results(op)
                if op.regions:
                    nested += op.regions
                op = op.next_op
        return nested

    def _name_results(self, op: Operation) -> None:
        results = op.results
        if len(results) == 1:
            stem = self._only_stem(op)
            self.values[results[0]] = self._unique(stem) if stem else self._next_number()
        elif results:
            firsts = {v.index: self._unique(stem) if stem else self._next_number() for v, stem in self._suggested(op)}
            if 0 not in firsts:
                firsts[0] = self._next_number()
            starts = sorted(firsts)
            groups = []
            for start, end in zip(starts, [*starts[1:], len(results)], strict=True):
                name = firsts[start]
                groups.append(name if end - start == 1 else f"{name}:{end - start}")
                for index in range(start, end):
                    self.values[results[index]] = name if end - start == 1 else f"{name}#{index - start}"
            self.result_groups[op] = ", ".join(groups)

    def _only_stem(self, op: Operation) -> str:
        suggested = self._suggested(op)
        stem = suggested[0][1] if suggested else ""
        if op._stencil is not None and ("names" in op._local or (not suggested and "namelessness" in op._local)):
            self._stems[op._stencil] = stem
        return stem

    def _suggested(self, op: Operation) -> Sequence[tuple[Value, str]]:
        return () if self._generic else stems_from(op._result_names, op)

    def _next_number(self) -> str:
        self._next_value += 1
        return f"%{self._next_value - 1}"

    def _unique(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            name = f"{stem}_{self._next_conflict}"
            self._next_conflict += 1
        self._taken[name] = None
        return name


def stems_from(suggest: Callable[[], Iterable[tuple[Value, str]]], op: Operation) -> list[tuple[Value, str]]:
    try:
        return [(value, sanitized(stem)) for value, stem in suggest()]
    except Exception as error:
        note_op(error, op)
        raise


def sanitized(stem: str) -> str:
    """`%` and a valid name that cannot be taken for a number; empty for an empty stem."""
    return stem and "%" + identifier(stem, "$._-")
