"""What an export gives: files, and the parts of the definition that the other language cannot state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from odsgen.compiler.diagnostics import Span


@dataclass(frozen=True)
class Loss:
    owner: str  # Such as `poly.add`.
    what: str
    span: Span

    def __str__(self) -> str:
        return " ".join(f"{self.owner}: {self.what}".split())


@dataclass(frozen=True)
class Exported:
    files: Mapping[str, str]  # By name.
    losses: tuple[Loss, ...] = ()
