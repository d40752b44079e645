"""Symbol tables: finding ops by the name in their `sym_name` attribute."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import StringAttr, SymbolRefAttr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from odsgen.ir.structure.blocks import Block
    from odsgen.ir.structure.operation import Operation

    T = TypeVar("T")


def symbol_name(op: Operation) -> str | None:
    """The name that the op defines, if it defines one."""
    name = op._attributes.entries.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


class SymbolTable:
    """The symbols directly inside an op with the `SymbolTable` trait, as they were when this was made."""

    def __init__(self, op: Operation) -> None:
        if "SymbolTable" not in op.traits:
            raise ValueError(f"'{op.name}' is not a symbol table")
        self.op = op
        self._symbols: dict[str, Operation] = {}
        self._next_suffix = 0
        for child in op._children():
            if (name := symbol_name(child)) is not None:
                self._symbols.setdefault(name, child)

    def __repr__(self) -> str:
        return f"<symbol table of {self.op.name} with {len(self._symbols)} symbols>"

    def __contains__(self, name: str) -> bool:
        return name in self._symbols

    def __getitem__(self, name: str) -> Operation:
        return self._symbols[name]

    def lookup(self, name: str) -> Operation | None:
        return self._symbols.get(name)

    def insert(self, symbol: Operation) -> str:
        """Add `symbol`, at the end unless it is in the block already. Renames it if its name is taken."""
        name = wanted = symbol_name(symbol)
        if name is None:
            raise ValueError(f"'{symbol.name}' has no 'sym_name'")
        while self._symbols.setdefault(name, symbol) is not symbol:
            name = f"{wanted}_{self._next_suffix}"
            self._next_suffix += 1
        symbol.attributes["sym_name"] = StringAttr.get(name)
        block = self.op.regions[0].entry
        if symbol.parent_block is not block:
            last = block.last_op
            block.insert(symbol, last if last and "Terminator" in last.traits else None)
        return name

    def erase(self, symbol: Operation) -> None:
        symbol.erase()
        self._symbols.pop(symbol_name(symbol) or "", None)


class SymbolTables:
    """Resolves symbol references, keeping each table that it needs."""

    def __init__(self) -> None:
        self._tables: dict[Operation, SymbolTable] = {}
        self._scopes: dict[Block | None, Operation | None] = {None: None}  # the table around each block
        self._facts: dict[tuple[object, Operation], Any] = {}

    def table(self, op: Operation) -> SymbolTable:
        if op not in self._tables:
            self._tables[op] = SymbolTable(op)
        return self._tables[op]

    def lookup(self, user: Operation, reference: SymbolRefAttr | StringAttr | str) -> Operation | None:
        """The op that `reference` names, starting from the nearest table at or around `user`."""
        if isinstance(reference, StringAttr):
            reference = reference.value
        found = self._table_around(user.parent_block) if _looks_outside(user) else nearest_symbol_table(user)
        for name in (reference,) if isinstance(reference, str) else (reference.root, *reference.nested):
            if found is None or "SymbolTable" not in found.traits:
                return None
            found = self.table(found).lookup(name)
        return found

    def _remembered(self, find: Callable[[Operation], T], symbol: Operation) -> T:
        """What `find` says about a symbol, worked out once for all its users."""
        if (find, symbol) not in self._facts:
            self._facts[find, symbol] = find(symbol)
        fact: T = self._facts[find, symbol]
        return fact

    def _table_around(self, block: Block | None) -> Operation | None:
        """Remembers the way, so that a deep nest is not climbed again for each user in it."""
        if block in self._scopes:
            return self._scopes[block]
        climbed, op = [block], block.parent_op if block else None
        while op is not None and _looks_outside(op) and op.parent_block not in self._scopes:
            climbed.append(op.parent_block)
            op = op.parent_op
        table = self._scopes[op.parent_block] if op and _looks_outside(op) else nearest_symbol_table(op)
        self._scopes.update(dict.fromkeys(climbed, table))
        return table


def nearest_symbol_table(op: Operation | None) -> Operation | None:
    """The op with the `SymbolTable` trait in which `op` looks for symbols: itself, or one around it."""
    while op is not None and _looks_outside(op):
        op = op.parent_op
    return op if op is not None and "SymbolTable" in op.traits else None


def _looks_outside(op: Operation) -> bool:
    """An unregistered op with one region may be a table whose rules we do not know."""
    return "SymbolTable" not in op.traits and (op.is_registered or len(op.regions) != 1)
