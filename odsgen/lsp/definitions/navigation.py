"""From a place in a definition to the declaration that it means, and from there to all its uses."""

from __future__ import annotations

from collections.abc import Iterable

from odsgen.compiler.diagnostics import Span
from odsgen.lsp.documents import Document, path_of, place_of
from odsgen.lsp.workspace.analysis import Analysis


def declarations_at(analysis: Analysis, document: Document, offset: int) -> tuple[Span, list[Span]] | None:
    """The name at the cursor, and what it means. A name in a base or trait can mean a part of each of several ops."""

    def is_here(span: Span) -> bool:
        return span.start <= offset <= span.end and span.start < span.end and path_of(span) == document.path

    def closeness(span: Span) -> tuple[bool, int]:
        return offset == span.end, span.end - span.start

    uses = [link for link in analysis.links if is_here(link.use)]
    if uses:
        name = min((link.use for link in uses), key=closeness)
        return name, [link.declaration for link in uses if link.use == name]
    declared = [link.declaration for link in analysis.links if is_here(link.declaration)]
    return (declared[0], declared[:1]) if declared else None


def uses_of(analyses: Iterable[Analysis], declarations: Iterable[Span]) -> list[Span]:
    wanted = set(map(place_of, declarations))
    uses = (link.use for each in analyses for link in each.links if place_of(link.declaration) in wanted)
    return [use for _, use in sorted({place_of(use): use for use in uses}.items())]


def meant_at(analysis: Analysis, document: Document, offset: int) -> list[Span]:
    """For references. An op's name may lead to its hook, but here it stands for the op."""
    name, declarations = declarations_at(analysis, document, offset) or (None, [])
    return [name] if name and place_of(name) in analysis.entries else declarations
