"""What the classes of one generated module share: imports, constraints and helper functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from odsgen.compiler import frozen
from odsgen.compiler.emit.python import conditions, expressions
from odsgen.compiler.emit.python.private_names import Namer, private_name
from odsgen.compiler.emit.python.source import Computed, Def, call, docstring, string
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import python_types
from odsgen.compiler.model.definitions import Dialect, Op
from odsgen.compiler.model.expressions import Constraint, Function, Hook
from odsgen.compiler.model.python_names import module_name, python_name
from odsgen.compiler.model.sorts import BOOL, Class, Enum, Kind, Sort
from odsgen.compiler.readback.plans import Planner

T = TypeVar("T")

_OWN_PACKAGE = "odsgen."


@frozen.entity
class Import:
    module: str
    alias: str
    statement: str
    is_beside: bool  # If so, the statement is only for type checkers, and the module is found when this one loads.


def _member_names(dialect: Dialect) -> set[str]:
    parts = [part for definition in (*dialect.types, *dialect.attributes) for part in definition.parameters]
    for op in dialect.ops:
        parts += [*op.parts, *(part for builder in op.builders for part in builder.parameters)]
    return {python_name(part.name) for part in parts}


def _storage(constraint: Constraint) -> list[str]:
    """What MLIR keeps such an attribute in. Its parser refuses any other, without waiting for the verifier."""
    cls = constraint.sort.cls
    if not (cls and cls.kind is Kind.ATTRIBUTE and constraint.names_a_class):
        return []
    narrowed = [e.constraint for e in ex.conjuncts(constraint.predicate) if isinstance(e, ex.Satisfies)]
    is_renamed = isinstance(constraint.predicate, ex.Satisfies) and narrowed[0].name.startswith("DenseArrayOf<")
    is_own_class = is_renamed or (constraint.enum and not narrowed)
    return ["is_class=True"] if is_own_class else [f"cls={string(python_name(cls.name))}"]


class Module:
    def __init__(self, dialect: Dialect, output: Path | None) -> None:
        self.dialect = dialect
        self.output = output
        self.planner = Planner(dialect.find_definition)
        self.imports: dict[str, Import] = {}
        self.helpers: list[Def] = []
        self.hidden = _member_names(dialect)  # A class of such a name is reached through an alias.
        self._private = Namer({"_rewrites", "_signature_attribute_fault"})
        self._helper_names: dict[object, str] = {}
        self._partial_functions: set[Function] = set()
        self._shared: dict[Hashable, Any] = {}

    def shared(self, emit: Callable[[Module, Op], T], op: Op) -> T:
        """What `emit` gives for the op. It must read no more of the op than its anatomy."""
        key = emit, op.anatomy
        if key not in self._shared:
            self._shared[key] = emit(self, op)
        emitted: T = self._shared[key]
        return emitted

    def qualified(self, dialect: str | None, name: str) -> str:
        """How this module names a class of the runtime (no dialect), its own, or another dialect's."""
        if dialect is None:
            return f"ir.{name}"
        if dialect == self.dialect.name:
            return f"_{name}" if python_name(name) in self.hidden else python_name(name)
        is_bundled = dialect in self.dialect.bundled_imports
        package = "odsgen_dialects" if is_bundled else self.dialect.installed_imports.get(dialect)
        module = f"{package}.{module_name(dialect)}" if package else module_name(dialect)
        alias = self._imported(module, f"_{dialect}", is_beside=not package)
        return f"{alias}.{python_name(name)}"

    def class_name(self, cls: Class | Enum) -> str:
        return self.qualified(cls.dialect, cls.name)

    def hook(self, hook: Hook) -> str:
        is_own = self.dialect.hooks and self.dialect.hooks.module == hook.module
        alias = "_hooks" if is_own else private_name(hook.module.rpartition(".")[2])
        return (
            f"{self._imported(hook.module, alias, is_beside=not hook.module.startswith(_OWN_PACKAGE))}.{hook.function}"
        )

    def checked_hook(self, hook: Hook, returns: str | None) -> str:
        """What to call for a hook whose result is used. Those of odsgen are left to the type checker."""
        is_trusted = returns is None or hook.module.startswith(_OWN_PACKAGE)
        return self.hook(hook) if is_trusted else f"rt.checked({self.hook(hook)}, {returns})"

    def printed_by(self, hook: Hook, *arguments: str) -> Computed:
        return Computed(call(self.checked_hook(hook, "str"), *arguments))

    def _imported(self, module: str, alias: str, *, is_beside: bool) -> str:
        if module not in self.imports:
            alias = self._private.fresh(alias)
            package, _, last = module.rpartition(".")
            if is_beside and self._is_in_own_package(module):
                package = f".{package}"
            statement = f"from {package} import {last} as {alias}" if package else f"import {last} as {alias}"
            self.imports[module] = Import(module, alias, statement, is_beside)
        return self.imports[module].alias

    def _is_in_own_package(self, module: str) -> bool:
        if self.output is None or not (self.output / "__init__.py").is_file():
            return False
        first = module.partition(".")[0]
        is_hook = self.dialect.hooks and module == self.dialect.hooks.module
        return (
            (self.output / f"{first}.py").is_file() or (self.output / first).is_dir() or not (is_hook or "." in module)
        )

    def annotation(self, sort: Sort, *, optional: bool = False) -> str:
        return python_types.annotation(sort, self.class_name, optional=optional)

    def python_class(self, sort: Sort) -> str:
        return python_types.item_class(sort, self.class_name)

    def constraint(self, constraint: Constraint) -> str:
        """The name of the module's object for it."""
        if constraint not in self._helper_names:
            emitter = expressions.Emitter(self)
            subject = emitter.declare(constraint.subject, "subject")
            can_change = constraint.subject.sort.kind in (Kind.REGION, Kind.BLOCK, Kind.OP, Kind.VALUE)
            options = ["remember=False"] if can_change else _storage(constraint)
            definition = Def(
                private_name(constraint.name),
                [f"{subject}: {self.annotation(constraint.subject.sort)}"],
                "bool",
                conditions.returning(emitter.truth(constraint.predicate)),
                decorator=call("rt.constraint", string(constraint.summary), *options),
            )
            self._helper_names[constraint] = self._add_helper(definition)
        return self._helper_names[constraint]

    def function(self, function: Function) -> tuple[str, bool]:
        """Its name, and whether it returns None when it has no value."""
        body = function.body
        if function.is_conversion and isinstance(body, ex.Make) and body.arguments == function.parameters:
            return f"{self.class_name(body.cls)}.get", False
        if function not in self._helper_names:
            self._helper_names[function] = self._add_helper(self._function_definition(function))
        return self._helper_names[function], function in self._partial_functions

    def _function_definition(self, function: Function) -> Def:
        emitter = expressions.Emitter(self, may_raise=function.is_conversion)
        parameters = [f"{emitter.declare(p, p.name)}: {self.annotation(p.sort)}" for p in function.parameters]
        sort = function.body.sort
        if sort == BOOL:
            body = conditions.returning(emitter.truth(function.body))
        else:
            code = emitter.value(function.body)
            body = [*conditions.unless(code.guards, "return None"), *emitter.returning(code, self.annotation(sort))]
            self._partial_functions.update([function] if code.guards else [])
        returns = self.annotation(sort, optional=function in self._partial_functions)
        return Def(private_name(function.name), parameters, returns, body, docstring(function.summary))

    def _add_helper(self, definition: Def) -> str:
        """Two that say the same become one."""
        key = (definition.decorator, *definition.parameters, *definition.body)
        if key not in self._helper_names:
            self._helper_names[key] = definition.name = self._private.fresh(definition.name)
            self.helpers.append(definition)
        return self._helper_names[key]
