"""Conversion targets, which say what ops may remain."""

from __future__ import annotations

from odsgen.ir import Dialect, Operation
from odsgen.rewrite.navigation import dialect_of
from odsgen.rewrite.patterns import check_op_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import ModuleType
    from typing import Any

    Ops = type[Operation] | str | Dialect | ModuleType
    Rule = bool | Callable[[Any], bool]

_ANY = ""


class ConversionTarget:
    """Ops are given by class or full name, dialects by module or name, and all other ops as `Operation`.

    What is said of an op counts before what is said of its dialect.
    """

    def __init__(self, *, legal: Iterable[Ops] = (), illegal: Iterable[Ops] = ()) -> None:
        if isinstance(legal, str) or isinstance(illegal, str):
            raise TypeError("`legal` and `illegal` are lists of ops and dialects, not one name")
        self._rules: dict[str, Rule] = {}
        self._rule_by_class: dict[type[Operation], Rule | None] = {}
        self._closed: set[str] = set()
        self.add_legal(*legal)
        self.add_illegal(*illegal)

    def add_legal(self, *ops: Ops, recursively: bool = False) -> None:
        """With `recursively`, whatever is in their regions is legal too."""
        self._add(ops, True, recursively)

    def add_illegal(self, *ops: Ops) -> None:
        self._add(ops, False, False)

    def add_dynamically_legal(self, *ops: Ops, when: Callable[[Any], bool], recursively: bool = False) -> None:
        """They are legal where `when(op)` is true, and illegal elsewhere."""
        self._add(ops, when, recursively)

    def is_legal(self, op: Operation) -> bool | None:
        """None if the target says nothing of the op."""
        try:
            rule = self._rule_by_class[type(op)]
        except KeyError:
            rule = self._rule_by_class[type(op)] = self._rules.get(self._key_for(op))
        return rule if rule is True or rule is False or rule is None else bool(rule(op))

    def _add(self, ops: Iterable[Ops], rule: Rule, recursively: bool) -> None:
        for key in map(_key_of, ops):
            self._rules[key] = rule
            (self._closed.add if recursively else self._closed.discard)(key)
        self._rule_by_class.clear()

    def _key_for(self, op: Operation) -> str:
        return next((key for key in (op.name, dialect_of(op)) if key in self._rules), _ANY)

    def _covers_regions(self, op: Operation) -> bool:
        return bool(self._closed) and self._key_for(op) in self._closed and bool(self.is_legal(op))

    def _singles_out(self, op: Operation) -> bool:
        """Whether the verdict is on this very op, by its name or by a look at it."""
        return self._key_for(op) == op.name or self._is_conditional(op)

    def _is_conditional(self, op: Operation) -> bool:
        return callable(self._rules.get(self._key_for(op)))

    def _objection(self, op: Operation) -> str:
        """Why an op is not legal."""
        key = self._key_for(op)
        rule = self._rules.get(key)
        if rule is None:
            return f"the target lists neither '{op.name}' nor its dialect as legal"
        subject = "the ops it does not list" if key == _ANY else f"'{key}'" if "." in key else f"dialect '{key}'"
        if callable(rule):
            return f"the target allows {subject} only on a condition, which this op does not meet"
        return f"the target marks {subject} illegal"


def _key_of(ops: Ops) -> str:
    if ops is Operation:
        return _ANY
    named = getattr(ops, "DIALECT", ops)
    if isinstance(named, str) and named:
        if "." in named:
            check_op_name(named)
        return named
    if isinstance(named, Dialect) or (isinstance(named, type) and issubclass(named, Operation)):
        return named.name
    raise TypeError(f"expected an op class, a dialect or the name of either, but got {ops!r}")
