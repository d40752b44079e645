"""Variables, and the scopes that know which value each has in the block that is being built."""

from __future__ import annotations

from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.frontend.values import value_for

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_current: ContextVar[Scope | None] = ContextVar("odsgen.frontend.scope", default=None)


class Variable:
    """A value that can be assigned. Loops carry it, and branches give it as a result. It can be an operand."""

    def __init__(self, initial: ir.ValueOrNumber | None = None, type: ir.Type | None = None) -> None:
        """A number needs the `type`. Without `initial`, it is like a local of Python: it lasts the whole function."""
        home = _current.get()
        if initial is None:
            while home is not None and not home.is_function:
                home = home.parent
        self._cell = Cell(home, None if initial is None else value_for("a variable's first value", initial, type))
        self._declared_type = type

    @property
    def value(self) -> ir.Value[Any]:
        """What it holds at the place that is being built. It can be set to anything of the same type."""
        return self._cell.read(_current.get())

    @value.setter
    def value(self, new: ir.ValueOrNumber) -> None:
        old = self._cell.find(_current.get())
        self._cell.assign(value_for("a variable's new value", new, self._declared_type if old is None else old.type))

    def __ir_value__(self) -> ir.Value[Any]:
        return self.value

    def __bool__(self) -> bool:
        raise TypeError("a variable's value is not known while the IR is built: use if_ or while_")


class Cell:
    """A variable's state. It is apart from the variable, whose subclasses may give `==` a meaning of their own."""

    def __init__(self, home: Scope | None, value: ir.Value | None) -> None:
        self.home, self.at_home = home, value

    def read(self, scope: Scope | None) -> ir.Value:
        value = self.find(scope)
        if value is None:
            raise ValueError("the variable is not assigned on every path that leads here")
        return value

    def find(self, scope: Scope | None) -> ir.Value | None:
        """None if it may not have been assigned."""
        if scope is self.home:
            return self.at_home
        if scope is None or scope.is_function:
            problem = "the variable was made in another function, or in a loop or branch that has ended"
            raise ValueError(f"{problem}; one that is made without a value, as Variable(), lasts its whole function")
        if self not in scope.values:
            outer = self.find(scope.parent)
            if outer is None or not scope.repeats:
                return outer
            # A later line of the loop may assign it, so for now it is carried.
            scope.values[self] = scope.arguments[self] = scope.point.block.add_argument(outer.type)
        return scope.values[self]

    def assign(self, value: ir.Value) -> None:
        scope = _current.get()
        if scope is None or scope is self.home:
            self.at_home = value
        else:
            scope.values[self] = scope.assigned[self] = value


class Scope:
    """A block that is being built, with what it does to the variables from around it."""

    def __init__(self, point: ir.InsertionPoint, *, repeats: bool = False, is_function: bool = False) -> None:
        self.parent, self.point = _current.get(), point
        self.repeats, self.is_function = repeats, is_function
        self.values: dict[Cell, ir.Value] = {}
        self.assigned: dict[Cell, ir.Value] = {}
        self.arguments: dict[Cell, ir.BlockArgument] = {}
        self._has_broken_loop = False

    @staticmethod
    def current() -> Scope | None:
        return _current.get()

    @contextmanager
    def entered(self) -> Iterator[None]:
        _current.set(self)
        self.point.__enter__()
        try:
            yield
            if self._has_broken_loop or _current.get() is not self:
                raise ValueError("a loop was left by 'break' or 'return', which IR cannot say: use while_")
        except GeneratorExit:  # Python drops whatever is raised now, so the block around the loop reports it.
            if self.parent:
                self.parent._has_broken_loop = True
            raise
        finally:
            if self._is_open():  # A loop that was left may be closed long after the blocks around it.
                self.point.__exit__()
                _current.set(self.parent)

    def _is_open(self) -> bool:
        scope = _current.get()
        while scope is not None and scope is not self:
            scope = scope.parent
        return scope is self

    def drop_arguments_but(self, carried: dict[Cell, ir.Value]) -> None:
        """The others were only read, so their values from around the loop will do."""
        for cell, argument in self.arguments.items():
            if cell not in carried:
                argument.replace_all_uses_with(cell.read(self.parent))
                argument.owner.erase_argument(argument.index)
