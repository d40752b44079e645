"""The functions and calls of any dialect: who calls whom, and whose callers are all known."""

from __future__ import annotations

from odsgen.rewrite.effects import has_no_effects
from odsgen.rewrite.symbols import SymbolUses, visibility_of
from odsgen_dialects.prelude import CallOpInterface, FunctionOpInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation


class CallGraph:
    """`functions` are those at or in `root` that have a body."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.uses = SymbolUses(root)
        self.functions = functions_in(root)

    def callee(self, op: Operation) -> Operation | None:
        """The one of `functions` that the op calls, if it is such a call."""
        call = CallOpInterface.of(op)
        symbol = call.callee_symbol() if call is not None else None
        found = self.uses._tables.lookup(op, symbol) if symbol is not None else None
        return found if found in self.functions else None

    def is_hidden(self, function: Operation) -> bool:
        """Whether nothing outside `root` can refer to it."""
        hidden = ("private", "nested") if self.root.parent_op is None else ("private",)
        table = function.parent_op if function is not self.root else None
        return table is not None and "SymbolTable" in table.traits and visibility_of(function) in hidden

    def is_only_called(self, function: Operation) -> bool:
        """Whether it runs only through calls that are in sight."""
        users = self.uses._users.get(function, {})
        return self.is_hidden(function) and all(n == 1 and self.callee(user) is function for user, n in users.items())

    def erase_unused(self) -> None:
        """Erase the hidden functions that nothing refers to, and those that only they did."""
        pending = list(self.functions)
        for function in pending:
            if function in self.functions and not self.uses._users.get(function) and self.is_hidden(function):
                for op in function.walk():
                    pending += self.uses._forget(op)
                    self.functions.pop(op, None)
                function.erase()


def functions_in(root: Operation) -> dict[Operation, FunctionOpInterface]:
    found = {op: FunctionOpInterface.of(op) for op in root.walk() if op.regions}
    return {op: function for op, function in found.items() if function and function.function_body().blocks}


def is_return(terminator: Operation, function: FunctionOpInterface) -> bool:
    """Whether it ends the function with its operands as the results. One that may do more has to say so."""
    if terminator._successors or terminator.regions or len(terminator._operands) != len(function.result_types()):
        return False
    return "ReturnLike" in terminator.traits or has_no_effects(terminator)
