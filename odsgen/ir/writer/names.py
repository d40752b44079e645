"""The names of values and blocks in printed IR, numbered as MLIR numbers them."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.ir.writer.spelling import identifier
from odsgen.limits import deep_recursion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value


class Names:
    """Names everything under `root`.

    A region is named whole before those in it, which go on from its counters; so siblings reuse numbers.
    In generic form nothing is reused, no op suggests a name, and the last region is numbered first.
    """

    def __init__(self, root: Operation, *, generic: bool) -> None:
        # A value without a name is defined outside what is printed.
        self.values: dict[Value, str] = defaultdict(lambda: "<<UNKNOWN SSA VALUE>>")
        self.blocks: dict[Block, int] = {}
        self.result_groups: dict[Operation, str] = {}  # What stands before `=`, for ops with several results.
        self._generic = generic
        self._next_value = self._next_argument = self._next_conflict = 0
        self._taken: dict[str, None] = {}  # In order, so that leaving a region drops a tail.
        self._stems: dict[Stencil | None, str] = {}
        self._numbers: list[str] = []  # "%0", "%1" and so on, which most regions use again.
        self._name_results(root)
        with deep_recursion():
            self._name_regions(root.regions)

    def _name_regions(self, regions: Sequence[Region]) -> None:
        counters, taken = (self._next_value, self._next_argument, self._next_conflict), self._taken
        taken_count = len(taken)
        for region in regions[::-1]:
            if nested := self._name_region(region):
                self._name_regions(nested)
            if not self._generic:
                self._next_value, self._next_argument, self._next_conflict = counters
                if not taken_count:
                    taken.clear()
                while len(taken) > taken_count:
                    taken.popitem()

    def _name_region(self, region: Region) -> list[Region]:
        names, taken, stems, numbers, parent = self.values, self._taken, self._stems, self._numbers, region.parent_op
        nested: list[Region] = []
        if parent is not None and parent._names_arguments and not self._generic:
            for argument, suggested in stems_from(parent._argument_names, parent):
                if argument.parent_block is not None and argument.parent_block.parent_region is region:
                    names[argument] = self._unique(suggested)
        number = -1
        for block in region._blocks:
            self.blocks[block] = number = number + 1
            for argument in block.arguments:
                if argument in names:
                    continue
                if number:
                    names[argument] = self._next_number()
                else:
                    names[argument] = self._unique(_argument_name(self._next_argument))
                    self._next_argument += 1
            op = block.first_op
            while op is not None:
                results, stencil = op.results, op._stencil
                if len(results) == 1:
                    stem = stems.get(stencil)
                    if stem is None and op._names_results:
                        stem = self._only_stem(op)
                    if not stem:  # `_next_number`, written out for the usual case.
                        if (value := self._next_value) < len(numbers):
                            names[results[0]], self._next_value = numbers[value], value + 1
                        else:
                            names[results[0]] = self._next_number()
                    elif stem in taken:
                        names[results[0]] = self._unique(stem)
                    else:
                        names[results[0]], taken[stem] = stem, None
                elif results:
                    self._name_results(op)
                if stencil is None:  # An op with a stencil has no regions.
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
        stem, local = suggested[0][1] if suggested else "", op._local
        is_shared = self._generic or "names" in local or (not suggested and "namelessness" in local)
        if is_shared and op._stencil is not None:
            self._stems[op._stencil] = stem
        return stem

    def _suggested(self, op: Operation) -> Sequence[tuple[Value, str]]:
        return stems_from(op._result_names, op) if op._names_results and not self._generic else ()

    def _next_number(self) -> str:
        number = self._next_value
        self._next_value = number + 1
        if number == len(self._numbers):
            self._numbers.append(f"%{number}")
        return self._numbers[number]

    def _unique(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            name = f"{stem}_{self._next_conflict}"
            self._next_conflict += 1
        self._taken[name] = None
        return name


_argument_name = cache("%arg{}".format)


def stems_from(suggest: Callable[[], Iterable[tuple[Value, str]]], op: Operation) -> list[tuple[Value, str]]:
    try:
        stems = []
        for value, stem in suggest():
            stems.append((value, sanitized(stem)))
        return stems
    except Exception as error:
        note_op(error, op)
        raise


def sanitized(stem: str) -> str:
    """`%` and a valid name that cannot be taken for a number; empty for an empty stem."""
    return stem and "%" + identifier(stem, "$._-")
