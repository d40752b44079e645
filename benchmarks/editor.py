"""How long `odsgen lsp` takes from an edit to its error. Run it with `python benchmarks/editor.py`."""

from __future__ import annotations

import asyncio
import re
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

ROOT = Path(__file__).resolve().parent.parent
FILES = ("examples/poly/poly.yaml", "defs/llvm/memory.yaml", "defs/stablehlo/reductions.yaml")
RUNS = 9


async def main() -> None:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda parameters: published.put_nowait(parameters))
    await client.start_io(sys.executable, "-m", "odsgen", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=ROOT.as_uri()))
    client.initialized(lsp.InitializedParams())

    async def findings(uri: str, version: int, *, has_some: bool) -> None:
        while (
            (each := await published.get()).uri != uri or each.version != version or bool(each.diagnostics) != has_some
        ):
            pass

    for name in FILES:
        uri, text, times = (ROOT / name).as_uri(), (ROOT / name).read_text(encoding="utf-8"), []
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "yaml", 0, text)))
        await findings(uri, 0, has_some=False)
        head, mark, ops = text.partition("\nops:\n")
        for version in range(1, RUNS + 1):
            misspelt = head + mark + re.sub(r"\$(\w+)", rf"$\1_{version}", ops, count=1)
            document = lsp.VersionedTextDocumentIdentifier(version=version, uri=uri)
            change = lsp.TextDocumentContentChangeWholeDocument(misspelt)
            start = time.monotonic()
            client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
            await findings(uri, version, has_some=True)
            times.append(time.monotonic() - start)
        client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
        print(f"{name}: median {statistics.median(times) * 1000:.0f} ms, at most {max(times) * 1000:.0f} ms")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    asyncio.run(main())
