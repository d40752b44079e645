"""The error for definitions that cannot be loaded."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TextIO

    from odsgen.compiler.diagnostics import Diagnostic


class DefinitionError(Exception):
    """A definition or its hook module has mistakes. `diagnostics` holds those that the compiler found."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message.removesuffix("\n"))
        self.diagnostics = diagnostics

    def render(self, stream: TextIO) -> str:
        """The lines to write to the stream, in colour if it is a terminal."""
        if not self.diagnostics:
            return f"{self}\n"
        from odsgen.compiler.diagnostics import render_text, wants_color

        return render_text(self.diagnostics, color=wants_color(stream))
