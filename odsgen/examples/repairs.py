"""Changes to a scene that would make a failed condition hold: its equations, read backwards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from odsgen import ir
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Arity, Expr, Local, Part, Role
from odsgen.compiler.model.python_names import parameter_name
from odsgen.compiler.model.sorts import INT, Kind
from odsgen.evaluation.evaluator import Scope
from odsgen.examples import rebuilding
from odsgen.examples.drafting import Drafter
from odsgen.examples.scenes import ARGUMENTS, Body, Built, Path, Scene, changed, read

Origins = dict[Local, tuple[Expr, Scope, "Origins"]]
"""For each variable, the expression that it got its value from."""

_STEPS = {"<": -1, "<=": 0, ">": 1, ">=": 0, "!=": 1}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_LONGEST_LIST = 24


class Repairer:
    """A value and its type count as one here: to set an operand is to set its type."""

    def __init__(self, built: Built, drafter: Drafter) -> None:
        self.built = built
        self.scene = built.scene
        self.drafter = drafter
        self.evaluator = drafter.pools.evaluator

    def satisfy(self, expr: Expr, scope: Scope, origins: Origins, wanted: bool = True) -> Iterator[Scene]:
        if self.evaluator.find(expr, scope) is wanted:
            return
        match expr:
            case ex.Not(operand):
                yield from self.satisfy(operand, scope, origins, not wanted)
            case ex.And(operands) | ex.Or(operands):
                for operand in operands:
                    yield from self.satisfy(operand, scope, origins, wanted)
            case ex.UnlessAbsent(operand=operand):
                yield from self.satisfy(operand, scope, origins, wanted)
            case ex.If(condition, then, otherwise):
                is_taken = self.evaluator.holds(condition, scope)
                yield from self.satisfy(then if is_taken else otherwise, scope, origins, wanted)
                yield from self.satisfy(condition, scope, origins, not is_taken)
            case ex.Quantifier():
                yield from self._quantifier(expr, scope, origins, wanted)
            case ex.Compare():
                yield from self._comparison(expr, scope, origins, wanted)
            case ex.Call("same" | "compatible", (items,)) if wanted:
                found = self.evaluator.find(items, scope) or ()
                for one in dict.fromkeys(found):
                    yield from self.assign(items, (one,) * len(found), scope, origins)
            case ex.Satisfies(subject, constraint) if constraint.sort.kind in (Kind.TYPE, Kind.ATTRIBUTE):
                pools = self.drafter.pools
                for choice in (pools.accepted if wanted else pools.refused)(constraint)[:4]:
                    yield from self.assign(subject, choice, scope, origins)
            case ex.Implements(subject, trait) if wanted and subject.sort.kind is not Kind.OP:
                for choice in self.drafter.pools.having(trait)[:4]:
                    yield from self.assign(subject, choice, scope, origins)
            case ex.Invoke():
                yield from self.satisfy(expr.function.body, *self._inside(expr, scope, origins), wanted)

    def _inside(self, call: ex.Invoke, scope: Scope, origins: Origins) -> tuple[Scope, Origins]:
        pairs = list(zip(call.function.parameters, call.arguments, strict=True))
        return {p: self.evaluator.find(a, scope) for p, a in pairs}, {p: (a, scope, origins) for p, a in pairs}

    def _turn(self, loop: ex.Loop, at: int, scope: Scope, origins: Origins) -> tuple[Scope, Origins]:
        items = {v: _item(items, at) for v, items in zip(loop.variables, loop.lists, strict=True)}
        inside = dict(scope)
        inside.update((variable, self.evaluator.find(item, scope)) for variable, item in items.items())
        return inside, origins | {variable: (item, scope, origins) for variable, item in items.items()}

    def _quantifier(self, expr: ex.Quantifier, scope: Scope, origins: Origins, wanted: bool) -> Iterator[Scene]:
        lengths = [len(self.evaluator.find(items, scope) or ()) for items in expr.loop.lists]
        for items, length in zip(expr.loop.lists, lengths, strict=True):
            for other in sorted({*lengths} - {length}) if any(lengths) else [1] * (wanted != expr.every):
                yield from self._resize(items, other, scope, origins)
        for at in range(min(lengths)):
            yield from self.satisfy(expr.body, *self._turn(expr.loop, at, scope, origins), wanted)

    def _comparison(self, expr: ex.Compare, scope: Scope, origins: Origins, wanted: bool) -> Iterator[Scene]:
        left, right = (self.evaluator.find(side, scope) for side in (expr.left, expr.right))
        if expr.operator == "in":
            for choice in right[:4] if wanted and isinstance(right, tuple) else ():
                yield from self.assign(expr.left, choice, scope, origins)
            return
        word = expr.operator if wanted else _OPPOSITES[expr.operator]
        for side, other, sign in (expr.left, right, 1), (expr.right, left, -1):
            if other is not None and word == "==":
                yield from self.assign(side, other, scope, origins)
            elif type(other) is int:
                yield from self.assign(side, other + (1 if word == "!=" else sign * _STEPS[word]), scope, origins)
            elif word == "!=":
                for near in rebuilding.near_misses(other)[:4]:
                    yield from self.assign(side, near, scope, origins)

    def assign(self, expr: Expr, value: Any, scope: Scope, origins: Origins) -> Iterator[Scene]:
        """Scenes in which `expr` is `value`, or is nearer to that."""
        old = self.evaluator.find(expr, scope)
        if value is None or old == value:
            return
        if isinstance(old, ir.Value) and old in self.built.paths and isinstance(value, ir.Type):
            yield changed(self.scene, self.built.paths[old], value)
            return
        match expr:
            case ex.PartRef(part):
                yield from self._set_part(scope[None], part, value)
            case Local() if expr in origins:
                source, outer, outer_origins = origins[expr]
                yield from self.assign(source, value, outer, outer_origins)
            case ex.Cast(subject):
                yield from self.assign(subject, value, scope, origins)
            case ex.Field():
                yield from self._field(expr, value, scope, origins)
            case ex.Call():
                yield from self._call(expr, value, scope, origins)
            case ex.ListOf():
                yield from self._pieces(ex.children(expr), expr.items, value, scope, origins)
            case ex.Comprehension(item, loop) if not loop.condition:
                if old is not None and len(old) != len(value):
                    yield from self._resize(loop.lists[0], len(value), scope, origins)
                for at, one in enumerate(value if old is None or len(old) == len(value) else ()):
                    yield from self.assign(item, one, *self._turn(loop, at, scope, origins))
            case ex.Invoke(function):
                yield from self.assign(function.body, value, *self._inside(expr, scope, origins))
            case ex.HookCall(ex.Hook(function="attribute"), (owner, name)):
                op, word = self.evaluator.find(owner, scope), self.evaluator.find(name, scope)
                for part in self._parts(op, Role.ATTRIBUTE):
                    yield from self._set_part(op, part, value) if part.name == word else ()
            case ex.If(condition, then, otherwise):
                yield from self.assign(
                    then if self.evaluator.holds(condition, scope) else otherwise, value, scope, origins
                )

    def _parts(self, op: object, role: Role) -> tuple[Part, ...]:
        return read(self.scene, self.built.paths[op]).op.of_role(role) if op in self.built.paths else ()

    def _path(self, op: object, part: Part) -> Path:
        path = self.built.paths[op]
        return (*path, read(self.scene, path).op.parts.index(part))

    def _set_part(self, op: ir.Operation, part: Part, value: Any) -> Iterator[Scene]:
        if part.role is Role.ATTRIBUTE and part.conversion and part.sort.enum:
            value = self.evaluator.find(part.conversion.body, {part.conversion.parameters[0]: value})
        if part.role in (Role.OPERAND, Role.RESULT, Role.ATTRIBUTE):
            yield changed(self.scene, self._path(op, part), rebuilding.types(value) if part.is_list else (value,))

    def _field(self, expr: ex.Field, value: Any, scope: Scope, origins: Origins) -> Iterator[Scene]:
        owner, name = self.evaluator.find(expr.subject, scope), expr.name
        if owner is None and expr.subject.sort.cls and name == "value":
            yield from self.assign(expr.subject, rebuilding.holding(value), scope, origins)
        elif isinstance(owner, ir.Type | ir.Attribute):
            definition = expr.subject.sort.cls and self.evaluator.catalog.definition(expr.subject.sort.cls)
            names = [parameter_name(part.name) for part in definition.parameters] if definition else None
            new = rebuilding.with_field(owner, parameter_name(name) if names else name, value, names)
            yield from self.assign(expr.subject, new, scope, origins)
        elif isinstance(owner, ir.Block) and name == "arguments":
            yield from self._set_arguments(owner if owner in self.built.paths else owner.parent_region, value)
        elif isinstance(owner, ir.Region) and name == "blocks" and owner in self.built.paths:
            path = self.built.paths[owner]
            yield changed(self.scene, path, replace(read(self.scene, path), blocks=len(value)))
        elif isinstance(owner, ir.Operation) and name in ("operands", "results"):
            yield from self._share_out(owner, Role(name[:-1]), rebuilding.types(value))
        elif name == "name" and owner in self.built.paths and (other := self.evaluator.catalog.op(value)):
            path = self.built.paths[owner]
            if len(path) > 1 and not owner.is_ancestor_of(scope.get(None)) and not read(self.scene, path).is_subject:
                yield changed(self.scene, path, self.drafter.draft(other))

    def _set_arguments(self, owner: object, value: Any) -> Iterator[Scene]:
        if path := self.built.paths.get(owner):
            is_region = isinstance(read(self.scene, path), Body)
            yield changed(self.scene, (*path, ARGUMENTS) if is_region else path, rebuilding.types(value))

    def _share_out(self, op: ir.Operation, role: Role, types: tuple[ir.Type, ...]) -> Iterator[Scene]:
        """The last part that is not always one takes what the others leave."""
        parts, scene = self._parts(op, role), self.scene
        if any(part.arity is Arity.NESTED for part in parts):
            return
        sizes = {part: len(read(scene, self._path(op, part))) for part in parts}
        for part in [part for part in parts if part.arity is not Arity.ONE][-1:]:
            sizes[part] = max(sizes[part] + len(types) - sum(sizes.values()), 0)
        if sum(sizes.values()) == len(types):
            for part, size in sizes.items():
                scene, types = changed(scene, self._path(op, part), types[:size]), types[size:]
            yield scene

    def _call(self, expr: ex.Call, value: Any, scope: Scope, origins: Origins) -> Iterator[Scene]:
        subject = expr.arguments[0]
        old, *rest = (self.evaluator.find(argument, scope) for argument in expr.arguments)
        match expr.function:
            case "count":
                yield from self._resize(subject, value, scope, origins)
            case "arguments":
                yield from self._set_arguments(old, value)
            case "listed" if isinstance(subject, ex.PartRef):
                yield changed(self.scene, self._path(scope[None], subject.part), rebuilding.types(value))
            case "repeat":
                yield from self.assign(expr.arguments[1], len(value), scope, origins)
                yield from self.assign(subject, value[0] if value else None, scope, origins)
            case "+" if expr.sort.item:
                pieces = tuple(map(ex.Splice, expr.arguments))
                yield from self._pieces(expr.arguments, pieces, value, scope, origins)
            case function:
                yield from self.assign(subject, rebuilding.argument_for(function, value, old, rest), scope, origins)

    def _pieces(
        self, exprs: tuple[Expr, ...], items: tuple[Expr | ex.Splice, ...], value: Any, scope: Scope, origins: Origins
    ) -> Iterator[Scene]:
        """Each spliced list in turn takes up the difference in length."""
        spliced = [at for at, item in enumerate(items) if isinstance(item, ex.Splice)]
        sizes = [len(self.evaluator.find(e, scope) or ()) if at in spliced else 1 for at, e in enumerate(exprs)]
        extra = len(value) - sum(sizes)
        for stretched in reversed(spliced) if extra else [-1]:
            start = 0
            for at, (expr, size) in enumerate(zip(exprs, sizes, strict=True)):
                size += extra * (at == stretched)
                if size >= 0 and stretched in (at, -1):
                    yield from self.assign(
                        expr, value[start : start + size] if at in spliced else value[start], scope, origins
                    )
                start += size

    def _resize(self, items: Expr, length: int, scope: Scope, origins: Origins) -> Iterator[Scene]:
        if not 0 <= length <= _LONGEST_LIST:
            return
        match items:
            case ex.PartRef(part) | ex.Call("type" | "listed", (ex.PartRef(part),)) if part.role is not Role.ATTRIBUTE:
                path = self._path(scope[None], part)
                filler = self.drafter.item(read(self.scene, path[:-1]).op, part)
                yield changed(self.scene, path, rebuilding.resized(read(self.scene, path), length, filler))
            case ex.ListOf(pieces):
                extra = length - len(self.evaluator.find(items, scope) or ())
                for piece in (piece.items for piece in pieces if isinstance(piece, ex.Splice)):
                    yield from self._resize(piece, len(self.evaluator.find(piece, scope) or ()) + extra, scope, origins)
            case ex.Comprehension(loop=loop) if not loop.condition:
                yield from self._resize(loop.lists[0], length, scope, origins)
            case _:
                old = self.evaluator.find(items, scope) or ()
                for filler in rebuilding.fillers(items.sort):
                    yield from self.assign(items, rebuilding.resized(old, length, filler), scope, origins)


def _item(items: Expr, at: int) -> Expr:
    return ex.Call("index", (items, ex.Literal(at, INT)), items.sort.item or INT)
