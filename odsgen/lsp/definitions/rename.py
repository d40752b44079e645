"""Renaming a declaration with all that names it, and with what is named after it: its class and its hooks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from odsgen.compiler.diagnostics import Report, Span
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.resolve.hooks import op_signatures
from odsgen.compiler.resolve.namespace import Entry, class_name
from odsgen.compiler.resources import DEFS
from odsgen.lsp.definitions.navigation import declarations_at
from odsgen.lsp.definitions.slots import scalars_of
from odsgen.lsp.documents import Change, Document, Place, path_of, place_of
from odsgen.lsp.workspace.analysis import Analysis
from odsgen.lsp.workspace.texts import Unsaved

_SUFFIXES = {"ops": "Op", "types": "Type", "attributes": "Attr"}


class Refusal(Exception):
    """Its text tells the user why nothing is renamed."""


def name_at(analysis: Analysis, document: Document, offset: int) -> tuple[Span, Span]:
    """The word at the cursor, and the declaration that a rename starts from."""
    name, declarations = declarations_at(analysis, document, offset) or (None, [])
    if name is None:  # Nothing uses it.
        keys = (each for each in scalars_of(document.file).values() if each.value and not each.slot.description)
        name = next((key.text.span for key in keys if key.text.span.start <= offset <= key.text.span.end), None)
    if name is None or not re.fullmatch(r"[\w.-]+", _word(name).text):
        raise Refusal("there is no name here")
    declared = name if place_of(name) in analysis.entries or not declarations else declarations[0]
    if declared.start == declared.end:
        raise Refusal("this is the name of a file")
    if any(space and space.span == declared for space in analysis.workspace.spaces.values()):
        raise Refusal("a dialect is found by the name of its file, so rename it and its file by hand")
    if path_of(declared).suffix == ".py" and _word(name).text != declared.text:
        raise Refusal(f"'{declared.text}' is named after its owner; rename that")
    return _word(name), declared


def rename(
    analyses: Sequence[Analysis], word: Span, declared: Span, new: str, folders: Sequence[Path], unsaved: Unsaved
) -> list[Change]:
    """Only files in `folders` may change. The result has been compiled, and has no new error."""
    old, new = _word(declared).text, new.strip().removeprefix("$")
    entry = analyses[0].entries.get(place_of(declared))
    if not re.fullmatch(r"\w+([.-]\w+)*" if entry and entry.section in (*_SUFFIXES, "passes") else r"\w+", new):
        raise Refusal(f"'{new}' cannot be a name here")
    spellings = {old: new}
    if entry and entry.section in _SUFFIXES and not entry.decl.class_:
        suffix = _SUFFIXES[entry.section]
        if word.text != old:  # The user has renamed the class.
            new = snake_case(new.removesuffix(suffix))
        spellings = {_class(old, declared, suffix): _class(new, declared, suffix), old: new}
    changes = {place_of(span): (span, spellings[span.text]) for span in _namesakes(analyses, declared, spellings)}
    if entry and entry.section in (*_SUFFIXES, "directives"):
        changes |= {place_of(change[0]): change for change in _hooks(analyses, entry, spellings, set(changes))}
    for span, text in list(changes.values()):
        if path_of(span).suffix == ".py":
            changes |= {place_of(each): (each, text) for each in _in_python(span)}
    for path, _ in changes:
        is_own = any(map(path.is_relative_to, folders)) or (path in unsaved and not path.is_relative_to(DEFS))
        if not is_own or "site-packages" in path.parts:
            raise Refusal(f"'{word.text}' is also named in {path}, which is not part of the workspace")
    ordered = [change for _, change in sorted(changes.items())]
    _refuse_new_errors(analyses, ordered, unsaved)
    return ordered


def _word(span: Span) -> Span:
    """Without a dollar sign or quotes."""
    word = span.text.strip("\"'").removeprefix("$")
    start = span.start + span.text.find(word)
    return Span(span.file, start, start + len(word))


def _class(mnemonic: str, span: Span, suffix: str) -> str:
    return class_name(Text.at(mnemonic, span), None, suffix).value


def _namesakes(analyses: Sequence[Analysis], declared: Span, spellings: dict[str, str]) -> list[Span]:
    """Links are followed both ways: a name in a base ties the parts of all its ops together."""
    neighbours: dict[Place, list[Span]] = {}
    for link in (link for each in analyses for link in each.links):
        use, meant = _word(link.use), _word(link.declaration)
        if use.text in spellings and meant.text in spellings:
            neighbours.setdefault(place_of(use), []).append(meant)
            neighbours.setdefault(place_of(meant), []).append(use)
    found = [_word(declared)]
    for span in found:
        found += neighbours.pop(place_of(span), ())
    return found


def _hooks(
    analyses: Sequence[Analysis], entry: Entry[Any], spellings: dict[str, str], renamed: set[Place]
) -> Iterator[Change]:
    """Functions whose names no definition spells out, such as `verify_map` and `parse_grid_type`."""
    whole = entry.decl.span.to(entry.decl.node.span)
    for link in (link for each in analyses for link in each.links if path_of(link.declaration).suffix == ".py"):
        function = link.declaration.text
        is_within = path_of(link.use) == path_of(whole) and whole.start <= link.use.start < whole.end
        for old, new in spellings.items():
            kind = function.removesuffix(f"_{snake_case(old)}")
            is_named_after = is_within or place_of(_word(link.use)) in renamed
            is_named_after |= entry.section == "ops" and kind == link.use.text and kind in op_signatures("")
            if kind != function and is_named_after and not link.use.text.endswith(function):
                yield link.declaration, f"{kind}_{snake_case(new)}"


def _in_python(function: Span) -> Iterator[Span]:
    """Its module's own mentions of a function."""
    mentions = re.finditer(rf"(?<![\w.]){re.escape(function.text)}\b", function.file.text)
    return (Span(function.file, *each.span()) for each in mentions)


def _refuse_new_errors(analyses: Sequence[Analysis], changes: Sequence[Change], unsaved: Unsaved) -> None:
    texts = {path_of(span): span.file.text for span, _ in changes}
    for span, new in reversed(changes):
        text = texts[path_of(span)]
        texts[path_of(span)] = text[: span.start] + new + text[span.end :]
    for before in analyses:
        after = Analysis(before.unit, {**unsaved, **texts}, Report())
        known = Counter((each.code, each.span.line) for each in before.findings)
        for finding in after.findings:
            known[finding.code, finding.span.line] -= 1
            if finding.severity == "error" and known[finding.code, finding.span.line] < 0:
                place = f"{path_of(finding.span).name}:{finding.span.line}"
                raise Refusal(f"this rename would cause an error at {place}: {finding.message}")
