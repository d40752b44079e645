"""Names that generated code makes up for itself: of helper functions, imports and variables."""

from __future__ import annotations

import re

from odsgen.compiler.model.python_names import RESERVED


def private_name(text: str) -> str:
    """`TensorOf<[F32]>` gives `_tensor_of_f32`."""
    words = re.findall(r"[A-Z]+(?![a-z])[0-9]*|[A-Za-z][a-z]*[0-9]*|[0-9]+", text.replace("|", " or "))
    return "_" + ("_".join(words).lower()[:60].strip("_") or "constraint")


class Namer:
    """Hands out names that differ from one another and from those already `taken`."""

    def __init__(self, taken: frozenset[str] | set[str] = RESERVED) -> None:
        self.taken = set(taken)

    def fresh(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self.taken:
            number += 1
            name = f"{wanted}_{number}"
        self.taken.add(name)
        return name
