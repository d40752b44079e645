"""Assembly formats: ours are ODS's, but for what ODS takes from C++ classes and functions."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from odsgen.importer.cpp import known
from odsgen.importer.definitions.parts import Part
from odsgen.importer.document.nodes import Lost, Node
from odsgen.importer.names.symbols import camel_case

_QUOTED = r'`[^`]*`|"(?:[^"\\]|\\.)*"'
_ARGUMENTS = rf"\((?:{_QUOTED}|[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_ELEMENT = re.compile(
    rf"{_QUOTED}|(?:functional-type|qualified)\s*{_ARGUMENTS}|custom\s*<\s*(?P<directive>\w+)\s*>\s*(?P<given>{_ARGUMENTS})"
    r"|type\s*\(\s*\$(?P<typed>\w+)\s*\)|\$(?P<variable>\w+)"
)


def normalized(format: str) -> str:
    """On one line, without TableGen's comments."""
    spaced = re.sub(rf"({_QUOTED})|(?:\s|//[^\n]*)+", lambda match: match[1] or " ", format)
    return spaced.replace("`\n`", "`\\n`").strip()


def put_format(op: Node, format: str, dialect: str, parts: Mapping[str, Part]) -> None:
    """One that needs C++ is kept dormant, for an overlay to supply its directives."""
    missing: dict[str, str] = {}  # By directive, what it is for.

    def convert(element: re.Match[str]) -> str:
        if name := element["directive"]:
            count = element["given"].count(",") + 1
            if ours := known.DIRECTIVES.get((dialect, name, count)) or known.DIRECTIVES.get((None, name, count)):
                # An overlay may declare a directive of that name, for its uses with other arguments.
                return f"custom<{'prelude.' * (ours == name)}{ours}>{element['given']}"
            missing[name] = f"custom<{name}>"
            return f"custom<{name}>{re.sub(_QUOTED, _as_constant, element['given'])}"
        part = parts.get(element["typed"] or element["variable"] or "")
        if part is None or (element["variable"] and part.role != "attribute"):
            return element[0]
        if part.directive is None:
            missing[name := f"{camel_case(part.name)}Property"] = f"the syntax of property {part.name}"
            return f"custom<{name}>({element[0]})"
        return f"custom<{part.directive}>({element[0]})" if part.directive else _spelled(element[0], part)

    converted = _ELEMENT.sub(convert, normalized(format))
    if missing:
        op.put("dormant_format", as_dormant(converted, missing))
        op.lose(Lost.FORMAT, f"it needs C++ for {', '.join(missing.values())}")
    else:
        op.put("format", converted)


def with_constants(format: str) -> str:
    """A format whose directives all wait for an overlay."""
    return _ELEMENT.sub(lambda each: re.sub(_QUOTED, _as_constant, each[0]) if each["directive"] else each[0], format)


def as_dormant(format: str, missing: Collection[str] = ()) -> str:
    """In a dormant format, a directive without a dialect is one to wait for."""
    return re.sub(r"custom<(\w+)>", lambda use: use[0] if use[1] in missing else f"custom<prelude.{use[1]}>", format)


def _as_constant(argument: re.Match[str]) -> str:
    """A directive gets a C++ literal as its value, and any other C++ as text."""
    code = argument[0][1:-1]
    if argument[0][0] == "`" or re.fullmatch(r'-?\d+|true|false|\\"[^"]*\\"', code):
        return argument[0]
    return f"`{code.replace('`', ' ')}`"


def _spelled(element: str, part: Part) -> str:
    """ODS leaves out the name of a type or attribute only if the constraint declares its C++ class."""
    declared, tested = part.classes.declared, part.classes.tested
    if part.term.kind == "values":
        return element
    if declared and declared.home == "absent" and declared.record and any(declared.record.dag("parameters")):
        directive = "StrippedType" if declared.kind == "type" else "StrippedAttr"
        return f"custom<{directive}>({element}, \"'{declared.full_name}'\")"
    is_one_class = len(set(tested)) == 1 and tested[0] is not None and tested[0].home in ("own", "bundled")
    return f"qualified({element})" if declared is None and is_one_class else element
