"""A parser for the C++ expressions that ODS records hold."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache


class OpaqueError(Exception):
    """This C++ is beyond what the importer understands."""


@dataclass(frozen=True)
class Cpp:
    """`kind` is name, number, string, list, call, member, index, unary, binary, choice, lambda or let."""

    kind: str
    text: str = ""
    operands: tuple[Cpp, ...] = ()
    template: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """A name without its namespaces."""
        return self.text.rpartition("::")[2]


_TOKEN = re.compile(
    r'(?:::)?[A-Za-z_$]\w*(?:::\w+)*|\.?\d(?:[\w.]|(?<=[eE])[-+])*|"(?:[^"\\]|\\.)*"|&&|\|\||[=!<>]=|->|\S'
)
_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|/\*.*?\*/|//[^\n]*', re.DOTALL)
_TEMPLATE = re.compile(r"isa\w*|\w*cast\w*|get(Type|Attr)|has\w*(Trait|Interface)|equal_to|array|[A-Z]\w*[a-z]\w*")
_LEVELS = (("||",), ("&&",), ("|",), ("&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))


@lru_cache(maxsize=4096)
def parse_cpp(text: str) -> Cpp:
    parser = _Parser(_TOKEN.findall(without_comments(text)))
    try:
        expression = parser.expression()
    except RecursionError:
        raise OpaqueError from None
    parser.accept(";")
    parser.expect("")
    return expression


@lru_cache(maxsize=1024)
def parse_body(text: str) -> Cpp:
    """The statements of a function, up to its closing brace or the end: declarations, and then one more."""
    try:
        return _Parser([*_TOKEN.findall(without_comments(text)), "}"]).body()
    except RecursionError:
        raise OpaqueError from None


def without_comments(text: str) -> str:
    return _COMMENT.sub(lambda match: match[1] or " ", text)


def brief(text: str) -> str:
    """C++ as a mark quotes it."""
    short = " ".join(re.sub(r"(::)?\b(mlir|llvm)::", "", text).split())
    return short[1:-1].strip() if short.startswith("(") and short.endswith(")") else short  # `CPred` adds a pair.


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self) -> str:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def take(self) -> str:
        if not (token := self.peek()):
            raise OpaqueError
        self.at += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise OpaqueError

    def expression(self) -> Cpp:
        condition = self.binary(0)
        if not self.accept("?"):
            return condition
        then = self.expression()
        self.expect(":")
        return Cpp("choice", "", (condition, then, self.expression()))

    def binary(self, level: int) -> Cpp:
        operand: Callable[[], Cpp] = self.unary if level + 1 == len(_LEVELS) else lambda: self.binary(level + 1)
        left = operand()
        while self.peek() in _LEVELS[level]:
            left = Cpp("binary", self.take(), (left, operand()))
        return left

    def unary(self) -> Cpp:
        if self.peek() in ("!", "-", "*"):
            return Cpp("unary", self.take(), (self.unary(),))
        found = self.primary()
        while True:
            if self.accept("("):
                found = Cpp("call", "", (found, *self.items(")")))
            elif self.accept("["):
                found = Cpp("index", "", (found, *self.items("]")))
            elif self.accept(".") or self.accept("->"):
                name = self.name()
                found = Cpp("member", name.text, (found,), name.template)
            elif found.kind == "name" and self.accept("{"):
                found = Cpp("call", "", (found, Cpp("list", "", self.items("}"))))
            else:
                return found

    def items(self, closing: str) -> tuple[Cpp, ...]:
        items: list[Cpp] = []
        while not self.accept(closing):
            if items:
                self.expect(",")
            items.append(self.expression())
        return tuple(items)

    def primary(self) -> Cpp:
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("{"):
            return Cpp("list", "", self.items("}"))
        if self.accept("["):
            return self.lambda_()
        if self.peek().lstrip(".")[:1].isdigit():
            return Cpp("number", self.take())
        return Cpp("string", self.take()) if self.peek().startswith('"') else self.name()

    def name(self) -> Cpp:
        name = Cpp("name", self.take())
        if not re.fullmatch(r"[\w$:]*\w", name.text):
            raise OpaqueError
        if _TEMPLATE.fullmatch(name.word) and self.accept("<"):
            return Cpp("name", name.text, (), tuple(filter(None, "".join(self.until(">")).split(","))))
        return name

    def until(self, *ends: str) -> list[str]:
        """The tokens before one of `ends`, which is passed too."""
        tokens: list[str] = []
        while (token := self.take()) not in ends or tokens.count("<") > tokens.count(">"):
            tokens.append(token)
        return tokens

    def lambda_(self) -> Cpp:
        """`text` is its one parameter, if it has one."""
        self.until("]")
        parameters = self.until(")") if self.accept("(") else []
        if "," in parameters:
            raise OpaqueError
        self.until("{")
        return Cpp("lambda", parameters[-1] if parameters else "", (self.body(),))

    def body(self) -> Cpp:
        """Declarations of variables, and then a `return` or a call of `build`. An `assert` is passed over."""
        if self.accept("assert"):
            self.until(";")
            return self.body()
        if self.accept("return") or self.peek().rpartition("::")[2] == "build":
            value = self.expression()
            self.expect(";")
            self.expect("}")
            return value
        declared = self.until("=", "(", "{", ";")
        if len(declared) < 2 or self.tokens[self.at - 1] != "=":
            raise OpaqueError
        value = self.expression()
        self.expect(";")
        return Cpp("let", declared[-1], (value, self.body()))
