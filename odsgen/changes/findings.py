"""One difference between two versions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from odsgen.compiler.diagnostics import Diagnostic, Span

Code = Literal["breaks-ir", "breaks-python", "may-break-ir", "added"]


@dataclass(frozen=True)
class Change:
    code: Code
    subject: str  # Such as `poly.add`, `!poly.poly` or `poly`.
    span: Span
    message: str
    example: str | None = None  # IR that the old version reads, and the new one refuses or reads as something else.

    @property
    def is_break(self) -> bool:
        return self.code.startswith("breaks-")

    @property
    def diagnostic(self) -> Diagnostic:
        advice = self.example and f"the old definition reads this:\n{self.example.rstrip()}"
        return Diagnostic("error" if self.is_break else "warning", self.code, self.span, self.message, advice)
