"""What the classes of one generated module share: names, imports, constraints and helper functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from odsgen.compiler.emit.python import helpers, views
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.printer import Printer
from odsgen.compiler.emit.python.imports import Imports
from odsgen.compiler.emit.python.parts import class_names
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import python_types
from odsgen.compiler.model.definitions import Dialect, Op
from odsgen.compiler.model.expressions import Arity, Constraint, Function, Hook, Part
from odsgen.compiler.model.python_names import RESERVED, function_name, module_name, python_name
from odsgen.compiler.model.sorts import Class, Enum, Kind, Sort
from odsgen.compiler.readback.plans import Planner

T = TypeVar("T")

# Used where no name of the dialect hides them.
_BUILTINS = frozenset(["max", "min", "range", "sum", "zip"])


def _member_names(dialect: Dialect) -> set[str]:
    parts = [part for definition in (*dialect.types, *dialect.attributes) for part in definition.parameters]
    parts += [part for each in dialect.interfaces for method in each.methods for part in method.parameters]
    parts += [part for each in (*dialect.types, *dialect.attributes) for m in each.methods for part in m.parameters]
    parts += [part for each in (*dialect.types, *dialect.attributes) for b in each.builders for part in b.parameters]
    for op in dialect.ops:
        parts += [*op.parts, *(part for builder in op.builders for part in builder.parameters)]
        parts += [part for method in op.methods for part in method.parameters]
    return {python_name(part.name) for part in parts}


class Module:
    """If the dialect is split, `held` has the classes that stand in this module, and `common` the helpers of all."""

    def __init__(
        self, dialect: Dialect, output: Path | None, held: Dialect | None = None, common: Module | None = None
    ) -> None:
        self.dialect = dialect
        self._common = common
        self.held = held or dialect
        self.printer = Printer()
        self.planner = Planner(dialect.find_definition)
        self.helpers: list[views.Function] = []
        self.hidden = _member_names(dialect)  # A class of such a name is reached through an alias.
        classes = set(class_names(dialect))
        self._elsewhere = classes.difference(class_names(self.held))
        self.private = Namer(
            taken=[
                "_rewrites",
                "_meanings",
                "_runners",
                *["_parts", "_Parts"] * bool(held),
                "_signature_attribute_fault",
                *(f"_{name}" for name in self.hidden & classes),
            ]
        )
        self.imports = Imports(dialect, output, self.private)
        self._own_names = self.hidden | classes | {function_name(op.mnemonic) for op in dialect.ops}
        self.global_names = RESERVED | classes | _BUILTINS | {"Self"}
        """What no variable of a function may hide."""
        self.replaced_blocks: Sequence[str] = ()
        """Those of the op template in which a user's code stands. It may do anything, so no fast path may skip it."""
        self._helper_names: dict[object, str] = {}
        self._shared: dict[Hashable, Any] = {}

    def shared(self, emit: Callable[[Module, Op], T], op: Op) -> T:
        """What `emit` gives for the op. It must read no more of the op than its anatomy."""
        return self.once((emit, op.anatomy), lambda: emit(self, op))

    def once(self, key: Hashable, emit: Callable[[], T]) -> T:
        if key not in self._shared:
            self._shared[key] = emit()
        emitted: T = self._shared[key]
        return emitted

    def builtin(self, name: str) -> str | None:
        return None if name in self._own_names else name

    def typing(self, name: str) -> str:
        """A name such as `Any` or `Iterable`, which only type checkers import."""
        alias = f"_{name}" if name in self._own_names else name
        self.imports.for_checkers[name] = alias
        return alias

    def anything(self) -> str:
        """The annotation for any value."""
        return self.builtin("object") or self.typing("Any")

    def qualified(self, dialect: str | None, name: str) -> str:
        """How this module names a class of the runtime (no dialect), its own, or another dialect's."""
        if dialect is None:
            return f"ir.{name}"
        if dialect == self.dialect.name and python_name(name) in self._elsewhere:
            return f"{self.imports.own_alias()}.{python_name(name)}"
        if dialect == self.dialect.name:
            return f"_{python_name(name)}" if python_name(name) in self.hidden else python_name(name)
        is_bundled = dialect in self.dialect.bundled_imports
        package = "odsgen_dialects" if is_bundled else self.dialect.installed_imports.get(dialect)
        module = f"{package}.{module_name(dialect)}" if package else module_name(dialect)
        return f"{self.imports.alias(module, f'_{dialect}', is_beside=not package)}.{python_name(name)}"

    def parameters_of(self, cls: Class) -> tuple[Part, ...]:
        """Of a dialect's type or attribute; none for a class of the runtime."""
        own = (each for each in (*self.dialect.types, *self.dialect.attributes) if each.cls is cls)
        return (next(own, None) or self.dialect.find_definition(cls)).parameters if cls.dialect else ()

    def class_name(self, cls: Class | Enum) -> str:
        return self.qualified(cls.dialect, cls.name)

    def hook(self, hook: Hook) -> str:
        is_own = any(each.module == hook.module for each in self.dialect.hooks)
        alias = "_hooks" if is_own else private_name(hook.module.rpartition(".")[2])
        return f"{self.imports.alias(hook.module, alias, is_beside=not hook.is_bundled)}.{hook.function}"

    def checked_hook(self, hook: Hook, returns: str | None) -> py.Expr:
        """What to call for a hook whose result is used. Those of odsgen are left to the type checker."""
        is_trusted = returns is None or hook.is_bundled
        return self.hook(hook) if is_trusted else py.call("rt.checked", self.hook(hook), returns or "")

    def annotation(self, sort: Sort, *, optional: bool = False) -> str:
        if sort.leaf.kind is Kind.NOTHING:
            self.typing("Any")
        return python_types.annotation(sort, self.class_name, optional=optional)

    def with_arity(self, item: str, arity: Arity) -> str:
        if arity in (Arity.VARIADIC, Arity.NESTED):
            self.typing("Sequence")
        return python_types.with_arity(item, arity)

    def python_class(self, sort: Sort) -> str:
        return python_types.item_class(sort, self.class_name)

    def fields(self, /, **values: py.Expr | None) -> tuple[views.Field, ...]:
        """The fields of a class, less those that are None."""
        given = ((name, value) for name, value in values.items() if value is not None)
        return tuple(views.Field(name, self.printer.expression(value, 1, len(f"{name} = "))) for name, value in given)

    def code(self, statements: Sequence[py.Statement], depth: int = 2) -> str:
        """All of a function's body."""
        return self.printer.function(lambda: self.printer.statements(statements, depth))

    def function_view(
        self,
        name: str,
        parameters: Sequence[py.Expr],
        returns: str,
        body: Sequence[py.Statement],
        docstring: str = "",
        *,
        depth: int = 1,
    ) -> views.Function:
        """`depth` is that of the `def`."""
        listed = self.printer.arguments(parameters, depth, len(f"def {name}() -> {returns}:"))
        return views.Function(name, listed, returns, self.code(body, depth + 1), docstring)

    def constraint(self, constraint: Constraint) -> str:
        """The name of the module's object for it."""
        if self._common:
            return self.imports.helper(self._common.constraint(constraint))
        if constraint not in self._helper_names:
            with self._at_the_top():
                self._helper_names[constraint] = self.add_helper(helpers.of_constraint(self, constraint))
        return self._helper_names[constraint]

    def function(self, function: Function) -> str:
        body = function.body
        if function.is_conversion and isinstance(body, ex.Make) and body.arguments == function.parameters:
            return f"{self.class_name(body.cls)}.get"
        if self._common:
            return self.imports.helper(self._common.function(function))
        if function not in self._helper_names:
            with self._at_the_top():
                self._helper_names[function] = self.add_helper(helpers.of_function(self, function))
        return self._helper_names[function]

    @contextmanager
    def _at_the_top(self) -> Iterator[None]:
        """A helper stands at the top of the module, even if only a pattern calls it."""
        was_late, self.imports.is_late = self.imports.is_late, False
        yield
        self.imports.is_late = was_late

    def add_helper(self, helper: views.Function) -> str:
        """Two that say the same become one."""
        key = (helper.decorator, helper.parameters, helper.body)
        if key not in self._helper_names:
            self._helper_names[key] = name = self.private.fresh(helper.name)
            self.helpers.append(replace(helper, name=name))
        return self._helper_names[key]
