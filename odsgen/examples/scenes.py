"""An example as plain data that is cheap to change, and the IR that is built from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from odsgen import ir
from odsgen.compiler.model.definitions import Grouping, Op
from odsgen.compiler.model.expressions import Arity, Part, Role

Path = tuple[int, ...]
"""The way to a piece of a scene: positions in one `items` after another."""


class MissingOpError(Exception):
    """A definition stands in for a bundled dialect, and lacks an op that examples are wrapped in."""


@dataclass(frozen=True)
class Draft:
    """An op, with a tuple for each of its parts: of types, attributes, bodies, or a successor's argument types.

    That of a variadic of variadics holds tuples of types.
    """

    op: Op
    items: tuple[tuple[Any, ...], ...]
    is_subject: bool = False


@dataclass(frozen=True)
class Body:
    """A region: its entry block's ops and argument types. Any further blocks hold a copy of the last op."""

    items: tuple[tuple[Draft, ...], tuple[ir.Type, ...]]
    blocks: int = 1


Scene = tuple[Draft, ...]
"""The ops of an example, outermost first. One of them, at any depth, is its subject."""

OPS, ARGUMENTS = 0, 1  # The positions in the `items` of a body.
_Whole = TypeVar("_Whole")


def read(whole: Any, path: Path) -> Any:
    for position in path:
        whole = (whole if isinstance(whole, tuple) else whole.items)[position]
    return whole


def changed(whole: _Whole, path: Path, new: Any) -> _Whole:
    """A copy with `new` at the end of the path."""
    old: Any = whole
    if path:
        items = old if isinstance(old, tuple) else old.items
        items = (*items[: path[0]], changed(items[path[0]], path[1:], new), *items[path[0] + 1 :])
        new = items if isinstance(old, tuple) else replace(old, items=items)
    return cast(_Whole, new)


def drafts_in(drafts: Sequence[Draft], path: Path = ()) -> Iterator[tuple[Path, Draft]]:
    for at, draft in enumerate(drafts):
        yield (*path, at), draft
        for index, part in enumerate(draft.op.parts):
            for number, body in enumerate(draft.items[index] if part.role is Role.REGION else ()):
                yield from drafts_in(body.items[OPS], (*path, at, index, number, OPS))


def subject_path(scene: Scene) -> Path:
    return next(path for path, draft in drafts_in(scene) if draft.is_subject)


def flat(part: Part, items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(item for group in items for item in group) if part.arity is Arity.NESTED else items


class Built:
    """The IR of a scene. Symbols stand in the module, other ops in a function whose arguments they use."""

    def __init__(self, scene: Scene, context: ir.Context) -> None:
        self.scene = scene
        self.context = context
        self.paths: dict[object, Path] = {}  # Of each op, region and successor, and of each value's type.
        self.ops: list[tuple[Draft, ir.Operation]] = []
        top, function = ir.Block(), ir.Block()
        body = ir.Region([function])
        for at, draft in enumerate(scene):
            is_global = draft.op.has_trait("OptionalSymbol") and not draft.op.has_trait("Terminator")
            self._place(draft, (at,), top if is_global else function, top if is_global else function)
        if function.last_op:
            self._end(function)
            signature = ir.TypeAttr.get(ir.FunctionType.get(function.argument_types, ()))
            attributes = {"sym_name": ir.StringAttr.get("example"), "function_type": signature}
            top.append(self._create("func.func", attributes=attributes, regions=[body]))
        self.module = self._create("builtin.module", regions=[ir.Region([top])])

    def _create(self, name: str, **parts: Any) -> ir.Operation:
        cls = self.context.op_class(name)
        if cls is None:
            raise MissingOpError(f"examples need the op '{name}', which is not defined")
        return cls.create(**parts)

    def _end(self, block: ir.Block) -> None:
        if not (block.last_op and "Terminator" in block.last_op.traits):
            block.append(self._create("func.return"))

    def _place(self, draft: Draft, path: Path, block: ir.Block, source: ir.Block, *, is_copy: bool = False) -> None:
        """`source` is the entry block of the nearest isolated region, where operands come from."""
        made: dict[Role, list[tuple[Path, Any]]] = {role: [] for role in Role}
        for index, (part, items) in enumerate(zip(draft.op.parts, draft.items, strict=True)):
            made[part.role] += _located(part, items, (*path, index))
        operands = [self._operand(type, source) for _, type in made[Role.OPERAND]]
        regions = [ir.Region() for _ in made[Role.REGION]]
        successors = [self._successor(types, block) for _, types in made[Role.SUCCESSOR]]
        results = [type for _, type in made[Role.RESULT]]
        parts = {"operands": operands, "results": results, "regions": regions, "successors": successors}
        op = self._create(draft.op.name, attributes=_attributes(draft), **parts)
        block.append(op)
        if not is_copy:
            self.ops.append((draft, op))
        self.paths[op] = path
        for role, things in (Role.OPERAND, operands), (Role.RESULT, op.results), (Role.SUCCESSOR, successors):
            self.paths |= {thing: place for thing, (place, _) in zip(things, made[role], strict=True)}
        for region, (place, body) in zip(regions, made[Role.REGION], strict=True):
            self._fill(region, body, place, None if draft.op.has_trait("IsolatedFromAbove") else source)

    def _operand(self, type: ir.Type, source: ir.Block) -> ir.Value:
        if source.parent_region and source.parent_region.parent_op is None:
            return source.add_argument(type)
        maker = self._create("builtin.unrealized_conversion_cast", results=[type])
        source.insert(maker, source.first_op)
        return maker.results[0]

    def _successor(self, types: tuple[ir.Type, ...], beside: ir.Block) -> ir.Block:
        region = beside.parent_region or ir.Region()
        block = region.add_block(types)
        block.append(self._create("ub.unreachable" if region.parent_op else "func.return"))
        return block

    def _fill(self, region: ir.Region, body: Body, path: Path, source: ir.Block | None) -> None:
        self.paths[region] = path
        if not body.blocks:
            return
        drafts, types = body.items
        entry = region.add_block(types)
        self.paths |= {argument: (*path, ARGUMENTS, at) for at, argument in enumerate(entry.arguments)}
        for at, draft in enumerate(drafts):
            self._place(draft, (*path, OPS, at), entry, source or entry)
        for _ in range(body.blocks - 1):
            block = region.add_block()
            if drafts:
                self._place(drafts[-1], (*path, OPS, len(drafts) - 1), block, source or entry, is_copy=True)


def _located(part: Part, items: tuple[Any, ...], path: Path) -> list[tuple[Path, Any]]:
    if part.arity is Arity.NESTED:
        return [((*path, row, at), item) for row, group in enumerate(items) for at, item in enumerate(group)]
    return [((*path, at), item) for at, item in enumerate(items)]


def _attributes(draft: Draft) -> dict[str, ir.Attribute]:
    """With those that hold sizes."""
    parts = list(zip(draft.op.parts, draft.items, strict=True))
    found = {part.name: items[0] for part, items in parts if part.role is Role.ATTRIBUTE and items}
    sizes = {part.sizes_attribute: list(map(len, items)) for part, items in parts if part.sizes_attribute}
    for role in Role.OPERAND, Role.RESULT:
        if draft.op.grouping(role) is Grouping.SIZES:
            sizes[f"{role.value}SegmentSizes"] = [len(flat(part, items)) for part, items in parts if part.role is role]
    return found | {name: ir.DenseArrayAttr.get(ir.IntegerType.get(32), values) for name, values in sizes.items()}
