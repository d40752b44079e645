"""The Jinja environment that all back ends share, with a user's templates in front of the stock ones."""

from __future__ import annotations
import __future__

import errno
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from odsgen.compiler.diagnostics import SourceFile, Span
from odsgen.compiler.resources import TEMPLATES

if TYPE_CHECKING:
    from jinja2 import Environment


class Templates:
    """Looks in the `folders` first. There, `odsgen/...` names the stock template."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = tuple(folders)
        self.files_read: dict[str, bytes | None] = {}
        """Each place in the folders where a template was looked for, by absolute path, with what was there."""
        self.sources: dict[str, SourceFile] = {}
        """The user's templates that were loaded, by path."""

    @classmethod
    def for_python(cls, folders: Sequence[str]) -> Templates:
        """Raises `OSError` for a folder that is missing, or that would change nothing."""
        for folder in folders:
            os.listdir(folder)
            if not any(cls([Path(folder)]).replaces(f"python/{name}") for name in os.listdir(TEMPLATES / "python")):
                problem = "no template here has the name of a stock one, such as python/op.py.jinja"
                raise FileNotFoundError(errno.ENOENT, problem, folder)
        return cls([*map(Path, folders)]) if folders else STOCK

    @cached_property
    def _environment(self) -> Environment:
        from odsgen.compiler.emit.jinja.environment import environment  # `odsgen check` does without.

        return environment(self)

    def replaces(self, name: str) -> bool:
        return any((folder / name).is_file() for folder in self.folders)

    def replaced_blocks(self, name: str) -> Sequence[str]:
        if not self.replaces(name):
            return ()
        from odsgen.compiler.emit.jinja.environment import replaced_blocks

        with self._locating():
            return replaced_blocks(self._environment, name)

    def render(self, name: str, /, **values: object) -> str:
        with self._locating():
            return self._environment.get_template(name).render(values)

    @contextmanager
    def _locating(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            from odsgen.compiler.emit.jinja.slips import located

            raise located(error, self.sources) from None

    def render_python(self, name: str, origin: Span, /, **values: object) -> str:
        """The text is compiled before it is given out. `origin` is the definition that it is for."""
        text = self.render(name, **values)
        try:
            if self.folders or not _compiles_in_pieces(text):
                compile(text, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            from odsgen.compiler.emit.jinja.slips import invalid_python

            raise invalid_python(error, self, name, values, origin) from None
        return text


def _compiles_in_pieces(module: str) -> bool:
    """All at once, Python needs 4 KB for each line. False proves nothing: a cut may be in a string."""
    try:
        for piece in re.split(r"\n\n\n(?=class |def )", module):
            compile(piece, "", "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


STOCK = Templates()
render = STOCK.render
