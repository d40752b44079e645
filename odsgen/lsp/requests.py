"""The editor's questions, each passed to what answers it for a definition or for IR."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from odsgen.compiler.diagnostics import Span
from odsgen.lsp.definitions import colours, navigation, rename
from odsgen.lsp.definitions.completion import completions
from odsgen.lsp.definitions.fixes import fixes_for
from odsgen.lsp.definitions.hover import hover_at
from odsgen.lsp.definitions.outline import outline
from odsgen.lsp.documents import Document, Offer, path_at, path_of, place_of
from odsgen.lsp.ir.names import Names
from odsgen.lsp.server import ALLOW_COMMAND, Server
from odsgen.lsp.workspace.analysis import Analysis, Outdated


class Request:
    """About an open file, and perhaps a position in it."""

    def __init__(self, server: Server, document: Document, parameters: Any) -> None:
        self.server = server
        self.session = server.session
        self.coordinates = server.coordinates
        self.document = document
        self.parameters = parameters
        position = getattr(parameters, "position", None)
        self.offset = self.coordinates.offset(document.file, position) if position else 0

    async def analysis(self) -> Analysis:
        return await self.session.analysis(self.session.catalog.unit_of(self.document.path))

    async def analyses_using(self, declared: Span) -> list[Analysis]:
        """The document's own first."""
        catalog, home = self.session.catalog, path_of(declared)
        units = [catalog.unit_of(self.document.path), *(catalog.units_using(home) if home in catalog else ())]
        return [await self.session.analysis(unit) for unit in dict.fromkeys(units)]

    async def names(self) -> Names:
        return Names(await self.session.reading(self.document), self.offset, self.session.surroundings())

    def touches(self, span: Span) -> bool:
        """Whether the span is on the lines that the request is about."""
        wanted, own = self.parameters.range, self.coordinates.range(span)
        is_near = own.start.line <= wanted.end.line and wanted.start.line <= own.end.line
        return is_near and path_of(span) == self.document.path


Answer = Callable[[Request], Awaitable[Any]]
A = TypeVar("A", bound=Answer)
_ANSWERS: list[tuple[str, object, bool, Answer]] = []


def _answers(method: str, options: object = None, *, for_ir: bool = False) -> Callable[[A], A]:
    def note(answer: A) -> A:
        _ANSWERS.append((method, options, for_ir, answer))
        return answer

    return note


def answer_requests(server: Server) -> None:
    for method, options, for_ir, answer in _ANSWERS:
        server.feature(method, options)(_handler(server, answer, for_ir))


def _handler(server: Server, answer: Answer, for_ir: bool) -> Callable[[Any], Awaitable[Any]]:
    async def handle(parameters: Any) -> Any:
        document = server.session.documents.get(path_at(parameters.text_document.uri))
        if document is None or not (for_ir if document.is_ir else server.session.is_definition(document)):
            return None
        try:
            return await answer(Request(server, document, parameters))
        except Outdated:
            raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified.value) from None
        except rename.Refusal as refusal:
            raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed.value) from None
        except OSError:  # A file has gone, which the diagnostics say.
            return None

    return handle


@_answers(lsp.TEXT_DOCUMENT_HOVER, for_ir=True)
async def _hover(request: Request) -> lsp.Hover | None:
    if request.document.is_ir:
        meaning = (await request.names()).meaning()
        found = (meaning.name, meaning.description) if meaning else None
    else:
        found = hover_at(await request.analysis(), request.document, request.offset)
    if found is None:
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, found[1]), request.coordinates.range(found[0]))


@_answers(lsp.TEXT_DOCUMENT_DEFINITION, for_ir=True)
async def _definition(request: Request) -> list[lsp.Location] | None:
    if request.document.is_ir:
        meaning = (await request.names()).meaning()
        declarations = [meaning.declaration] if meaning else []
    else:
        found = navigation.declarations_at(await request.analysis(), request.document, request.offset)
        declarations = found[1] if found else []
    return [request.coordinates.location(span) for span in declarations] or None


@_answers(lsp.TEXT_DOCUMENT_REFERENCES)
async def _references(request: Request) -> list[lsp.Location]:
    declarations = navigation.meant_at(await request.analysis(), request.document, request.offset)
    uses = navigation.uses_of(await request.analyses_using(declarations[0]), declarations) if declarations else []
    spans = {place_of(span): span for span in declarations * request.parameters.context.include_declaration + uses}
    return [request.coordinates.location(span) for span in spans.values()]


@_answers(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
async def _prepare_rename(request: Request) -> lsp.Range:
    return request.coordinates.range(rename.name_at(await request.analysis(), request.document, request.offset)[0])


@_answers(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameOptions(prepare_provider=True))
async def _rename(request: Request) -> lsp.WorkspaceEdit:
    session = request.session
    word, declared = rename.name_at(await request.analysis(), request.document, request.offset)
    analyses, folders = await request.analyses_using(declared), session.folders or [request.document.path.parent]
    work = partial(rename.rename, analyses, word, declared, request.parameters.new_name, folders, session.unsaved)
    return request.coordinates.edit(await session.compute(work))


@_answers(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=list("$.<%^@!#")), for_ir=True)
async def _completion(request: Request) -> lsp.CompletionList | None:
    session, document = request.session, request.document
    if document.is_ir:
        offers = (await request.names()).completions()
    elif found := completions(session.catalog, session.unsaved, document, request.offset):
        offers = found
    else:
        return None
    place = request.coordinates.range(offers.span)
    firsts: dict[str, Offer] = {}
    for offer in offers.items:
        firsts.setdefault(offer.label, offer)
    items = [
        lsp.CompletionItem(
            label,
            kind=offer.kind,
            detail=offer.detail or None,
            sort_text=f"{rank:05}",
            text_edit=lsp.TextEdit(place, label),
        )
        for rank, (label, offer) in enumerate(firsts.items())
    ]
    return lsp.CompletionList(is_incomplete=False, items=items)


@_answers(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]), for_ir=True)
async def _code_actions(request: Request) -> list[lsp.Command] | list[lsp.CodeAction]:
    if request.document.is_ir:
        lacks = (await request.session.reading(request.document)).lacks
        folders = {lack.folder: None for span, lack in lacks if lack.folder and request.touches(span)}
        request.server.asked.update(folders)
        return [
            lsp.Command(title, ALLOW_COMMAND, arguments=[str(folder), for_good])
            for folder in folders
            for title, for_good in (
                (f"Allow the hooks in {folder}", False),
                (f"Always allow the hooks in {folder}", True),
            )
        ]
    analysis = await request.analysis()
    action = partial(lsp.CodeAction, kind=lsp.CodeActionKind.QuickFix)
    findings = [finding for finding in analysis.findings if request.touches(finding.span)]
    findings.sort(key=lambda finding: request.coordinates.range(finding.span) != request.parameters.range)
    return [
        action(title, diagnostics=[request.server.diagnostic(finding)], edit=request.coordinates.edit([change]))
        for finding in findings
        for title, change in fixes_for(finding, analysis)
    ]


@_answers(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def _outline(request: Request) -> list[lsp.DocumentSymbol]:
    return outline(request.document.file, request.coordinates)


@_answers(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(colours.LEGEND, []))
async def _colours(request: Request) -> lsp.SemanticTokens:
    return lsp.SemanticTokens(colours.colours(await request.analysis(), request.document, request.coordinates))
