"""The definitions and hook modules of a git revision, as files."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_WANTED = ("*.yaml", "*.yml", "*.json", "*.py")


class RevisionError(Exception):
    """Git cannot give the revision."""


@contextmanager
def checked_out(revision: str, near: Path) -> Iterator[Callable[[Path], Path]]:
    """Gives a function from a path in the repository around `near` to its copy. The repository is not touched."""
    folder = near if near.is_dir() else near.parent
    top = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel")).removesuffix("\n"))
    try:
        tree = _git(top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}").decode().strip()
    except RevisionError:
        raise RevisionError(f"the repository has no revision '{revision}'") from None
    with tempfile.TemporaryDirectory() as scratch:
        copy, index = Path(scratch, "old"), Path(scratch, "index")
        _git(top, "read-tree", tree, index=index)
        names = _git(top, "ls-files", "-z", "--", *_WANTED, index=index)
        _git(top, "checkout-index", "-z", "--stdin", f"--prefix={copy}/", index=index, given=names)
        yield lambda path: copy / path.resolve().relative_to(top) if path.resolve().is_relative_to(top) else path


def _git(folder: Path, *words: str, index: Path | None = None, given: bytes = b"") -> bytes:
    # In a commit hook, git sets these to paths that are relative to the top of the repository.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_INDEX_FILE")}
    environment |= {"GIT_INDEX_FILE": str(index)} if index else {}
    try:
        done = subprocess.run(["git", *words], cwd=folder, env=environment, input=given, capture_output=True)
    except FileNotFoundError:
        raise RevisionError("--against needs git, which is not installed") from None
    if done.returncode:
        raise RevisionError(f"git says: {done.stderr.decode(errors='replace').strip().removeprefix('fatal: ')}")
    return done.stdout
