"""Erases the blocks of a region that nothing reaches, and the block arguments that it can do without.

Each function returns whether it changed the region.
"""

from __future__ import annotations

from collections import defaultdict

from odsgen.rewrite.branches import Edges
from odsgen.rewrite.effects import is_removable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from odsgen.ir import Block, Operation, Region, Value
    from odsgen.rewrite.journal import Journal


def erase_unreachable_blocks(region: Region, journal: Journal) -> bool:
    reached, pending = {region.entry}, [region.entry]
    while pending:
        for successor in pending.pop().successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    doomed = [block for block in region.blocks if block not in reached]
    if doomed:
        journal.erase_blocks(region, doomed)
    return bool(doomed)


def erase_dead_arguments(region: Region, journal: Journal) -> bool:
    """An argument is dead if it only goes into other dead ones, by way of ops that can be erased with them."""
    edges, arguments = _open_arguments(region)
    ends = {branch: _arguments_by_value(each) for branch, each in edges.items()}
    feeds: dict[Value | Operation, list[Value | Operation]] = defaultdict(list)  # what must stay if the key does
    needed: list[Value | Operation] = []
    ops: dict[Operation, None] = {}
    pending = list(arguments)
    for value in pending:
        for user in value._users:
            if user in edges and value not in edges[user].own:
                for argument in ends[user][value]:
                    if argument in arguments:
                        feeds[argument].append(value)
                    else:
                        needed.append(value)
            elif user in ops or (user.parent_op is region.parent_op and is_removable(user)):
                feeds[user].append(value)
                if user not in ops:
                    ops[user] = None
                    pending += user.results
                    feeds.update({result: [user] for result in user.results})
            else:
                needed.append(value)
    live = set(needed)
    for each in needed:
        needed += [source for source in dict.fromkeys(feeds[each]) if source not in live]
        live.update(feeds[each])
    dead = {argument for argument in arguments if argument not in live}
    for op in ops if dead else ():
        if op not in live:
            journal.erase(op)
    return _erase_arguments(dead, edges.values(), region, journal)


def erase_uniform_arguments(region: Region, journal: Journal) -> bool:
    """An argument for which every branch passes the same value is that value."""
    edges, arguments = _open_arguments(region)
    given: dict[Value, set[Value]] = defaultdict(set)
    for each in edges.values():
        for value, receivers in _arguments_by_value(each).items():
            for argument in receivers:
                given[argument].add(value)
    uniform = {argument: next(iter(given[argument])) for argument in arguments if len(given[argument]) == 1}
    uniform = {argument: value for argument, value in uniform.items() if value.owner not in edges}
    has_changed = _erase_arguments(uniform, edges.values(), region, journal)
    for argument, value in uniform.items():
        while value in uniform:
            value = uniform[value]
        uniform[argument] = value
        argument.replace_all_uses_with(value)
    return has_changed


def _open_arguments(region: Region) -> tuple[dict[Operation, Edges], dict[Value, None]]:
    """The arguments that all branches to their blocks could stop passing, and those branches."""
    blocks = [block for block in region.blocks[1:] if block.arguments]
    branches = dict.fromkeys([branch for block in blocks for branch in block._branches])
    edges = {branch: found for branch in branches if (found := Edges.of(branch))}
    open_blocks = [block for block in blocks if all(branch in edges for branch in block._branches)]
    return edges, dict.fromkeys([argument for block in open_blocks for argument in block.arguments])


def _arguments_by_value(edges: Edges) -> dict[Value, list[Value]]:
    receivers: dict[Value, list[Value]] = defaultdict(list)
    for block, values in zip(edges.successors, edges.passed, strict=True):
        for value, argument in zip(values, block.arguments, strict=True):
            receivers[value].append(argument)
    return receivers


def _erase_arguments(doomed: Collection[Value], branches: Iterable[Edges], region: Region, journal: Journal) -> bool:
    blocks: set[Operation | Block] = {argument.owner for argument in doomed}
    for edges in branches:
        if not blocks.isdisjoint(edges.successors):
            edges.passed = [
                [value for value, argument in zip(values, block.arguments, strict=True) if argument not in doomed]
                for block, values in zip(edges.successors, edges.passed, strict=True)
            ]
            edges.write()
    for block in region.blocks:
        if block in blocks:
            journal.set_arguments(block, [argument for argument in block.arguments if argument not in doomed])
    return bool(doomed)
