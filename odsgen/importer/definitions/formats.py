"""Assembly formats: ours are ODS's, but for what ODS takes from C++ classes and functions."""

from __future__ import annotations

import re
from collections.abc import Mapping

from odsgen.importer.cpp import known
from odsgen.importer.cpp.parser import OpaqueError
from odsgen.importer.definitions.parts import Part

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


def op_format(format: str, dialect: str, parts: Mapping[str, Part]) -> str:
    """Raises `OpaqueError`, with the reason, if it needs C++."""
    missing: list[str] = []

    def convert(element: re.Match[str]) -> str:
        if name := element["directive"]:
            count = element["given"].count(",") + 1
            ours = known.DIRECTIVES.get((dialect, name, count)) or known.DIRECTIVES.get((None, name, count))
            missing.extend([] if ours else [f"custom<{name}>"])
            return f"custom<{ours}>{element['given']}"
        part = parts.get(element["typed"] or element["variable"] or "")
        if part is None or (element["variable"] and part.role != "attribute"):
            return element[0]
        if part.directive is None:
            missing.append(f"the syntax of property {part.name}")
        return f"custom<{part.directive}>({element[0]})" if part.directive else _spelled(element[0], part)

    converted = _ELEMENT.sub(convert, normalized(format))
    if missing:
        raise OpaqueError(", ".join(dict.fromkeys(missing)))
    return converted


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
