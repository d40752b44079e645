"""Names and text as TableGen and C++ need them."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const consteval
    constexpr constinit const_cast continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator
    or or_eq private protected public register reinterpret_cast requires return short signed sizeof static
    static_assert static_cast struct switch template this throw true try typedef typeid typename union unsigned using
    virtual void volatile while xor xor_eq NULL EOF errno linux unix
"""
CPP_KEYWORDS = frozenset(_KEYWORDS.split())
_NAMESPACES = ("llvm", "std", "mlir", "detail", "impl", "odsgen")  # MLIR's code names these, so none may be hidden.
_MEMBERS = re.compile(
    r"(build|create|emit|fold|get|has|is|parse|print|replace|set|spell|verify|walk)([A-Z]\w*)?|classof|dump|erase|name"
)
# TableGen has no escape for these, and some tools would take them for the end of a line.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x85\u2028\u2029\ud800-\udfff]")


class InexpressibleError(Exception):
    """Something has no counterpart in ODS or C++. The message completes "it ..."."""


def identifier(name: str) -> str:
    """`name` if both languages take it; otherwise something like it."""
    plain = re.sub(r"[^A-Za-z0-9_]", lambda match: "_" if match[0].isascii() else f"u{ord(match[0]):x}", name)
    if not plain or plain[0].isdigit():
        return f"_{plain}"
    return f"{plain}_" if plain in CPP_KEYWORDS else plain


def method_identifier(name: str) -> str:
    """Of an interface's method. It must hide no member of MLIR's classes, nor one that `mlir-tblgen` generates."""
    return identifier(name) + "_" * bool(_MEMBERS.fullmatch(name))


def camel_case(name: str) -> str:
    """As `mlir-tblgen` makes the names of accessors."""
    return name[:1].upper() + re.sub(r"_([a-z])", lambda match: match[1].upper(), name[1:])


def record_prefix(dialect: str) -> str:
    """It has no underscore: `mlir-tblgen` takes what follows the first one in a record's name for the class."""
    prefix = camel_case(dialect.strip("_")).replace("_", "")
    return prefix if prefix[:1].isalpha() else f"D{prefix}"


def namespace(dialect: str | None) -> str:
    if dialect in _NAMESPACES:
        return f"::mlir::{dialect}_dialect"
    return f"::mlir::{identifier(dialect)}" if dialect else "::mlir"


def string(text: str) -> str:
    """A TableGen string."""
    text = _UNWRITABLE.sub(" ", text)
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t") + '"'


def block(text: str) -> str:
    """A TableGen string of several lines, which takes the indentation of the record."""
    if "}]" in text or _UNWRITABLE.search(text):
        return string(text)
    return f"[{{\n{indent(text)}\n}}]"


def code(text: str) -> str:
    return block(text) if "\n" in text else string(text)


def summary(text: str) -> str:
    """`mlir-tblgen` takes `{{...}}` in a summary for C++, and a backslash at its end would continue a comment."""
    return string(re.sub(r"\{(?=\{)", "{ ", _UNWRITABLE.sub(" ", " ".join(text.splitlines()))).rstrip("\\ \t"))


def description(text: str) -> str:
    """It ends up in `///` comments, where a backslash at the end would take in the next line."""
    return block(f"{text}\n." if _UNWRITABLE.sub(" ", text).rstrip().endswith("\\") else text)


def is_plain(text: str) -> bool:
    """Whether `mlir-tblgen` can paste it into a C++ string."""
    return not (re.search(r'["\\$\t\n]|\{\{|\?\?', text) or _UNWRITABLE.search(text))


def cpp_string(text: str) -> str:
    """A C++ string with no `$`, which `mlir-tblgen` would fill in."""
    escaped = "".join(
        chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\$' else f"\\{byte:03o}"
        for byte in text.encode(errors="replace")
    )
    return '"' + escaped.replace("\\042", '\\"').replace("??", "?\\?").replace("}]", "}\\135") + '"'


def negated(condition: str) -> str:
    """The condition is a name, a call or in parentheses."""
    return condition[1:] if condition.startswith("!") else f"!{condition}"


def indent(text: str) -> str:
    return textwrap.indent(text, "  ")


def braced(head: str, lines: Iterable[str], tail: str = "") -> str:
    return "\n".join([f"{head} {{", *map(indent, lines), f"}}{tail}"])


def branches(condition: str, then: Iterable[str], otherwise: Iterable[str] = ()) -> str:
    otherwise = list(otherwise)
    return braced(f"if ({condition})", then) + (braced(" else", otherwise) if otherwise else "")


def listed(items: Iterable[str], opening: str = "[", closing: str = "]") -> str:
    """On one line if it is short."""
    items = list(items)
    line = ", ".join(items)
    if len(line) <= 70 and "\n" not in line:
        return f"{opening}{line}{closing}" if items else opening.strip() + closing
    return opening.strip() + "\n" + indent(",\n".join(items)) + "\n" + closing
