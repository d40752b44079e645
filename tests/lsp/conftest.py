"""An editor made of pygls's client, which drives `odsgen lsp` in a process of its own."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

pytest.importorskip("pygls", reason="the language server needs pygls: pip install 'odsgen[lsp]'")

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

PATIENCE = 60  # Seconds. It only ends a test that would hang.
POLY = (Path(__file__).parents[2] / "examples/poly/poly.yaml").read_text()


class Editor:
    """Files are named from `folder`. A place is a piece of a file with `|` in it."""

    def __init__(self, folder, settings, *flags, encoding="utf-16"):
        self.folder, self.encoding = folder, encoding
        self.texts, self.published, self.questions, self.answer = {}, [], [], None
        self._version, self._versions = 0, {}
        self._loop = asyncio.new_event_loop()
        self._news = asyncio.Event()
        self.client = LanguageClient("tests", "1")

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _published(parameters):
            if parameters.version in (None, self._versions.get(parameters.uri)):
                self.published.append((self.name(parameters.uri), list(parameters.diagnostics)))
            self._news.set()

        @self.client.feature(lsp.WINDOW_SHOW_MESSAGE_REQUEST)
        def _asked(parameters):
            self.questions.append(parameters.message)
            return self.answer and lsp.MessageActionItem(self.answer)

        self.complaints = []
        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda parameters: self.complaints.append(parameters.message))
        environment = os.environ | {"XDG_CONFIG_HOME": str(settings)}
        self._run(self.client.start_io(sys.executable, "-m", "odsgen", "lsp", *flags, env=environment))
        self._log = self._loop.create_task(self.client._server.stderr.read())
        capabilities = lsp.ClientCapabilities(general=lsp.GeneralClientCapabilities(position_encodings=[encoding]))
        self.capabilities = self._run(self.client.initialize_async(lsp.InitializeParams(capabilities))).capabilities
        self._notify(lsp.INITIALIZED, lsp.InitializedParams())
        self._change_folders([folder], [])

    def _run(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def _notify(self, method, parameters):
        async def send():
            self.client.protocol.notify(method, parameters)

        self._run(send())

    def _change_folders(self, added, removed):
        change = ([lsp.WorkspaceFolder(each.as_uri(), each.name) for each in side] for side in (added, removed))
        event = lsp.WorkspaceFoldersChangeEvent(*change)
        self._notify(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lsp.DidChangeWorkspaceFoldersParams(event))

    def move_to(self, folder):
        for name in list(self.texts):
            self.close(name)
        self._change_folders([folder], [self.folder])
        self.folder, self.answer = folder, None
        self.ask("textDocument/documentSymbol", lsp.DocumentSymbolParams(self.document("nothing")))
        self.published.clear()
        self.questions.clear()

    def quit(self):
        """Gives the server's log."""
        self._run(self.client.shutdown_async(None))
        self._notify(lsp.EXIT, None)
        self._run(self.client.stop())
        log = self._run(self._log).decode()
        self._loop.close()
        assert self.client._server.returncode == 0
        return log

    def name(self, uri):
        return os.path.relpath(to_fs_path(uri), self.folder)

    def document(self, name):
        return lsp.TextDocumentIdentifier((self.folder / name).as_uri())

    def save(self, name, text):
        """As another program would."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        event = lsp.FileEvent(self.document(name).uri, lsp.FileChangeType.Changed)
        self._notify(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams([event]))

    def type(self, name, text):
        """Open or edit a file, without waiting."""
        self._version += 1
        uri = self.document(name).uri
        self._versions[uri] = self._version
        if name in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(version=self._version, uri=uri)
            changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
            self._notify(lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(document, changes))
        else:
            item = lsp.TextDocumentItem(uri, Path(name).suffix[1:], self._version, text)
            self._notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def show(self, name, text):
        """Open or edit a file, and give the first diagnostics that come for it."""
        self.published.clear()
        self.type(name, text)
        return self.until(name, lambda _: True)

    def close(self, name):
        self._notify(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(self.document(name)))
        del self.texts[name]

    def until(self, name, wanted):
        """The next diagnostics of the file that are as wanted."""

        async def wait():
            while True:
                for at, (file, found) in enumerate(self.published):
                    if file == name and wanted(found):
                        del self.published[at]
                        return found
                self._news.clear()
                await self._news.wait()

        return self._run(wait())

    def ask(self, method, parameters):
        async def send():
            return await self.client.protocol.send_request_async(method, parameters)

        return self._run(send())

    def position(self, name, marked):
        before = self.texts[name][: self.texts[name].index(marked.replace("|", "")) + marked.index("|")]
        return self.end_of(before)

    def end_of(self, text):
        codec, size = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[self.encoding]
        return lsp.Position(text.count("\n"), len(text.rpartition("\n")[2].encode(codec)) // size)

    def at(self, method, name, place, **more):
        method = f"textDocument/{method}"
        position = self.position(name, place) if isinstance(place, str) else place
        return self.ask(
            method, lsp.METHOD_TO_TYPES[method][2](text_document=self.document(name), position=position, **more)
        )

    def hover(self, name, place):
        found = self.at("hover", name, place)
        return found and found.contents.value

    def line_at(self, location):
        """The file's name, and its line from where the location starts."""
        name, start = self.name(location.uri), location.range.start
        return Path(name).name, re.split("\r?\n", self.text(name))[start.line][start.character :]

    def definition(self, name, place):
        return self.line_at(self.at("definition", name, place)[0])

    def completions(self, name, marked):
        self.type(name, marked.replace("|", ""))
        found = self.at("completion", name, self.end_of(marked.partition("|")[0]))
        return [item.label for item in found.items] if found else []

    def actions(self, name, diagnostic):
        context = lsp.CodeActionContext([diagnostic])
        return self.ask("textDocument/codeAction", lsp.CodeActionParams(self.document(name), diagnostic.range, context))

    def colours(self, name):
        """Each token's text and kind."""
        found = self.ask("textDocument/semanticTokens/full", lsp.SemanticTokensParams(self.document(name)))
        legend, lines = self.capabilities.semantic_tokens_provider.legend.token_types, self.texts[name].split("\n")
        tokens, line, column = [], 0, 0
        for down, right, length, kind, _ in zip(*[iter(found.data if found else ())] * 5, strict=True):
            line, column = line + down, right if down else column + right
            tokens.append((lines[line][column : column + length], legend[kind]))
        return tokens

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_text(encoding="utf-8")

    def edited(self, edit):
        """The texts that the edit would give, which are in ASCII."""
        texts = {}
        for uri, changes in edit.changes.items():
            text = self.text(self.name(uri))
            starts = [0, *(found.end() for found in re.finditer("\n", text))]
            for change in sorted(changes, key=lambda each: each.range.start, reverse=True):
                start, end = (starts[each.line] + each.character for each in (change.range.start, change.range.end))
                text = text[:start] + change.new_text + text[end:]
            texts[self.name(uri)] = text
        return texts


@pytest.fixture(scope="session")
def _shared_editor(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("workspace"), tmp_path_factory.mktemp("settings"))
    yield editor
    assert "Traceback" not in editor.quit()


@pytest.fixture
def editor(_shared_editor, tmp_path):
    """With an empty workspace."""
    _shared_editor.move_to(tmp_path)
    yield _shared_editor
    complaints, _shared_editor.complaints = _shared_editor.complaints, []
    assert complaints == []


@pytest.fixture
def new_editor():
    return Editor


@pytest.fixture
def poly(editor):
    """The example's text, which is saved and open as poly.yaml."""
    editor.save("poly.yaml", POLY)
    assert editor.show("poly.yaml", POLY) == []
    return POLY
