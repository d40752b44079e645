"""Which of an op's types its rules make equal. IRDL says so by using one value in several places."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TypeAlias

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Op, Rule, Stage
from odsgen.compiler.model.expressions import Arity, Call, Expr, Part, PartRef, Role, Splice
from odsgen.compiler.model.sorts import Class, Kind

Place: TypeAlias = tuple[Part, str]
"""The type of an operand or result, or with a name, that parameter of it."""


class Equalities:
    def __init__(self, op: Op, classes: Collection[Class]) -> None:
        self._classes = classes
        self._leaders: dict[Place, Place] = {}
        self.uniform: set[Part] = set()  # Variadic parts whose values all have one type.
        self.stated: set[Rule] = set()  # The rules that this says in full.
        for rule in op.rules:
            if rule.stage is not Stage.PRINTING and rule.each is None:
                outcomes = [self._add(fact) for fact in ex.conjuncts(rule.holds)]  # Each, even after one that fails.
                if all(outcomes):
                    self.stated.add(rule)

    def leader(self, place: Place) -> Place:
        while place in self._leaders:
            place = self._leaders[place]
        return place

    def is_shared(self, place: Place) -> bool:
        return place in self._leaders or place in self._leaders.values()

    def _add(self, fact: Expr) -> bool:
        """Whether all of the fact could be stated."""
        match fact.operand if isinstance(fact, ex.UnlessAbsent) else fact:
            case ex.Compare("==", types, Call("repeat", (item, _))):
                self._join([Splice(types), item], fact)
            case ex.Compare("==", left, right) if not left.sort.item:
                return self._join([left, right], fact)
            case Call("same", (ex.ListOf(items),)):
                return self._join(list(items), fact)
            case Call("compatible", (ex.ListOf(items),)) if any(map(_is_never_shaped, items)):
                return self._join(list(items), fact)
        return False

    def _join(self, items: list[Expr | Splice], fact: Expr) -> bool:
        found = [place for item in items for place in self._places(item)]
        places = [place for place in found if place]
        if isinstance(fact, ex.UnlessAbsent) and (len(found) > 2 or set(fact.parts) - {part for part, _ in places}):
            return False
        # Through a part that may be absent, two others would be made equal although they need not be.
        anchor = next((place for place in places if place[0].arity is Arity.ONE), None)
        self.uniform.update(part for part, _ in places if part.is_list)
        if anchor is None:
            return len(found) == len(places) == 1
        for place in places:
            is_free = place[0].arity is Arity.ONE or not self.is_shared(place)
            if self.leader(place) == self.leader(anchor):
                continue
            if not is_free:
                return False
            self._leaders[self.leader(place)] = self.leader(anchor)
        return len(found) == len(places)

    def _places(self, item: Expr | Splice) -> Iterator[Place | None]:
        match item:
            case Splice(ex.ListOf(items)):
                for each in items:
                    yield from self._places(each)
            case Splice(Call("type", (PartRef(part) | Call("listed", (PartRef(part),)),))) | Call(
                "type", (PartRef(part),)
            ) if part.role in (Role.OPERAND, Role.RESULT) and part.arity is not Arity.NESTED:
                yield part, ""
            case Call("index", (ex.ListOf((Call() as first, *_)), ex.Literal(0))):
                yield from self._places(first)
            case ex.Field(Call("type", (PartRef(part),)), name) if (
                part.arity is Arity.ONE and part.sort.cls in self._classes and item.sort.kind is Kind.TYPE
            ):
                yield part, name
            case _:
                yield None


def _is_never_shaped(item: Expr | Splice) -> bool:
    """Only shaped types are compatible without being equal."""
    cls = None if isinstance(item, Splice) else item.sort.cls
    return cls is not None and cls.base is not None and all(base.name != "ShapedType" for base in cls.ancestry())
