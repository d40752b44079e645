"""Keeps blocks within Python's 100 levels of indentation, which a format's optional groups can reach."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import all_of, negated
from odsgen.compiler.emit.python.code.tree import Statement, Statements
from odsgen.compiler.frozen import replace

_DEEPEST = 60


def shallow(statements: Sequence[Statement]) -> Sequence[Statement]:
    """An `if` that is too deep becomes a flag, which guards each statement of its body."""
    if _depth(statements) <= _DEEPEST:
        return statements
    return _flattened(statements, "True", (f"_branch{number}" for number in count()))


def _depth(statements: Sequence[Statement]) -> int:
    deepest = 0
    for statement in statements:
        if isinstance(statement, py.If):
            is_elif = len(statement.otherwise) == 1 and isinstance(statement.otherwise[0], py.If)
            deepest = max(deepest, 1 + _depth(statement.then), (not is_elif) + _depth(statement.otherwise))
        elif isinstance(statement, py.For | py.While | py.With):
            deepest = max(deepest, 1 + _depth(statement.body))
    return deepest


def _flattened(statements: Sequence[Statement], guard: str, flags: Iterator[str]) -> Statements:
    """Statements that run only if `guard` is true."""
    flat: Statements = []
    for statement in statements:
        is_deep = _depth([statement]) > _DEEPEST
        if is_deep and isinstance(statement, py.If):
            test: py.Expr = py.call("bool", statement.test)
            for body in filter(None, (statement.then, statement.otherwise)):
                flag = next(flags)
                flat += [py.Assign(flag, all_of([guard, test])), *_flattened(body, flag, flags)]
                test = negated(flag)
            continue
        if is_deep and isinstance(statement, py.For | py.While | py.With):
            statement = replace(statement, body=tuple(_flattened(statement.body, "True", flags)))
        flat.append(statement if guard == "True" else py.If(guard, (statement,)))
    return flat
