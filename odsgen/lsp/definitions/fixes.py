"""Quick fixes: the edits that do what a finding's help says."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

from odsgen.compiler.check.dialects import ACCEPTABLE_CODES
from odsgen.compiler.diagnostics import Diagnostic, Span
from odsgen.compiler.load.nodes import Mapping, Node, Sequence, Text, is_blank
from odsgen.compiler.load.traps import quoted
from odsgen.compiler.resolve.hooks import listed_modules
from odsgen.lsp.definitions.slots import Scalar, scalars_of
from odsgen.lsp.documents import Change, path_of
from odsgen.lsp.workspace.analysis import Analysis, space_with

Fix = tuple[str, Change]
_Fixer = Callable[[Diagnostic, re.Match[str], Analysis], Iterator[Fix]]


def fixes_for(finding: Diagnostic, analysis: Analysis) -> Iterator[Fix]:
    """The likeliest first."""
    for pattern, fix in _FIXERS.items():
        if found := re.search(pattern, finding.help or ""):
            yield from fix(finding, found, analysis)
    if finding.code in ACCEPTABLE_CODES and finding.severity == "warning":
        yield from _listing(f"Accept '{finding.code}' for this op", _op_around(finding.span), "accept", finding.code)


def _respell(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    """A finding may cover more than the word, so the word most like the right one gives way."""
    span, right = finding.span, help[1]
    pieces = [each for form in (r"\$?[\w.-]+", r"\$?\w+") for each in re.finditer(form, span.text) if each[0] != right]
    named = [each for each in pieces if f"'{each[0]}'" in finding.message]
    if word := max(named or pieces, key=lambda each: SequenceMatcher(None, each[0], right).ratio(), default=None):
        yield f"Change to '{right}'", (Span(span.file, span.start + word.start(), span.start + word.end()), right)


def _quote(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    """The help shows the value in quotes. What reads like that is looked for on the finding's line."""
    span, shown = finding.span, help[1]
    bare = shown[1:-1].replace("''", "'") if shown[0] == "'" else shown[1:-1]
    spelling = re.compile(r"\s+".join(map(re.escape, bare.split())))
    for found in spelling.finditer(span.file.text, span.file.line_start(span.line)):
        if found.start() <= span.start <= found.end():
            yield "Put the value in quotes", (Span(span.file, *found.span()), shown)


def _rewrite(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    scalar = _value_around(finding.span)
    if scalar and (scalar.text.quoted or not _is_in_flow(scalar)):
        yield f"Change to {help[1]}", (finding.span, help[1])
    elif scalar and scalar.text.span == finding.span:
        yield f"Change to {help[1]}", (finding.span, quoted(help[1]))


def _extend_format(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    scalar = _value_around(finding.span)
    if scalar is None or scalar.slot.keys[-1:] != ("format",):
        return
    text, element = scalar.text, help[1]
    end = len(text.value.rstrip())
    if element.startswith("type("):
        at, added = end, f"`:` {element}"
    else:
        later = re.search(r"attr-dict|`:`(?![^(]*\)\?)", text.value) if element[0] == "$" else None
        later = later or re.search(r"`:`(?![^(]*\)\?)", text.value)
        at, added = later.start() if later else end, element
    place = text.span_of(at, at + 1).start if at < end else text.span_of(end - 1, end).end
    yield f"Add {element} to the format", (Span(text.span.file, place, place), f"{added} " if at < end else f" {added}")


def _add_trait(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    for trait in filter(None, help.groups()):
        yield from _listing(f"Add the trait {trait}", _op_around(finding.span), "traits", trait)


def _add_import(finding: Diagnostic, help: re.Match[str], _: Analysis) -> Iterator[Fix]:
    keys = {each.slot.path: each for each in scalars_of(finding.span.file).values() if each.value}
    title = f"Import '{help[1]}'"
    if (imports := keys.get(("imports",))) and imports.value:
        yield from ((title, change) for change in _appended(imports.value, help[1]))
    elif (head := keys.get(("dialect",)) or keys.get(("odsgen",))) and head.value and head.text.span.column == 1:
        yield title, (_line_end(head.value.span), f"\nimports: [{help[1]}]")


def _define_hook(finding: Diagnostic, help: re.Match[str], analysis: Analysis) -> Iterator[Fix]:
    """Its annotations are quoted, as the module may not import what they name."""
    space = space_with(analysis.workspace, path_of(finding.span))
    for module in listed_modules(space) if space else ():
        if space and f"'{module.value}'" in finding.message and (source := space.hook_sources.get(module.value)):
            end = len(source.file.text.rstrip("\n"))
            parameters = re.sub(r": (.+?)(?=, \w+: |$)", r': "\1"', help[2])
            returns = help[3] if help[3] == "None" else f'"{help[3]}"'
            stub = f"def {help[1]}({parameters}) -> {returns}:\n    raise NotImplementedError\n"
            place = Span(source.file, end, len(source.file.text))
            yield f"Define '{help[1]}' in {source.path.name}", (place, "\n\n\n" * bool(end) + stub)


def _remove_item(finding: Diagnostic, _: re.Match[str], __: Analysis) -> Iterator[Fix]:
    span, text = finding.span, finding.span.file.text
    start = span.file.line_start(span.line)
    before, after = text[start : span.start], text[span.end : _line_end(span).end]
    if re.fullmatch(r" *(- +|accept: *\[?)", before) and after.strip() in ("", "]"):
        start, end = max(start - 1, 0), span.end + len(after)
    elif comma := re.match(r" *, *", after):
        start, end = span.start, span.end + comma.end()
    else:
        start, end = span.start - len(before) + len(before.rstrip().removesuffix(",")), span.end
    yield f"Remove '{span.text}'", (Span(span.file, start, end), "")


_FIXERS: dict[str, _Fixer] = {
    r"^did you mean '([^' ]+)'\?": _respell,
    r"^write '(\w+)' without '\$'": _respell,
    r"""^quote (?:it|the \w+|the whole \w+)(?::|, as in) ("[^"]*"|'(?:[^']|'')*')""": _quote,
    r"^write a list: (.+)": _rewrite,
    r"^add (attr-dict|\$\w+$|type\(\$\w+\)(?= to the format))": _extend_format,
    r"^add the trait ([\w.]+)(?:, or (\w+))?": _add_trait,
    r"^add '(\w+)' to 'imports'": _add_import,
    r"^define: def (\w+)\((.*?)\) -> (.+?)(?: \(or .*)?$": _define_hook,
    r"^remove it$": _remove_item,
}


def _value_around(span: Span) -> Scalar | None:
    values = (each for each in scalars_of(span.file).values() if not each.value)
    return next((each for each in values if each.text.span.start <= span.start < each.text.span.end), None)


def _holders(span: Span) -> Iterator[Scalar]:
    keys = scalars_of(span.file).values()
    return (key for key in keys if key.value and key.text.span.start <= span.start < key.value.span.end)


def _is_in_flow(scalar: Scalar) -> bool:
    return any(getattr(key.value, "flow", False) for key in _holders(scalar.text.span))


def _op_around(span: Span) -> Node | None:
    ops = (key for key in _holders(span) if len(key.slot.path) == 2 and key.slot.path[0] in ("ops", "bases"))
    return next((key.value for key in ops), None)


def _line_end(span: Span) -> Span:
    end = f"{span.file.text}\n".index("\n", span.end)
    return Span(span.file, end, end)


def _listing(title: str, op: Node | None, key: str, item: str) -> Iterator[Fix]:
    if not (isinstance(op, Mapping) and op.entries):
        return
    if (listed := op.get(key)) is not None:
        yield from ((title, change) for change in _appended(listed, item))
    elif op.flow:
        end = op.span.start + len(op.span.text[:-1].rstrip().removesuffix(","))
        yield title, (Span(op.span.file, end, end), f", {key}: [{item}]")
    else:
        yield title, (_line_end(op.span), f"\n{' ' * (op.span.column - 1)}{key}: [{item}]")


def _appended(listed: Node, item: str) -> Iterator[Change]:
    span = listed.span
    if isinstance(listed, Text):
        yield span, f" [{item}]" if is_blank(listed) else f"[{quoted(listed.value)}, {item}]"
    elif isinstance(listed, Sequence) and not listed.items:
        yield span, f"[{item}]"
    elif isinstance(listed, Sequence) and listed.flow:
        yield Span(span.file, listed.items[-1].span.end, listed.items[-1].span.end), f", {item}"
    elif isinstance(listed, Sequence):
        yield _line_end(span), f"\n{' ' * (span.column - 1)}- {item}"
