"""Insertion points: where constructors put the ops that they make."""

from __future__ import annotations

from contextvars import ContextVar

from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.collector import rare_full_collections
from odsgen.ir.structure.operation import Operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextvars import Token
    from typing import Self

current_point: ContextVar[InsertionPoint | None] = ContextVar("odsgen.insertion_point", default=None)


class InsertionPoint:
    """The end of a block, or the place before an op. Inside `with`, new ops go there, in order."""

    listener: Callable[[Operation], None] | None = None
    """Told of each op before it is inserted. A point made inside this one tells it too."""

    def __init__(self, where: Block | Operation) -> None:
        if not isinstance(where, (Block, Operation)):
            hint = ": use one of its blocks" if isinstance(where, Region) else ""
            raise TypeError(f"an insertion point needs a block or an op, but got {type(where).__name__}{hint}")
        self.before: Operation | None = None if isinstance(where, Block) else where
        block = where if isinstance(where, Block) else where.parent_block
        if block is None:
            raise ValueError(f"cannot insert next to {where!r}, which is not in a block")
        self.block = block
        if outer := current_point.get():
            self.listener = outer.listener
        self._entries: list[tuple[Token[InsertionPoint | None], rare_full_collections]] = []

    @classmethod
    def at_block_begin(cls, block: Block) -> Self:
        point = cls(block)
        point.before = point.block.first_op
        return point

    @classmethod
    def at_block_terminator(cls, block: Block) -> Self:
        if block.terminator is None:
            raise ValueError("the block has no terminator")
        return cls(block.terminator)

    @classmethod
    def after(cls, op: Operation) -> Self:
        return cls(op.next_op or op.parent_block or op)

    @staticmethod
    def current() -> InsertionPoint | None:
        return current_point.get()

    def __repr__(self) -> str:
        return f"<insertion point {f'before {self.before!r}' if self.before else f'at the end of {self.block!r}'}>"

    def insert(self, op: Operation) -> None:
        if self.listener:
            self.listener(op)
        self.block.insert(op, self.before)

    def __enter__(self) -> Self:
        (collections := rare_full_collections()).__enter__()
        self._entries.append((current_point.set(self), collections))
        return self

    def __exit__(self, *_: object) -> None:
        token, collections = self._entries.pop()
        collections.__exit__()
        current_point.reset(token)
