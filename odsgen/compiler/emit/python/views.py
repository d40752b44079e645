"""The finished Python that templates lay out. These names are public, like those of `emit/views.py`.

Code is text without indentation of its own, and may have several lines. What a class lacks is empty, or None.
"""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler import frozen
from odsgen.compiler.emit.views import EnumView, InterfaceView, OpView, TypeView


@frozen.value
class Function:
    name: str
    parameters: str
    returns: str
    body: str
    docstring: str = ""
    decorator: str = ""


@frozen.value
class Field:
    """A statement at the top of a class: `name = code`, or for a parameter `name: code`."""

    name: str
    code: str


@frozen.value
class Accessor:
    name: str
    annotation: str
    value: str
    docstring: str
    decorator: str = "property"


@frozen.value
class Constructor:
    parameters: str
    checks: str
    has_attributes: bool
    attributes: str
    inference: str
    parts: str
    hook: str


@frozen.value
class Check:
    """A rule. Inside a `loop`, all from `values` on is repeated."""

    message: str
    setup: str
    loop: str
    values: str
    is_broken: str
    error: str


@frozen.value
class TypeCheck:
    """The constraint on an operand or result. A single one has `value`; any other has `group`."""

    role: str
    constraint: str
    index: str
    value: str
    group: str
    group_sizes: str


@frozen.value
class Stage:
    checks: Sequence[Check] = ()
    hook: str = ""

    def __bool__(self) -> bool:
        return bool(self.checks or self.hook)


@frozen.value
class Verifier:
    counts: str
    sizes: str
    structure: Stage
    required_attributes: str
    checks_attributes: bool
    types: Sequence[TypeCheck]
    invariants: Stage
    regions_and_successors: str
    rules: Stage
    late_rules: Stage


@frozen.value
class Parser:
    returns: str
    steps: str = ""
    parts: str = ""
    hook: str = ""
    parsed_hook: str = ""


@frozen.value
class Printer:
    declines: str
    body: str


@frozen.value
class OpCode:
    """The members of an op's class, or of the class that the ops of a base share."""

    class_name: str
    superclasses: Sequence[str]
    docstring: str
    fields: Sequence[Field] = ()
    constructor: Constructor | None = None
    builders: Sequence[Function] = ()
    accessors: Sequence[Accessor] = ()
    methods: Sequence[Function] = ()
    defaults: str = ""
    attribute_constraints: str = ""
    verifier: Verifier | None = None
    regions_verifier: Stage | None = None
    symbols_verifier: Stage | None = None
    parser: Parser | None = None
    printer: Printer | None = None
    result_names: str = ""
    argument_names: str = ""


@frozen.value
class TypeCode:
    """The members of the class of a type or attribute."""

    is_typed: bool
    docstring: str
    fields: Sequence[Field]
    parameters: Sequence[Field]
    get: Function
    constraints: str
    rules: Stage
    parser: str
    printer: str
    interfaces: Sequence[str]
    builders: Sequence[Function]
    methods: Sequence[Function]
    alias: str


@frozen.value
class Discardable:
    """The function that checks one of the dialect's discardable attributes."""

    name: str
    docstring: str
    rules: Stage


@frozen.value
class EnumCode:
    docstring: str
    keywords: str
    keyword_alias: str = ""


@frozen.value
class InterfaceCode:
    docstring: str
    methods: Sequence[Function]


@frozen.value
class Import:
    """A module that lies `is_beside` this one is found when this one loads, so `statement` is for type checkers."""

    module: str
    alias: str
    statement: str
    is_beside: bool


@frozen.value
class Pass:
    arguments: Sequence[str]
    patterns: Sequence[str]


@frozen.value
class Rewrites:
    imports: Sequence[str]
    beside: Sequence[Import]
    matchers: Sequence[Function]
    constants: Sequence[str]
    folds: Sequence[Field]
    patterns: Sequence[str]
    passes: Sequence[Pass]


@frozen.value
class Table:
    """A function that gives something for each of some ops, and imports what that needs only when it is called."""

    name: str
    docstring: str
    imports: Sequence[str]
    beside: Sequence[Import]
    functions: Sequence[Function]
    result: str


@frozen.value
class ModuleCode:
    source: str
    docstring: str
    imports: Sequence[str]
    checker_imports: Sequence[Sequence[str]]
    beside: Sequence[Import]
    exported: str
    enums: Sequence[tuple[EnumView, EnumCode]]
    interfaces: Sequence[tuple[InterfaceView, InterfaceCode]]
    types: Sequence[tuple[TypeView, TypeCode]]
    attributes: Sequence[tuple[TypeView, TypeCode]]
    ops: Sequence[tuple[OpView | None, OpCode]]
    aliased: Sequence[str]
    constraints: Sequence[Function]
    functions: Sequence[Function]
    discardable_attributes: Sequence[Discardable]
    rewrites: Rewrites | None
    tables: Sequence[Table]
    anything: str  # What those two are annotated to return, as an op may be called `object`.
    registration: str
    parts: Sequence[tuple[str, Sequence[str]]] = ()  # If the dialect is split: each module, and the names in it.
