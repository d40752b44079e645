"""How the `odsgen` process ends: at once, unless it has run Python of the user's."""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

is_own_process = False  # Whether the process ends with the command, so that nothing else sees what that changes.
_has_run_user_code = False


def note_user_code() -> None:
    """A hook module, a plugin or an installed package is about to run."""
    global _has_run_user_code
    _has_run_user_code = True


def end_process(status: int) -> NoReturn:
    """Freeing the IR can take as long as building it. But a user's code may have open files, and work to do at exit."""
    if not _has_run_user_code:
        os._exit(status)
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:  # That has been reported. Python would try again, complain, and change the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.enable()  # Without its last collection, Python may close a file before flushing the buffer in front of it.
    sys.exit(status)
