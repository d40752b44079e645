"""The rewriter that conversion patterns get: it bridges old and new types with casts."""

from __future__ import annotations

from odsgen.ir import Block, BlockArgument
from odsgen.rewrite.conversion.casts import make_cast, uncast
from odsgen.rewrite.rewriter import Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from odsgen.ir import InsertionPoint, Operation, Type, Value
    from odsgen.rewrite.conversion.types import TypeConverter
    from odsgen.rewrite.patterns import Pattern


class _Unconvertible(Exception):
    """Ends a pattern that met a type it cannot go on with."""


class ConversionRewriter(Rewriter):
    """Ops that are not converted yet keep operands of the old types; `converted` gives those of the new.

    A value may be replaced by one of another type. Where a type cannot be converted, these methods end the pattern,
    which then counts as having declined.
    """

    def __init__(self, converter: TypeConverter) -> None:
        super().__init__()
        self.converter = converter
        self._casts: dict[Operation, None] = {}
        self._cast_of: dict[Value, Operation] = {}

    def convert_type(self, type: Type) -> Type:
        types = self.expand_type(type)
        if len(types) != 1:
            raise _Unconvertible(f"type '{type}' becomes {len(types)} types, and the pattern needs one")
        return types[0]

    def expand_type(self, type: Type) -> tuple[Type, ...]:
        types = self.converter.expand(type)
        if types is None:
            raise _Unconvertible(f"type '{type}' cannot be converted")
        return types

    def converted(self, value: Value) -> Value[Any]:
        """What stands for `value` in its converted type."""
        type = self.convert_type(value._type)
        return value if type is value._type else self._as_types(value, (type,))[0]

    def converted_all(self, values: Iterable[Value]) -> list[Value[Any]]:
        """The same for several values in a row, each of which may become any number."""
        return [new for value in values for new in self._as_types(value, self.expand_type(value._type))]

    def replace_all_uses(self, old: Value, new: Value, *, where: Callable[[Operation], bool] | None = None) -> None:
        if old._users and getattr(new, "_type", old._type) is not old._type:
            new = self._cast(self._after_definition(new), (new,), (old._type,)).results[0]
            self._locate(new.owner, old)
        super().replace_all_uses(old, new, where=where)

    def replace_op_with_groups(self, op: Operation, groups: Sequence[Sequence[Value]]) -> None:
        """Like `replace_op`, with any number of values for each result."""
        if len(groups) != len(op.results):
            raise ValueError(f"'{op.name}' has {len(op.results)} results, but got {len(groups)} replacements")
        for result, group in zip(op.results, groups, strict=True):
            self._replace_by_group(result, group, self.at(op))
        self.erase_op(op)

    def erase_op(self, op: Operation) -> None:
        """The op's results may still have users, if those are erased before the conversion ends."""
        for result in op.results:
            self._replace_by_group(result, (), self.at(op))
        super().erase_op(op)

    def convert_signature(
        self,
        block: Block,
        types: Sequence[Sequence[Type]] | None = None,
        rebuild: Callable[[BlockArgument[Any], Sequence[Value]], Value] | None = None,
    ) -> None:
        """Give the block new arguments: for each old one, those of its converted types or of its entry in `types`.

        `rebuild(old, new_arguments)` may construct, at the start of the block, the value that replaces a changed one.
        Branches to the block are left to their own patterns.
        """
        old_arguments = block.arguments
        if types is None:
            types = [self.expand_type(argument._type) for argument in old_arguments]
        groups = [
            [old]
            if tuple(new) == (old._type,)
            else [BlockArgument(block, 0, t, old._location, old._offset) for t in new]
            for old, new in zip(old_arguments, types, strict=True)
        ]
        self._journal.set_arguments(block, [argument for group in groups for argument in group])
        with self.at_start(block) as point:
            for old, group in zip(old_arguments, groups, strict=True):
                if group != [old]:
                    self._replace_by_group(old, [rebuild(old, group)] if rebuild else group, point)

    def _replace_by_group(self, old: Value, group: Sequence[Value], point: InsertionPoint) -> None:
        if len(group) == 1:
            self.replace_all_uses(old, group[0])
        elif old._users:
            self.replace_all_uses(old, self._cast(point, group, (old._type,)).results[0])

    def _as_types(self, value: Value, types: Sequence[Type]) -> Sequence[Value]:
        found = uncast((value,), types) if types else ()
        if found is not None:
            return found
        cast = self._cast_of.get(value)
        if cast is None or not self._journal.is_live(cast):
            cast = self._cast_of[value] = self._cast(self._after_definition(value), (value,), types)
            self._locate(cast, value)
        return cast.results

    def _cast(self, point: InsertionPoint, values: Sequence[Value], types: Sequence[Type]) -> Operation:
        cast = make_cast(values, types)
        point.insert(cast)
        self._casts[cast] = None
        return cast

    def _after_definition(self, value: Value) -> InsertionPoint:
        return self.at_start(value.owner) if isinstance(value.owner, Block) else self.after(value.owner)

    @staticmethod
    def _locate(cast: Any, value: Value) -> None:
        """A cast serves many users, so it gets the place of the value that it stands for."""
        model: Any = value.defining_op or value
        cast._location, cast._offset = model._location, model._offset

    def _attempt(self, pattern: Pattern, op: Operation) -> bool:
        kept = len(self._journal.steps)
        try:
            return super()._attempt(pattern, op)
        except _Unconvertible as problem:
            self._journal.undo(kept)
            return self.decline(str(problem))
