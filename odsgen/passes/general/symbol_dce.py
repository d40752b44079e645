"""`--symbol-dce`: erases the symbols that are not visible from outside and that nothing live refers to."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.analysis.symbols import symbol_name
from odsgen.rewrite.symbols import references_in, visibility_of


def erase_dead_symbols(root: ir.Operation) -> None:
    if "SymbolTable" not in root.traits:
        raise root.error("is not a symbol table, so --symbol-dce cannot run on it")
    liveness = _Liveness(root)
    for table in liveness.is_hidden:
        for op in list(table._children()):
            if op not in liveness.live:
                op.erase()


class _Liveness:
    def __init__(self, root: ir.Operation) -> None:
        self.live = {root}
        self.is_hidden: dict[ir.Operation, bool] = {}  # for each live table: whether no one outside can look into it
        self._tables = ir.SymbolTables()
        self._references: dict[ir.Attribute | ir.Type, list[ir.SymbolRefAttr]] = {}
        self._pending = [(root, root)]  # a live op, and the table around it
        while self._pending:
            self._visit(*self._pending.pop())

    def _visit(self, op: ir.Operation, table: ir.Operation) -> None:
        self._follow_references(op, table)
        if "SymbolTable" not in op.traits:
            self._pending += [(child, table) for child in op._children()] if op.regions else ()
            return
        self._follow_references(op, op)
        is_unnamed = op.parent_op is None or symbol_name(op) is None
        hidden = self.is_hidden[op] = self.is_hidden.get(table, False) or is_unnamed or visibility_of(op) == "private"
        for child in op._children():
            is_discardable = visibility_of(child) in (("private", "nested") if hidden else ("private",))
            if not is_discardable or any(result.has_uses for result in child.results):
                self._keep(child, op)

    def _follow_references(self, op: ir.Operation, table: ir.Operation) -> None:
        for holder in (op._attributes, *[result.type for result in op.results]):
            if holder not in self._references:
                self._references[holder] = list(references_in(holder))
            for reference in self._references[holder]:
                self._keep_path(reference, table)

    def _keep_path(self, reference: ir.SymbolRefAttr, table: ir.Operation) -> None:
        for name in (reference.root, *reference.nested):
            symbol = self._tables.table(table).lookup(name) if "SymbolTable" in table.traits else None
            if symbol is None:
                return
            self._keep(symbol, table)
            table = symbol

    def _keep(self, op: ir.Operation, table: ir.Operation) -> None:
        if op not in self.live:
            self.live.add(op)
            self._pending.append((op, table))
