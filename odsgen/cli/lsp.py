"""`odsgen lsp`: serve an editor."""

import os
from importlib.util import find_spec
from pathlib import Path

from odsgen.cli.arguments import Arguments, Command, CommandError, Flag, UsageError
from odsgen.cli.progress import progress


def run(arguments: Arguments) -> int:
    if arguments.positional:
        raise UsageError("it takes no files", "an editor starts it, and tells it the workspace")
    if find_spec("pygls") is None:
        raise CommandError("the language server needs pygls: pip install 'odsgen[lsp]'")
    from odsgen.lsp.process import serve

    progress.stop()
    # Python would wait for each thread, and one may be in a hook that never returns.
    os._exit(serve(Path(os.path.realpath(folder)) for folder in arguments.values("allow-hooks")))


COMMAND = Command(
    run,
    "[OPTIONS]",
    "It speaks the Language Server Protocol on standard input and output, about definitions and IR.",
    (
        Flag("allow-hooks", "run the hook modules in this folder without asking; may be repeated", "DIR"),
        Flag("stdio", "has no effect; some editors pass it"),
    ),
)
