"""The base class of all ops. Its public names are reserved in generated classes, so it stays small."""

from __future__ import annotations

from functools import partial
from operator import attrgetter

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.builtin.locations import Location, location_scope
from odsgen.ir.diagnostics.call_sites import current_site, describe_site
from odsgen.ir.diagnostics.errors import Diagnostic, VerificationError
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.interned import Type
from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.op_attributes import OpAttributes
from odsgen.ir.structure.values import Linked, Located, OpResult, Value, all_of_kind, wrong_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from types import UnionType
    from typing import Any, ClassVar, Self, TypeVar, overload

    from odsgen.ir.analysis.symbols import SymbolTables
    from odsgen.ir.context import Dialect
    from odsgen.ir.diagnostics.errors import Notes
    from odsgen.ir.interned import Attribute
    from odsgen.ir.reader.op_parser import OpParser
    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.support.checks import Constraint
    from odsgen.ir.writer.printer import OpPrinter

    T = TypeVar("T")

_UNKNOWN = Location.unknown()
_new = object.__new__
_LONGEST_ATTRIBUTES = 100  # characters in a repr


class Operation(Located, Linked):
    """An op: operands, results, attributes, regions and successors, at a place in a block."""

    __slots__ = (
        "__weakref__",
        "_attributes",
        "_location",
        "_offset",
        "_operands",
        "_order",
        "_stencil",
        "_successors",
        "next_op",
        "parent_block",
        "previous_op",
        "regions",
        "results",
    )

    name: ClassVar[str]
    traits: ClassVar[frozenset[str]] = frozenset()
    is_registered: ClassVar[bool] = True

    # What a generated class may supply.
    _property_names: ClassVar[frozenset[str]] = frozenset()
    _default_dialect: ClassVar[str] = ""
    _missing_syntax: ClassVar[str] = ""  # What its dormant format lacks.
    # Which of "parse", "verdict", "text" and "names" its types and attributes alone decide. Alike ops share those.
    # For an op with regions, "outline" says that its verdict is shared by those with the same outline.
    _local: ClassVar[tuple[str, ...]] = ()
    # For each of the last operands of a branch that go to its successors: the attribute with its groups' sizes, if any.
    _passed_groups: ClassVar[tuple[str | None, ...]] = ()
    _unstored_defaults: ClassVar[frozenset[str]] = frozenset()

    # Set by the runtime; the flags are for loops that cannot afford a call.
    _dialect: ClassVar[Dialect | None] = None
    _verdict_is_local: ClassVar[bool] = False  # Stored modules that have no `_local` set it themselves.
    _names_results: ClassVar[bool] = False
    _names_arguments: ClassVar[bool] = False
    _uses_symbols: ClassVar[bool] = False
    _known_defaults: ClassVar[dict[str, Attribute] | None] = None
    _known_initial: ClassVar[DictionaryAttr | None] = None
    _known_constraints: ClassVar[dict[str, Constraint] | None] = None

    results: tuple[OpResult[Any], ...]
    regions: tuple[Region, ...]
    parent_block: Block | None
    previous_op: Operation | None
    next_op: Operation | None
    _operands: tuple[Value[Any], ...]
    _successors: tuple[Block, ...]
    _attributes: DictionaryAttr
    _stencil: Stencil | None  # Shared by alike ops. A change to a type, an attribute or a count must clear it.
    _order: int

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._names_results = cls._result_names is not Operation._result_names
        cls._names_arguments = cls._argument_names is not Operation._argument_names
        cls._uses_symbols = cls._verify_symbols is not Operation._verify_symbols
        cls._known_defaults = cls._known_initial = cls._known_constraints = None
        members = vars(cls)
        if "_local" in members:
            cls._verdict_is_local = "verdict" in cls._local
        for name in cls._property_names:
            member = name if name in members else f"{name}_"
            if type(accessor := members.get(member)) is property and accessor.fset is None:
                setattr(cls, member, accessor.setter(partial(_refuse_assignment, name)))

    @classmethod
    def create(
        cls,
        *,
        operands: Iterable[Value] = (),
        results: Iterable[Type] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        loc: Location | None = None,
    ) -> Self:
        """Make an op from its raw parts, unverified and in no block."""
        if not hasattr(cls, "name"):
            raise TypeError(f"{cls.__name__} stands for no op: call create() on an op's class")
        if not (loc is None or isinstance(loc, Location)):
            raise wrong_kind("a location", Location, loc)
        regions = all_of_kind("a region", Region, regions)
        for region in regions:
            if region.parent_op is not None:
                raise ValueError(f"a region belongs to '{region.parent_op.name}': move its blocks with take_blocks()")
        if loc is None and (scope := location_scope.get()):
            loc = scope.locate()
        op = cls.__new__(cls)
        op._initialize(
            all_of_kind("an operand", Value, operands),
            all_of_kind("a result's type", Type, results),
            attributes,
            regions,
            all_of_kind("a successor", Block, successors),
            loc,
            current_site() if loc is None else 0,
        )
        return op

    def _initialize(
        self,
        operands: tuple[Value, ...],
        result_types: Sequence[Type],
        attributes: Mapping[str, Attribute] | DictionaryAttr | None,
        regions: tuple[Region, ...],
        successors: tuple[Block, ...],
        location: Location | Source | None,
        offset: int = 0,
    ) -> None:
        if len(result_types) == 1:
            result: OpResult[Any] = _new(OpResult)  # Calling the class would add a fifth to the time.
            result.owner, result.index, result._type = self, 0, result_types[0]
            result._users = {}
            self.results = (result,)
        else:
            self.results = tuple([OpResult(self, i, t) for i, t in enumerate(result_types)]) if result_types else ()
        if not attributes:
            attributes = self._known_initial or self._initial_attributes()
        elif not isinstance(attributes, DictionaryAttr):  # One is taken from another op, and so has the defaults.
            defaults = (self._known_initial or self._initial_attributes()).entries
            attributes = DictionaryAttr.get({**defaults, **attributes} if defaults else attributes)
        self._attributes = attributes
        self._operands = operands
        for value in operands:
            value._users[self] = None
        self.regions = regions
        for region in regions:
            region.parent_op = self
        self._successors = successors
        for block in successors:
            block._branches[self] = block._branches.get(self, 0) + 1
        self._location = location or _UNKNOWN
        self._offset = offset
        self.parent_block = self.previous_op = self.next_op = self._stencil = None

    @property
    def operands(self) -> tuple[Value[Any], ...]:
        """The values that the op uses, in order. It can be set."""
        return self._operands

    @operands.setter
    def operands(self, values: Iterable[Value]) -> None:
        old, self._operands, self._stencil = self._operands, all_of_kind("an operand", Value, values), None
        for value in set(old).difference(self._operands):
            del value._users[self]
        for value in self._operands:
            value._users[self] = None

    if not TYPE_CHECKING:  # A getter in C is four times as quick.
        operands = property(attrgetter("_operands"), operands.fset, doc=operands.__doc__)

    def set_operand(self, index: int, value: Value) -> None:
        operands = list(self._operands)
        operands[index] = value
        self.operands = operands

    @property
    def successors(self) -> tuple[Block, ...]:
        return self._successors

    @successors.setter
    def successors(self, blocks: Iterable[Block]) -> None:
        old, self._successors, self._stencil = self._successors, all_of_kind("a successor", Block, blocks), None
        for block in old:
            block._branches.pop(self, None)
        for block in self._successors:
            block._branches[self] = block._branches.get(self, 0) + 1

    @property
    def attributes(self) -> OpAttributes:
        """All attributes by name, the op's own and discardable ones. It can be changed like a dict."""
        return OpAttributes(self)

    @property
    def parent_op(self) -> Operation | None:
        block = self.parent_block
        return None if block is None or block.parent_region is None else block.parent_region.parent_op

    def is_ancestor_of(self, other: Operation | None) -> bool:
        """Whether `other` is this op or nested in it."""
        while other is not None and other is not self:
            other = other.parent_op
        return other is self

    def is_before_in_block(self, other: Operation) -> bool:
        block = self.parent_block
        if block is None or other.parent_block is not block:
            raise ValueError(f"'{self.name}' and '{other.name}' are not in one block")
        if not block._is_ordered:
            block._number_ops()
        return self._order < other._order

    if TYPE_CHECKING:

        @overload
        def walk(self, kind: type[T] | tuple[type[T], ...], *, post_order: bool = False) -> Iterator[T]: ...
        @overload
        def walk(self, kind: UnionType | None = None, *, post_order: bool = False) -> Iterator[Operation]: ...
        def walk(self, kind: Any = None, *, post_order: bool = False) -> Iterator[Any]: ...

    else:

        def walk(self, kind=None, *, post_order=False):
            """This op and all nested in it, parents first unless `post_order`. Ops may be erased meanwhile.

            With a `kind`, only its instances: an op's class or an interface, or a tuple or union of those.
            """
            if kind is None:
                return self._walk(post_order)
            try:
                isinstance(self, kind)
            except TypeError:
                raise TypeError(f"walk() takes the class of an op or an interface, but got {kind!r}") from None
            return (op for op in self._walk(post_order) if isinstance(op, kind))

    def _walk(self, post_order: bool) -> Iterator[Operation]:
        if not post_order:
            yield self
        stack = [(self, self._children())]
        while stack:
            parent, children = stack[-1]
            for op in children:
                if not (op.regions and post_order):
                    yield op
                if op.regions and op.parent_block is not None:
                    stack.append((op, op._children()))
                    break
            else:
                stack.pop()
                if post_order:
                    yield parent

    def _children(self) -> Iterator[Operation]:
        for region in self.regions:
            for block in tuple(region._blocks):
                yield from block

    def detach(self) -> None:
        """Take the op out of its block, keeping its operands."""
        block = self.parent_block
        if block is None:
            return
        after, before = self.previous_op, self.next_op
        if after is None:
            block.first_op = before
        else:
            after.next_op = before
        if before is None:
            block.last_op = after
        else:
            before.previous_op = after
        self.parent_block = self.previous_op = self.next_op = None

    def move_before(self, other: Operation) -> None:
        _block_of(other).insert(self, other)

    def move_after(self, other: Operation) -> None:
        _block_of(other).insert(self, other.next_op)

    def erase(self) -> None:
        """Remove the op and all in it. Nothing outside it may still use its results."""
        for result in self.results:
            for user in result._users:
                if not self.is_ancestor_of(user):
                    raise ValueError(f"cannot erase '{self.name}': '{user.name}' still uses result #{result.index}")
        for op in self.walk() if self.regions else (self,):
            for value in op._operands:
                value._users.pop(op, None)
            op._operands, op._stencil = (), None
            if op._successors:
                op.successors = ()
        self.detach()

    def replace_with(self, replacement: Operation | Value | Sequence[Value]) -> None:
        """Give the uses of the results to other values, and erase this op. A detached op takes its place."""
        if isinstance(replacement, Operation):
            values: Sequence[Value] = replacement.results
        else:
            values = all_of_kind(
                "a replacement", Value, [replacement] if isinstance(replacement, Value) else replacement
            )
        if len(values) != len(self.results):
            raise ValueError(f"'{self.name}' has {len(self.results)} results, but got {len(values)} replacements")
        if isinstance(replacement, Operation) and replacement.parent_block is None and self.parent_block:
            replacement.move_before(self)
        for result, value in zip(self.results, values, strict=True):
            result.replace_all_uses_with(value)
        self.erase()

    def clone(self, mapping: dict[Value, Value] | None = None) -> Self:
        """A detached deep copy. `mapping` replaces operands, and is told the copy of every value."""
        from odsgen.ir.structure.cloning import clone_op

        return clone_op(self, {} if mapping is None else mapping)

    def verify(self) -> None:
        """Raise `VerificationError` unless this op and all in it are valid."""
        from odsgen.ir.analysis.verifier import verify

        verify(self)

    def error(self, message: str, *, notes: Notes = ()) -> VerificationError:
        """An error at this op, to raise: `'dialect.name' op message`."""
        return VerificationError(self._diagnostic(f"'{self.name}' op {message}", notes=notes))

    def _diagnostic(self, message: str, severity: str = "error", notes: Notes = ()) -> Diagnostic:
        diagnostic = self._diagnostic_here(message, severity, notes)
        diagnostic._op = self
        return diagnostic

    def _diagnostic_here(self, message: str, severity: str = "error", notes: Notes = ()) -> Diagnostic:
        """At the op's place, but not about the op."""
        where = self._location
        if self._offset < 0 and where is _UNKNOWN:
            site, line = describe_site(self._offset)
            return Diagnostic(message, severity=severity, source=line, location=site, notes=notes)
        if not isinstance(where, Source):
            return Diagnostic(message, severity=severity, location=where, notes=notes)
        written = where.written_locations.get(self._offset)
        return Diagnostic(message, severity=severity, source=where, offset=self._offset, location=written, notes=notes)

    def _verify(self) -> None:
        """Check the op itself, before the ops in its regions."""

    def _verify_regions(self) -> None:
        """Check the op after those in its regions."""

    def _verify_symbols(self, symbols: SymbolTables) -> None:
        """Check the op's references, after everything in the enclosing symbol table."""

    def _result_names(self) -> Iterable[tuple[Value, str]]:
        """Names to print."""
        return ()

    def _argument_names(self) -> Iterable[tuple[Value, str]]:
        return ()

    @staticmethod
    def _attribute_constraints() -> dict[str, Constraint]:
        return {}

    @staticmethod
    def _defaults() -> dict[str, Attribute]:
        return {}

    @classmethod
    def _constraints(cls) -> dict[str, Constraint]:
        """`_attribute_constraints`, made once."""
        if cls._known_constraints is None:
            cls._known_constraints = cls._attribute_constraints()
        return cls._known_constraints

    @classmethod
    def _default_attributes(cls) -> dict[str, Attribute]:
        """`_defaults`, made once."""
        if cls._known_defaults is None:
            cls._known_defaults = cls._defaults()
        return cls._known_defaults

    @classmethod
    def _initial_attributes(cls) -> DictionaryAttr:
        """The defaults that are stored in an op that lacks them."""
        if cls._known_initial is None:
            defaults = cls._default_attributes().items()
            stored = {name: value for name, value in defaults if name not in cls._unstored_defaults}
            cls._known_initial = DictionaryAttr.get(stored)
        return cls._known_initial

    @classmethod
    def _parse(cls, p: OpParser) -> Operation:
        """Read what follows the op's name."""
        error = p.error("has no custom assembly form", p.op_offset)
        raise error._noting(p.context._overlay_advice(cls.name, cls._missing_syntax))

    def _print(self, p: OpPrinter) -> str | None:
        """What follows the op's name, or None where only the generic form says it all."""
        return None

    def __str__(self) -> str:
        from odsgen.ir.writer.text import to_text

        return to_text(self)[:-1] if self.parent_block else to_text(self)

    def __repr__(self) -> str:
        """One line, for any op: unlike `str`, it neither verifies nor looks at the ops around."""
        name = getattr(self, "name", type(self).__name__)
        if not hasattr(self, "parent_block"):  # Its constructor is running, or has raised.
            return f"<{name}, not built yet>"
        operands, results = (", ".join([str(v._type) for v in values]) for values in (self._operands, self.results))
        attributes = f" {self._attributes}" if self._attributes.entries else ""
        if len(attributes) > _LONGEST_ATTRIBUTES:
            attributes = attributes[:_LONGEST_ATTRIBUTES] + "...}"
        return f"<{name}{attributes}: ({operands}) -> ({results})>"


class UnregisteredOp(Operation):
    """An op of a dialect that is not loaded. `UnregisteredOp.named("a.b")` is the class for one name."""

    __slots__ = ()
    is_registered = False
    _local = ("parse", "verdict", "text", "names")

    PROPERTIES = "\ud800properties"
    """The key in `attributes` of what the generic form has between `<` and `>`. No IR text can spell it."""

    @staticmethod
    def named(name: str) -> type[UnregisteredOp]:
        if name not in _unregistered_classes:
            _unregistered_classes[name] = type("UnregisteredOp", (UnregisteredOp,), {"__slots__": (), "name": name})
        return _unregistered_classes[name]


_unregistered_classes: dict[str, type[UnregisteredOp]] = {}


def _refuse_assignment(name: str, op: Operation, _: object) -> None:
    cure = f'set op.attributes["{name}"] to an ir.Attribute, or delete it there'
    raise AttributeError(f"{op.name}: the accessor of '{name}' only reads; {cure}")


def _block_of(op: Operation) -> Block:
    if op.parent_block is None:
        raise ValueError(f"'{op.name}' is not in a block")
    return op.parent_block
