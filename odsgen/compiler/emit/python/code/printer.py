"""Turns trees into text: on one line where that fits, and otherwise broken at brackets and operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, assert_never

from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.literals import string
from odsgen.compiler.emit.python.code.nesting import shallow
from odsgen.compiler.emit.python.code.tree import Expr, Statement

T = TypeVar("T")

WIDTH = 120
INDENT = "    "

# How tightly each binds.
_BINDING, _LAMBDA, _CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _BIT_OR, _BIT_AND, _SUM, _PRODUCT, _ATOM = range(12)
_OPERATORS = {"or": _OR, "and": _AND, "|": _BIT_OR, "&": _BIT_AND, "+": _SUM, "-": _SUM}
_LEVELS = {py.Bind: _BINDING, py.Lambda: _LAMBDA, py.IfElse: _CONDITIONAL, py.Not: _NOT, py.Compare: _COMPARISON}
_LEVELS[py.Generator] = -1

Operand = tuple[str, Expr, int]
"""What stands before it, and how tightly it must bind to go without parentheses."""


class Printer:
    """The text has no indentation of its own. `depth` says how many levels a template will add."""

    def __init__(self) -> None:
        self.names_read: set[str] = set()
        self._read: set[str] = set()
        self._bound: set[str] = set()
        self._unread: set[str] = set()

    def function(self, write: Callable[[], T]) -> T:
        """What `write` gives, which prints all of one function, with no binding that nothing reads."""
        self._unread = set()
        while True:
            self._read, self._bound = set(), set()
            written = write()
            if not self._bound - self._read:
                self.names_read |= self._read
                self._unread = set()
                return written
            self._unread |= self._bound - self._read

    def statements(self, statements: Sequence[Statement], depth: int = 2) -> str:
        return "\n".join(self._block(shallow(statements), WIDTH - 4 * depth)) if statements else ""

    def expression(self, code: Expr, depth: int, beside: int) -> str:
        """`beside` is the length of what else stands on its line."""
        return "\n".join(self._fitted("", code, "", WIDTH - 4 * depth, _LAMBDA, taken=beside))

    def arguments(self, items: Sequence[Expr], depth: int, beside: int) -> str:
        """What stands between the parentheses of a call or a `def`."""
        room = WIDTH - 4 * depth
        flat = self._items(items)
        return flat if len(flat) + beside <= room else "\n".join(["", *self._inside(items, room), ""])

    def _block(self, statements: Iterable[Statement], room: int) -> list[str]:
        return [line for statement in statements for line in self._statement(statement, room)]

    def _body(self, statements: Iterable[Statement], room: int) -> list[str]:
        return [INDENT + line for line in self._block(statements, room - 4)] or [f"{INDENT}pass"]

    def _statement(self, statement: Statement, room: int, keyword: str = "if") -> Iterable[str]:
        match statement:
            case py.Assign(target, value, annotation, operator):
                head = self._target(target) + (f": {annotation}" if annotation else "")
                return [head] if value is None else self._fitted(f"{head} {operator} ", value, "", room)
            case py.Keep(name, value):
                return [] if name in self._unread else self._fitted(f"{self.targets([name])} = ", value, "", room)
            case py.Unpack(names, value):
                targets = self.targets(names)
                return self._fitted(f"{targets} = " if names[1:] else f"({targets},) = ", value, "", room)
            case py.Simple("yield", py.Display("()", items)):
                return [f"yield {self._items(items)}"]
            case py.Simple(word, value):
                return [word] if value is None else self._fitted(f"{word} ".lstrip(), value, "", room)
            case py.If(test, then, otherwise):
                lines = [*self._fitted(f"{keyword} ", test, ":", room, _BINDING), *self._body(then, room)]
                if len(otherwise) == 1 and isinstance(otherwise[0], py.If):
                    return [*lines, *self._statement(otherwise[0], room, "elif")]
                return [*lines, "else:", *self._body(otherwise, room)] if otherwise else lines
            case py.For(targets, source, body):
                return [*self._fitted(f"for {self.targets(targets)} in ", source, ":", room), *self._body(body, room)]
            case py.While(test, body):
                return [*self._fitted("while ", test, ":", room, _BINDING), *self._body(body, room)]
            case py.With(manager, name, body):
                return [*self._fitted("with ", manager, f" as {name}:", room), *self._body(body, room)]
            case _:
                assert_never(statement)

    def _target(self, target: Expr) -> str:
        if isinstance(target, py.Display):
            return ", ".join(map(self._target, target.items))
        return target if isinstance(target, str) else self.flat(target)

    def targets(self, names: Sequence[str]) -> str:
        self._bound.update(name for name in names if name not in self._unread and name != "_")
        return ", ".join("_" if name in self._unread else name for name in names)

    def _shown(self, code: Expr) -> Expr:
        return self._shown(code.value) if isinstance(code, py.Bind) and code.name in self._unread else code

    def flat(self, code: Expr, level: int = _LAMBDA) -> str:
        """On one line, and in parentheses unless it binds at least as tightly as `level`."""
        match code:  # The most frequent first, and without captures, which take longer than all else here.
            case str():
                self._read.add(code.partition(".")[0])
                return code
            case py.Call():
                return f"{self.flat(code.function, _ATOM)}({self._items(code.arguments)})"
            case py.Text():
                return string(code.value)
            case py.Compare():
                text, own = self.flat(code.operands[0], _BIT_OR), _COMPARISON
                for at, operator in enumerate(code.operators, 1):
                    text += f" {operator} {self.flat(code.operands[at], _BIT_OR)}"
            case py.Attribute():
                return f"{self.flat(code.owner, _ATOM)}.{code.name}"
            case py.Subscript():
                return f"{self.flat(code.owner, _ATOM)}[{self.flat(code.index)}]"
            case py.Display():
                inside = ", ".join([self.flat(item) for item in code.items])
                return f"{code.brackets[0]}{inside}{',' * _is_single(code)}{code.brackets[1]}"
            case py.Bind() if code.name in self._unread:
                return self.flat(code.value, level)
            case py.Labelled() | py.Joined() | py.Not() | py.Bind() | py.IfElse() | py.Generator() | py.Lambda():
                text = " ".join([before + self.flat(inner, at) for before, inner, at in self._operands(code)])
                own = _level(code)
            case py.Formatted():
                return self._formatted(code.pieces)
            case py.Slice():
                return ":".join([self.flat(bound, _OR) for bound in code.bounds])
            case _:
                assert_never(code)
        return text if own >= level else f"({text})"

    def _items(self, items: Sequence[Expr]) -> str:
        """Of a call, whose parentheses serve a lone generator too."""
        if len(items) == 1:
            return self.flat(items[0], -1)
        return ", ".join([self.flat(item, _BINDING) for item in items])

    def _formatted(self, pieces: Sequence[Expr]) -> str:
        if all(isinstance(piece, py.Text) for piece in pieces):
            return string("".join(piece.value for piece in pieces if isinstance(piece, py.Text)))
        written = (
            piece.value.replace("{", "{{").replace("}", "}}")
            if isinstance(piece, py.Text)
            else f"{{{self.flat(piece)}}}"
            for piece in pieces
        )
        return "f" + string("".join(written))

    def _operands(self, code: Expr) -> list[Operand]:
        match code:
            case py.Labelled():
                before = f"{string(code.label.value)}: " if isinstance(code.label, py.Text) else code.label
                return [(before, code.value, _ATOM if before == "*" else _LAMBDA)]
            case py.Joined():
                own, before = _level(code), f"{code.operator} "
                # An `and` inside an `or` reads better in parentheses.
                first, later = (_NOT, _NOT) if own <= _AND else (own, own + 1)
                return [("", code.operands[0], first)] + [(before, each, later) for each in code.operands[1:]]
            case py.Not():
                return [("not ", code.operand, _NOT if isinstance(code.operand, py.Compare) else _ATOM)]
            case py.Bind():
                return [(f"{self.targets([code.name])} := ", code.value, _CONDITIONAL)]
            case py.Compare(operands, operators):
                befores = ["", *(f"{operator} " for operator in operators)]
                return [(before, each, _BIT_OR) for before, each in zip(befores, operands, strict=True)]
            case py.IfElse(test, then, otherwise):
                return [("", then, _OR), ("if ", test, _OR), ("else ", otherwise, _CONDITIONAL)]
            case py.Lambda(body):
                return [("lambda: ", body, _CONDITIONAL)]
            case py.Generator(item, targets, source, condition):
                loop = [("", item, _CONDITIONAL), (f"for {', '.join(targets)} in ", source, _OR)]
                return [*loop, ("if ", condition, _OR)] if condition else loop
        return []

    def _fitted(
        self, head: str, code: Expr, tail: str, room: int, level: int = _LAMBDA, *, taken: int = 0, free: bool = False
    ) -> list[str]:
        """Lines for the code between `head` and `tail`. It is `free` to break anywhere if brackets are around it."""
        line = head + self.flat(code, level) + tail
        if len(line) + taken <= room:
            return [line]
        code = self._shown(code)
        match code:
            case py.Call(function, (py.Display(_, (_, _, *_)) as only,)):
                return self._fitted(f"{head}{self.flat(function, _ATOM)}(", only, f"){tail}", room, taken=taken)
            case py.Call(function, items) if items:
                return [f"{head}{self.flat(function, _ATOM)}(", *self._inside(items, room), f"){tail}"]
            case py.Display(brackets, items) if items:
                inside = self._inside(items, room, is_display=True, needs_comma=_is_single(code))
                return [head + brackets[0], *inside, brackets[1] + tail]
            case py.Attribute(owner, name):
                return self._fitted(head, owner, f".{name}{tail}", room, _ATOM, taken=taken, free=free)
            case py.Subscript(owner, index):
                return self._fitted(head, owner, f"[{self.flat(index)}]{tail}", room, _ATOM, taken=taken, free=free)
        operands = self._operands(code)
        is_bare = _level(code) >= level
        if len(operands) == 1 and is_bare:
            before, inner, inner_level = operands[0]
            return self._fitted(head + before, inner, tail, room, inner_level, taken=taken, free=free)
        if not (operands or isinstance(code, py.Formatted)):
            return [line]
        if not (free and is_bare) or (head and not isinstance(code, py.Compare)):
            inside = self._fitted("", code, "", room - 4, -1, free=True)
            return [f"{head}(", *(INDENT + each for each in inside), f"){tail}"]
        lines = self._in_pieces(code.pieces, room) if isinstance(code, py.Formatted) else []
        for before, inner, inner_level in operands:
            lines += self._fitted(head + before, inner, "", room - len(tail), inner_level, free=True)
            head = ""
        return [*lines[:-1], lines[-1] + tail]

    def _in_pieces(self, pieces: Sequence[Expr], room: int) -> list[str]:
        runs: list[list[Expr]] = [[]]
        for piece in pieces:
            if runs[-1] and not isinstance(piece, py.Text) and len(self._formatted([*runs[-1], piece])) > room - 12:
                runs.append([])
            runs[-1].append(piece)
        return [*map(self._formatted, runs)]

    def _inside(
        self, items: Sequence[Expr], room: int, *, is_display: bool = False, needs_comma: bool = False
    ) -> list[str]:
        """The lines between brackets: one if that will do, and otherwise an item on each, or as many words as fit."""
        room -= 4
        if len(items) == 1 and not is_display:
            return [INDENT + line for line in self._fitted("", items[0], "", room, -1, free=True)]
        flat = [self.flat(item) for item in items]
        if len(line := ", ".join(flat) + "," * needs_comma) <= room:
            return [INDENT + line]
        if "*" in flat[1:]:  # Of a `def`: the usual keywords stand apart from the parameters that matter.
            star = flat.index("*")
            return [*self._filled(items[:star], room), *self._inside(items[star:], room + 4)]
        return self._filled(items, room)

    def _filled(self, items: Sequence[Expr], room: int) -> list[str]:
        lines: list[str] = []
        has_room = False
        for item in items:
            text, is_word = self.flat(item), _is_word(item)
            if is_word and has_room and len(lines[-1]) + len(text) + 2 <= room:
                lines[-1] += f" {text},"
            else:
                lines += self._fitted("", item, ",", room, free=True)
            has_room = is_word and len(text) < room
        return [INDENT + line for line in lines]


def _is_word(code: Expr) -> bool:
    """A name, literal or parameter, perhaps after a keyword or key."""
    if isinstance(code, py.Labelled):
        return _is_word(code.label) and _is_word(code.value)
    return isinstance(code, py.Text | str)


def _is_single(display: py.Display) -> bool:
    return display.brackets == "()" and len(display.items) == 1


def _level(code: Expr) -> int:
    return _OPERATORS.get(code.operator, _PRODUCT) if type(code) is py.Joined else _LEVELS.get(type(code), _ATOM)
