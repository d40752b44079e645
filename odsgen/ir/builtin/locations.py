"""The locations that say where IR came from."""

from __future__ import annotations

from contextvars import ContextVar
from operator import index

from odsgen.ir.interned import Attribute
from odsgen.ir.writer.spelling import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import ClassVar, Self, TypeVar

    from odsgen.ir.writer.spelling import Speller

    LocationT = TypeVar("LocationT", bound="Location")


class LocationScope:
    """A `with` block in which new ops and block arguments get the location that `locate` gives."""

    __slots__ = ("listener", "locate", "outer")

    def __init__(self, locate: Callable[[], Location], listener: object) -> None:
        self.locate, self.outer = locate, location_scope.get()
        self.listener = listener  # Of the insertion point. A rewriter that starts later locates its own ops.

    @classmethod
    def enter(cls, locate: Callable[[], Location]) -> None:
        from odsgen.ir.structure.insertion import current_point

        point = current_point.get()
        location_scope.set(cls(locate, point.listener if point else None))

    @staticmethod
    def leave() -> None:
        scope = location_scope.get()
        location_scope.set(scope and scope.outer)


location_scope: ContextVar[LocationScope | None] = ContextVar("odsgen.location", default=None)

# Those that the program itself has named. An error quotes their lines; a file that only IR names is never opened.
quotable_files: set[str] = set()


class Location(Attribute):
    """`loc(...)`. Inside `with`, it is the location of new ops and block arguments."""

    __slots__ = ()

    def __enter__(self) -> Self:
        LocationScope.enter(lambda: self)
        return self

    def __exit__(self, _kind: object = None, error: object = None, _traceback: object = None) -> None:
        LocationScope.leave()
        if isinstance(error, TypeError | ValueError):  # What constructors raise.
            from odsgen.ir.diagnostics.hook_faults import note_building

            note_building(error, self)

    @staticmethod
    def current() -> Location:
        """That of the enclosing `with`, or else the unknown one."""
        scope = location_scope.get()
        return _UNKNOWN if scope is None else scope.locate()

    @staticmethod
    def unknown() -> UnknownLoc:
        return _UNKNOWN

    @staticmethod
    def file(
        filename: str, line: int, column: int, end_line: int | None = None, end_column: int | None = None
    ) -> FileLineColLoc:
        """A position in a file, or with an end, a range. An error there quotes the line, if the file can be read."""
        location = FileLineColLoc.get(filename, line, column, end_line, end_column)
        quotable_files.add(filename)
        return location

    @staticmethod
    def name(name: str, child: Location | None = None) -> NameLoc:
        return NameLoc.get(name, child)

    @staticmethod
    def callsite(callee: Location, caller: Location) -> CallSiteLoc:
        return CallSiteLoc.get(callee, caller)

    @staticmethod
    def fused(locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
        """Several locations as one. Repeated and unknown ones are dropped, so the result may be of any kind."""
        return FusedLoc.get(locations, metadata)

    def file_position(self) -> tuple[str, int, int] | None:
        """The first file, line and column inside this location."""
        found = self._first(FileLineColLoc)
        return None if found is None else (found.filename, found.line, found.column)

    def _callers(self) -> Iterator[Location]:
        """Where the code at this location was called from, innermost first."""
        site = self._first(CallSiteLoc)
        while site is not None:
            yield site.caller
            site = site.caller._first(CallSiteLoc)

    def _first(self, kind: type[LocationT]) -> LocationT | None:
        """The first location of that kind in this one, which may be this one."""
        pending: list[Location] = [self]
        seen = set()
        while pending:
            location = pending.pop()
            if isinstance(location, kind):
                return location
            if location not in seen:
                seen.add(location)
                pending += reversed(location._children())
        return None

    def _children(self) -> tuple[Location, ...]:
        return ()

    def _alias_stem(self) -> str:
        return "#loc"


class UnknownLoc(Location):
    """`loc(unknown)`."""

    __slots__ = ()

    @classmethod
    def get(cls) -> UnknownLoc:
        return _UNKNOWN

    def spell(self, show: Speller) -> str:
        return "loc(unknown)"


_UNKNOWN = object.__new__(UnknownLoc)


class FileLineColLoc(Location):
    """`loc("a.mlir":1:2)`, or the range `loc("a.mlir":1:2 to 3:4)`. A position ends where it starts."""

    __slots__ = ("column", "end_column", "end_line", "filename", "line")
    __match_args__ = ("filename", "line", "column", "end_line", "end_column")
    _instances: ClassVar[dict[tuple[str, int, int, int, int], FileLineColLoc]] = {}
    filename: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def get(
        cls, filename: str, line: int, column: int, end_line: int | None = None, end_column: int | None = None
    ) -> FileLineColLoc:
        end_line = line if end_line is None else end_line
        end_column = column if end_column is None else end_column
        key = filename, line, column, end_line, end_column
        if known := cls._instances.get(key):
            return known
        if not isinstance(filename, str):
            raise ValueError(f"expected a file's name as a string, not {filename!r}")
        line, column, end_line, end_column = index(line), index(column), index(end_line), index(end_column)
        if (line | column | end_line | end_column) >> 32:
            raise ValueError("lines and columns must be from 0 to 2^32 - 1")
        self = object.__new__(cls)
        self.filename, self.line, self.column = filename, line, column
        self.end_line, self.end_column = end_line, end_column
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        start = f"loc({quote(self.filename)}:{self.line}:{self.column}"
        if self.end_line != self.line:
            return f"{start} to {self.end_line}:{self.end_column})"
        return f"{start})" if self.end_column == self.column else f"{start} to :{self.end_column})"


class NameLoc(Location):
    """`loc("label")`, or `loc("label"(child))`."""

    __slots__ = ("child", "label")
    __match_args__ = ("label", "child")
    _instances: ClassVar[dict[tuple[str, Location], NameLoc]] = {}
    label: str
    child: Location

    @classmethod
    def get(cls, label: str, child: Location | None = None) -> NameLoc:
        if not isinstance(label, str):
            raise ValueError(f"expected a string, not {label!r}")
        self = object.__new__(cls)
        self.label, self.child = key = label, _checked(child or _UNKNOWN)
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        child = "" if self.child is _UNKNOWN else f"({show.inner_location(self.child)})"
        return f"loc({quote(self.label)}{child})"

    def _children(self) -> tuple[Location, ...]:
        return (self.child,)


class CallSiteLoc(Location):
    """`loc(callsite(callee at caller))`."""

    __slots__ = ("callee", "caller")
    __match_args__ = ("callee", "caller")
    _instances: ClassVar[dict[tuple[Location, Location], CallSiteLoc]] = {}
    callee: Location
    caller: Location

    @classmethod
    def get(cls, callee: Location, caller: Location) -> CallSiteLoc:
        self = object.__new__(cls)
        self.callee, self.caller = key = _checked(callee), _checked(caller)
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return f"loc(callsite({show.inner_location(self.callee)} at {show.inner_location(self.caller)}))"

    def _children(self) -> tuple[Location, ...]:
        return self.callee, self.caller


class FusedLoc(Location):
    """`loc(fused<metadata>[a, b])`."""

    __slots__ = ("locations", "metadata")
    __match_args__ = ("locations", "metadata")
    _instances: ClassVar[dict[tuple[tuple[Location, ...], Attribute | None], FusedLoc]] = {}
    locations: tuple[Location, ...]
    metadata: Attribute | None

    @classmethod
    def get(cls, locations: Iterable[Location], metadata: Attribute | None = None) -> Location:
        """See `Location.fused`."""
        if not (metadata is None or isinstance(metadata, Attribute)):
            raise ValueError(f"expected an attribute, not {metadata!r}")
        parts: list[Location] = []
        for location in locations:
            if isinstance(location, FusedLoc) and location.metadata is metadata:
                parts += location.locations
            elif location is not _UNKNOWN:
                parts.append(_checked(location))
        unique = tuple(dict.fromkeys(parts)) or (_UNKNOWN,)
        if len(unique) == 1 and metadata is None:
            return unique[0]
        self = object.__new__(cls)
        self.locations, self.metadata = key = unique, metadata
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        metadata = "" if self.metadata is None else f"<{show.spell(self.metadata)}>"
        return f"loc(fused{metadata}[{', '.join([show.inner_location(location) for location in self.locations])}])"

    def _children(self) -> tuple[Location, ...]:
        return self.locations


def _checked(location: Location) -> Location:
    if not isinstance(location, Location):
        raise ValueError(f"expected a location, not {location!r}")
    return location
