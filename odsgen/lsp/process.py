"""The server as a process that speaks on standard input and output."""

from __future__ import annotations

import gc
import logging
import os
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from pygls.exceptions import JsonRpcException

from odsgen.lsp.requests import answer_requests
from odsgen.lsp.server import Server, follow_the_editor

_STACK_SIZE = 64 << 20  # Threads get less than the limits on nesting need.


def _is_fault(record: logging.LogRecord) -> bool:
    """pygls would also log each refusal, and each cancellation that came too late."""
    error = record.exc_info[1] if record.exc_info else None
    return record.levelno >= logging.ERROR and not isinstance(error, JsonRpcException)


def serve(allowed: Iterable[Path]) -> int:
    """Returns the exit status that the protocol asks for. Its threads may still be in a hook."""
    # A hook that prints or reads must not get into the conversation.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if os.path.basename(sys.argv[0]) == "__main__.py" and not sys.flags.safe_path:
        del sys.path[0]  # `python -m` has put the workspace there.
    threading.stack_size(_STACK_SIZE)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    server = Server(allowed)
    follow_the_editor(server)
    answer_requests(server)
    gc.freeze()
    gc.set_threshold(30_000, 10, 20)  # Full collections are mostly left to the session's idle moments.
    gc.enable()
    server.start_io(incoming, outgoing)
    server.session.stop()
    return int(not server.protocol._shutdown)
