"""Restates a condition of the new version over the parts and classes of the old one, so that it can judge old IR."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from odsgen.changes.fingerprints import class_key
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.expressions import Part
from odsgen.compiler.model.sorts import Class, Enum

T = TypeVar("T")


class NoCounterpartError(Exception):
    """The condition is about a part or parameter that the old version lacks, or has in another form."""


class Transplanter:
    def __init__(self, old: Iterable[Dialect]) -> None:
        self._dialects = {dialect.name: dialect for dialect in old}
        self._classes: dict[Hashable, Class | Enum] = {}
        self._counts: dict[Hashable, int] = {}  # Of the parameters of each class.
        for dialect in self._dialects.values():
            self._counts |= {
                class_key(each.cls): len(each.parameters) for each in (*dialect.types, *dialect.attributes)
            }
            own: list[Class | Enum] = [*dialect.enums, *(each.cls for each in (*dialect.types, *dialect.attributes))]
            self._classes |= {class_key(each): each for each in own}
        self._entities: dict[object, Any] = {}
        self._seen: set[int] = set()

    def learn(self, old: object) -> None:
        """Takes the classes in a piece of the old version for the ones to use."""
        for piece in self._inside(old):
            if isinstance(piece, Class | Enum):
                self._classes.setdefault(class_key(piece), piece)

    def moved(self, piece: T, parts: Mapping[Part, Part]) -> T:
        moved: T = self._moved(piece, parts)
        return moved

    def _moved(self, piece: Any, parts: Mapping[Part, Part]) -> Any:
        match piece:
            case Part():
                if piece not in parts:
                    raise NoCounterpartError
                return parts[piece]
            case ex.InstanceOf(cls=cls) if cls.dialect in self._dialects and class_key(cls) not in self._classes:
                return ex.FALSE  # Old IR has nothing of a class that is new.
            case ex.Make(cls, arguments) if self._counts.get(class_key(cls), len(arguments)) != len(arguments):
                count = self._counts[class_key(cls)]
                if count > len(arguments) or any(arguments[count:]):
                    raise NoCounterpartError
                return self._rebuilt(replace(piece, arguments=arguments[:count]), parts)
            case Class() | Enum() if class_key(piece) in self._classes:
                return self._classes[class_key(piece)]
            case Class() | ex.Local() | ex.Constraint() | ex.Function():
                if piece not in self._entities:
                    self._entities[piece] = self._rebuilt(piece, parts)
                return self._entities[piece]
            case tuple():
                return tuple(self._moved(each, parts) for each in piece)
        return self._rebuilt(piece, parts) if is_dataclass(piece) and not isinstance(piece, Span | Enum) else piece

    def _rebuilt(self, piece: Any, parts: Mapping[Part, Part]) -> Any:
        return replace(piece, **{each.name: self._moved(getattr(piece, each.name), parts) for each in fields(piece)})

    def _inside(self, whole: object) -> Iterator[object]:
        pending: list[Any] = [whole]
        while pending:
            if isinstance(piece := pending.pop(), tuple):
                pending += piece
            elif is_dataclass(piece) and not isinstance(piece, Span) and id(piece) not in self._seen:
                self._seen.add(id(piece))
                pending += (getattr(piece, each.name) for each in fields(piece))
                yield piece
