"""The connection to the editor: its documents and settings come in, and findings and questions go out."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from odsgen import __version__
from odsgen.compiler.diagnostics import Diagnostic
from odsgen.lsp.documents import Coordinates, Document, path_at
from odsgen.lsp.session import Session
from odsgen.lsp.workspace.trust import allow_for_good

ALLOW_COMMAND = "odsgen.allowHooks"
ALLOW, ALWAYS, REFUSE = "Allow", "Always allow", "Not now"
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "hooks-not-allowed": lsp.DiagnosticSeverity.Information,
    "expected-error": lsp.DiagnosticSeverity.Hint,
}


class Server(LanguageServer):
    def __init__(self, allowed: Iterable[Path]) -> None:
        super().__init__("odsgen", __version__, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self.session = Session(self, allowed)
        self.asked: set[Path] = set()  # The folders whose hooks have been wanted.

    @cached_property
    def coordinates(self) -> Coordinates:
        return Coordinates(self.workspace.position_codec, self.session.documents)

    def diagnostic(self, finding: Diagnostic) -> lsp.Diagnostic:
        notes = [lsp.DiagnosticRelatedInformation(self.coordinates.location(n.span), n.message) for n in finding.notes]
        return lsp.Diagnostic(
            self.coordinates.range(finding.span),
            f"{finding.message}\nhelp: {finding.help}" if finding.help else finding.message,
            severity=_SEVERITIES.get(finding.code) or _SEVERITIES[finding.severity],
            code=finding.code,
            source="odsgen",
            related_information=notes or None,
        )

    def show(self, path: Path, findings: list[Diagnostic]) -> None:
        diagnostics = [self.diagnostic(finding) for finding in findings]
        uri, document = self.coordinates.uri(path), self.session.documents.get(path)
        version = document.version if document else None
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def ask_to_allow(self, folder: Path) -> None:
        """Once for each folder."""

        def answered(reply: Future[lsp.MessageActionItem | None]) -> None:
            choice = None if reply.cancelled() or reply.exception() else reply.result()
            if choice and choice.title in (ALLOW, ALWAYS):
                self.allow(folder, for_good=choice.title == ALWAYS)

        if folder not in self.asked:
            self.asked.add(folder)
            question = f"Run the Python hook modules in {folder}? odsgen needs them to check this IR in full."
            choices = [lsp.MessageActionItem(title) for title in (ALLOW, ALWAYS, REFUSE)]
            request = lsp.ShowMessageRequestParams(lsp.MessageType.Warning, question, choices)
            self.window_show_message_request(request).add_done_callback(answered)

    def allow(self, folder: Path, *, for_good: bool) -> None:
        try:
            if for_good:
                allow_for_good(folder)
        except OSError as error:
            message = f"{folder} is allowed only until the editor closes: {error}"
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))
        self.session.allow(folder)


def follow_the_editor(server: Server) -> None:
    """Registers what keeps the session in step."""
    session = server.session

    @server.feature(lsp.INITIALIZED)
    def initialized(_: lsp.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*.{yaml,yml,json,py}")])
            watching = lsp.Registration("definitions", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(lsp.RegistrationParams([watching]))
        folders_changed(None)

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_: lsp.DidChangeWorkspaceFoldersParams | None) -> None:
        uris = [each.uri for each in server.workspace.folders.values()] or filter(None, [server.workspace.root_uri])
        session.folders = [path_at(uri) for uri in uris]
        session.look_again()

    def put(parameters: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
        held = server.workspace.get_text_document(parameters.text_document.uri)
        session.put(
            Document.of(parameters.text_document.uri, held.source, held.language_id, parameters.text_document.version)
        )

    for method in lsp.TEXT_DOCUMENT_DID_OPEN, lsp.TEXT_DOCUMENT_DID_CHANGE:
        server.feature(method)(lambda parameters: put(parameters))
    server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(lambda _: session.look_again())
    server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(lambda parameters: session.close(path_at(parameters.text_document.uri)))
    server.feature(lsp.SHUTDOWN)(lambda _: session.stop())

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(parameters: lsp.DidChangeWatchedFilesParams) -> None:
        session.notice({path_at(change.uri) for change in parameters.changes})

    @server.command(ALLOW_COMMAND)
    def allow(*arguments: Any) -> None:
        folder, *rest = arguments
        if Path(folder) in server.asked:
            server.allow(Path(folder), for_good=rest == [True])
