"""The uses of symbols: finding them in attributes and types, and making them name something else."""

from __future__ import annotations

import re

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_STRING = r'"(?:[^"\\]|\\.)*"'
_NAME = rf"@(?:[A-Za-z_][\w$.]*|{_STRING})"
_REFERENCE = re.compile(f"{_NAME}(?:::{_NAME})*", re.ASCII)
_STRING_OR_REFERENCE = re.compile(f"{_STRING}|{_REFERENCE.pattern}", re.ASCII)
_PLAIN = (ir.IntegerAttr, ir.FloatAttr, ir.StringAttr, ir.DenseArrayAttr, ir.DenseElementsAttr)


class SymbolUses:
    """Which ops in `root` refer to which symbols. It follows its own changes; after others, make a new one."""

    def __init__(self, root: ir.Operation) -> None:
        self._tables = ir.SymbolTables()
        self._references: dict[ir.Attribute | ir.Type, list[ir.SymbolRefAttr]] = {}
        self._users: dict[ir.Operation, dict[ir.Operation, int]] = {}  # each with its number of references
        self._used: dict[ir.Operation, tuple[ir.Operation | None, list[ir.Operation]]] = {}  # with the table around
        pending = [(root, ir.nearest_symbol_table(root.parent_op))]
        for op, table in pending:
            self._add(op, table)
            if op.regions:
                inner = op if "SymbolTable" in op.traits else table
                pending += [(child, inner) for child in op._children()]

    def users(self, symbol: ir.Operation) -> list[ir.Operation]:
        """The ops that refer to it, each once. `@outer::@inner` refers to both."""
        return list(self._users.get(symbol, ()))

    def replace(self, symbol: ir.Operation, other: ir.Operation) -> None:
        """Make every reference to `symbol` name `other`, which stands in the same table."""
        name = ir.symbol_name(other)
        if name is None or _table_of(other) is not _table_of(symbol):
            raise ValueError(f"@{name} is not in the same symbol table as @{ir.symbol_name(symbol)}")
        self._tables.table(_table_of(other))._symbols.setdefault(name, other)  # It may be newer than this object.
        self._add_again(self._redirect(symbol, name))

    def rename(self, symbol: ir.Operation, name: str) -> None:
        """Change its name, and every reference to it."""
        symbols, attribute = self._tables.table(_table_of(symbol))._symbols, ir.StringAttr.get(name)
        if symbols.get(name, symbol) is not symbol:
            raise ValueError(f"there is already a symbol @{name}")
        users = self._redirect(symbol, name)
        symbols.pop(ir.symbol_name(symbol) or "", None)
        symbols[name], symbol.attributes["sym_name"] = symbol, attribute
        self._add_again(users)

    def _redirect(self, symbol: ir.Operation, name: str) -> list[ir.Operation]:
        def change(reference: ir.SymbolRefAttr) -> ir.SymbolRefAttr:
            names = [reference.root, *reference.nested]
            for at, found in enumerate(self._path(reference, user, self._used[user][0])):
                names[at] = name if found is symbol else names[at]
            return ir.SymbolRefAttr.get(names[0], names[1:])

        users = self.users(symbol)
        for user in users:
            user._attributes, user._stencil = self._changed(user._attributes, change), None
            for value in _defined_values(user):
                value.type = self._changed(value.type, change)
        return users

    def _changed(self, holder: Any, change: Callable[[ir.SymbolRefAttr], ir.SymbolRefAttr]) -> Any:
        def change_text(found: re.Match[str]) -> str:
            reference = _read(found[0])
            return found[0] if reference is None else str(change(reference))

        if all(change(reference) is reference for reference in self._references_in(holder)):
            return holder
        if isinstance(holder, ir.SymbolRefAttr):
            return change(holder)
        if isinstance(holder, ir.ArrayAttr):
            return ir.ArrayAttr.get([self._changed(element, change) for element in holder.elements])
        if isinstance(holder, ir.DictionaryAttr):
            return ir.DictionaryAttr.get({key: self._changed(held, change) for key, held in holder.entries.items()})
        text = _STRING_OR_REFERENCE.sub(change_text, str(holder))
        return ir.parse_type(text) if isinstance(holder, ir.Type) else ir.parse_attribute(text)

    def _references_in(self, holder: ir.Attribute | ir.Type) -> list[ir.SymbolRefAttr]:
        if holder not in self._references:
            self._references[holder] = list(references_in(holder))
        return self._references[holder]

    def _path(self, reference: ir.SymbolRefAttr, user: ir.Operation, table: ir.Operation | None) -> list[ir.Operation]:
        """The symbol for each of the names, as far as there is one. A table's own attributes look into it first."""
        if "SymbolTable" in user.traits and reference.root in self._tables.table(user):
            table = user
        path = []
        for name in (reference.root, *reference.nested):
            table = self._tables.table(table).lookup(name) if table and "SymbolTable" in table.traits else None
            if table is not None:
                path.append(table)
        return path

    def _add(self, user: ir.Operation, table: ir.Operation | None) -> None:
        used = []
        for holder in (user._attributes, *[value._type for value in _defined_values(user)]):
            for reference in self._references_in(holder):
                used += self._path(reference, user, table)
        if used:
            self._used[user] = table, used
        for symbol in used:
            counts = self._users.setdefault(symbol, {})
            counts[user] = counts.get(user, 0) + 1

    def _forget(self, user: ir.Operation) -> list[ir.Operation]:
        """Returns the symbols that it used."""
        _, used = self._used.pop(user, (None, []))
        for symbol in used:
            self._users[symbol].pop(user, None)
        return used

    def _add_again(self, users: list[ir.Operation]) -> None:
        for user in users:
            table = self._used[user][0]
            self._forget(user)
            self._add(user, table)


def _table_of(symbol: ir.Operation) -> ir.Operation:
    table = symbol.parent_op
    if table is None or "SymbolTable" not in table.traits or ir.symbol_name(symbol) is None:
        raise ValueError(f"'{symbol.name}' is not a symbol in a symbol table")
    return table


def _defined_values(op: ir.Operation) -> tuple[ir.Value, ...]:
    if not op.regions:
        return op.results
    return (*op.results, *[value for region in op.regions for block in region.blocks for value in block.arguments])


def visibility_of(op: ir.Operation) -> str:
    visibility = op.attributes.get("sym_visibility")
    is_symbol = op.is_registered and ir.symbol_name(op) is not None
    return visibility.value if is_symbol and isinstance(visibility, ir.StringAttr) else "public"


def references_in(holder: ir.Attribute | ir.Type) -> Iterator[ir.SymbolRefAttr]:
    if isinstance(holder, ir.SymbolRefAttr):
        yield holder
    elif isinstance(holder, ir.ArrayAttr | ir.DictionaryAttr):
        for element in holder.elements if isinstance(holder, ir.ArrayAttr) else holder.entries.values():
            yield from references_in(element)
    elif not isinstance(holder, _PLAIN):
        # A dialect's attribute or type, even an unregistered one, may hold references: its text shows them all.
        yield from filter(None, map(_read, _REFERENCE.findall(str(holder))))


def _read(text: str) -> ir.SymbolRefAttr | None:
    try:
        attribute = ir.parse_attribute(text)
    except ir.ParseError:
        return None
    return attribute if isinstance(attribute, ir.SymbolRefAttr) else None
