"""The text of pipelines and of pass options, as `mlir-opt` spells them."""

from __future__ import annotations

from odsgen.limits import MAX_NESTING
from odsgen.rewrite.manager.passes import PipelineError

_CLOSERS = {"{": "}", "(": ")", "[": "]", '"': '"', "'": "'"}


class Element:
    """`name`, `name{options}` or `name(elements)`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.options = ""
        self.nested: list[Element] | None = None


def parse_pipeline(text: str) -> list[Element]:
    top: list[Element] = []
    open_lists, at = [top], 0
    while True:
        end = _find(text, at, ",(){}")
        element = Element(text[at:end].strip())
        at = end
        if element.name:
            open_lists[-1].append(element)
        elif text[at : at + 1] in ("(", "{", ",") or open_lists[-1]:
            raise _error(text, at, "expected the name of a pass")
        if text.startswith("(", at):
            element.nested = []
            open_lists.append(element.nested)
            if len(open_lists) > MAX_NESTING:
                raise _error(text, at, f"pipelines nest deeper than the limit of {MAX_NESTING}")
            at += 1
            continue
        if text.startswith("{", at):
            end = _after_group(text, at)
            element.options, at = text[at + 1 : end - 1], end
        while (at := _after_space(text, at)) < len(text) and text[at] == ")" and len(open_lists) > 1:
            open_lists.pop()
            at += 1
        if at == len(text) and len(open_lists) == 1:
            return top
        if not text.startswith(",", at):
            raise _error(text, at, "expected ',' or ')'" if len(open_lists) > 1 else "expected ','")
        at += 1


def parse_options(text: str) -> dict[str, str | None]:
    """`a b=1 c="x y" d={x,y}` by name; None for one without a value."""
    options: dict[str, str | None] = {}
    at = _after_space(text, 0)
    if text.startswith("{", at) and _after_group(text, at) == len(text.rstrip()):
        return parse_options(text.strip()[1:-1])
    while at < len(text):
        end = _find(text, at, "= \t\n\r")
        name, value = text[at:end], None
        if text.startswith("=", end):
            start = end = end + 1
            while end < len(text) and not text[end].isspace():
                end = _after_group(text, end) if text[end] in _CLOSERS else end + 1
            value = text[start:end]
            if value[:1] in ("{", '"', "'") and _after_group(text, start) == end:
                value = value[1:-1]
        options[name] = value
        at = _after_space(text, end)
    return options


def spell_option(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    text = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    if not any(character.isspace() or character in "{}()[]\"'" for character in text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def _find(text: str, at: int, characters: str) -> int:
    while at < len(text) and text[at] not in characters:
        at += 1
    return at


def _after_space(text: str, at: int) -> int:
    while at < len(text) and text[at].isspace():
        at += 1
    return at


def _after_group(text: str, start: int) -> int:
    """The end of the bracket or quotation that opens at `start`."""
    expected = [_CLOSERS[text[start]]]
    for at in range(start + 1, len(text)):
        if text[at] == expected[-1]:
            expected.pop()
            if not expected:
                return at + 1
        elif text[at] in _CLOSERS and expected[-1] not in "\"'":
            expected.append(_CLOSERS[text[at]])
    raise _error(text, start, f"{text[start]!r} is not closed")


def _error(text: str, at: int, problem: str) -> PipelineError:
    place = f"at '{text[at : at + 24]}'" if at < len(text) else "at the end"
    return PipelineError(f"{problem} {place} (column {at + 1} of '{text if len(text) < 100 else text[:97] + '...'}')")
