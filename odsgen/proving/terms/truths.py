"""Truth values, which stay Python's own as long as they are known."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import z3

Truth: TypeAlias = Any
"""A `bool` or a `z3.BoolRef`."""


class UnsupportedError(Exception):
    """The prover cannot say what something means. The message completes "it is not proved: ..."."""

    def __init__(self, message: str, remedy: str | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


def all_of(truths: Iterable[Truth]) -> Truth:
    return _joined(truths, z3.And, decisive=False)


def any_of(truths: Iterable[Truth]) -> Truth:
    return _joined(truths, z3.Or, decisive=True)


def _joined(truths: Iterable[Truth], join: Any, *, decisive: bool) -> Truth:
    open_ones = []
    for truth in truths:
        if truth is decisive:
            return decisive
        if not isinstance(truth, bool):
            open_ones.append(truth)
    return join(open_ones) if len(open_ones) > 1 else open_ones[0] if open_ones else not decisive


def negated(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else z3.Not(truth)


def chosen(test: Truth, then: Truth, otherwise: Truth) -> Truth:
    if isinstance(test, bool) or then is otherwise:
        return then if test is True else otherwise
    return z3.If(test, then, otherwise)


def same(first: Truth, second: Truth) -> Truth:
    return chosen(first, second, negated(second))
