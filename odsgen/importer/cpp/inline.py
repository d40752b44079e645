"""The member functions that a record defines inside its C++ class."""

from __future__ import annotations

import re
from dataclasses import dataclass

from odsgen.importer.cpp.parser import Cpp, parse_body, without_comments

_HEAD = r"(?<![\w.>:])(?<!return ){}\s*\(([^()]*)\)\s*(?:const\s*)?(?:noexcept\s*)?\{{"


@dataclass(frozen=True)
class Inline:
    parameters: tuple[str, ...]
    body: Cpp


def inline_function(members: str, name: str, count: int) -> Inline | None:
    """The one with that many parameters. Raises `OpaqueError` if its body is more than declarations and a `return`."""
    code = without_comments(members) if name in members else ""
    for head in re.finditer(_HEAD.format(re.escape(name)), code):
        declared = re.sub(r"<[^<>]*>", "", head[1]).split(",") if head[1].strip() else []
        if len(declared) == count:
            names = (re.findall(r"\w+", each.partition("=")[0])[-1:] or [""] for each in declared)
            return Inline(tuple(last for (last,) in names), parse_body(code[head.end() :]))
    return None
