"""The error for a slip in a user's template."""

from __future__ import annotations

from odsgen.compiler.diagnostics import Diagnostic, Span


class TemplateError(Exception):
    def __init__(self, span: Span, message: str, help: str | None = None) -> None:
        super().__init__(f"{span}: {message}")
        self.diagnostic = Diagnostic("error", "bad-template", span, message, help)
