"""TableGen's records, as `llvm-tblgen --dump-json` gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

# The files of MLIR itself that define ODS's stock, by their names as a dump gives them.
_STOCK_FILE = re.compile(r"(Common(Attr|Type)Constraints|Constraints|OpBase|AttrTypeBase|Builtin\w+)\.td")
_WRAPPERS = ("Variadic", "Optional", "OptionalAttr", "DefaultValuedAttr", "DefaultValuedOptionalAttr", "EnumCase")


class Dump:
    """The records of one file and all that it includes."""

    def __init__(self, path: Path, data: dict[str, Any]) -> None:
        self.path = path
        self.name = path.name
        self._instances: dict[str, list[str]] = data["!instanceof"]
        self._records = {key: Record(self, key, fields) for key, fields in data.items() if not key.startswith("!")}

    def __getitem__(self, name: str) -> Record:
        return self._records[name]

    def all(self, cls: str) -> list[Record]:
        """The records of a class, in the order of their files' lines."""
        return sorted((self[name] for name in self._instances.get(cls, ())), key=lambda record: record.place)

    @cached_property
    def constraints_by_predicate(self) -> dict[Record, list[Record]]:
        found: dict[Record, list[Record]] = {}
        for record in (*self.all("TypeConstraint"), *self.all("Attr")):
            if not record.is_a(*_WRAPPERS) and (predicate := record.link("predicate")):
                found.setdefault(predicate, []).append(record)
        return found


@dataclass(frozen=True)
class Dag:
    """`(operator:$name argument:$name, ...)`. An argument that has only a name is None."""

    operator: Record
    name: str
    arguments: tuple[tuple[Dag | Record | str | None, str], ...]


class Record:
    """A field that is missing or unset reads as empty."""

    def __init__(self, dump: Dump, name: str, fields: dict[str, Any]) -> None:
        self.dump = dump
        self.name = name
        self.classes: list[str] = fields["!superclasses"]
        self.is_anonymous: bool = fields.get("!anonymous", False)
        self._fields = fields

    def is_a(self, *classes: str) -> bool:
        return any(cls in self.classes for cls in classes)

    def has(self, field: str) -> bool:
        return self._fields.get(field) is not None

    def text(self, field: str) -> str:
        value = self._fields.get(field)
        return value.strip() if isinstance(value, str) else ""

    def raw_text(self, field: str) -> str:
        value = self._fields.get(field)
        return value if isinstance(value, str) else ""

    def number(self, field: str, default: int = 0) -> int:
        value = self._fields.get(field)
        return value if isinstance(value, int) else default

    def texts(self, field: str) -> list[str]:
        return [item for item in self._fields.get(field) or () if isinstance(item, str)]

    def link(self, field: str) -> Record | None:
        value = self._fields.get(field)
        return self.dump[value["def"]] if isinstance(value, dict) and "def" in value else None

    def links(self, field: str) -> list[Record]:
        return [self.dump[item["def"]] for item in self._fields.get(field) or () if isinstance(item, dict)]

    def dag(self, field: str) -> Iterator[tuple[Record | str, str]]:
        """Each argument of a dag, and its name, which may be empty."""
        for value, name in (self._fields.get(field) or {}).get("args", ()):
            yield self.dump[value["def"]] if isinstance(value, dict) else str(value), name or ""

    def trees(self, field: str) -> list[Dag]:
        """The dag, or list of dags, with all that is nested in them."""
        value = self._fields.get(field) or []
        return [self._tree(each) for each in (value if isinstance(value, list) else [value])]

    def _tree(self, dag: dict[str, Any]) -> Dag:
        def read(value: Any) -> Dag | Record | str | None:
            if not isinstance(value, dict):
                return None if value is None else str(value)
            return self._tree(value) if "operator" in value else self.dump[value["def"]]

        arguments = tuple((read(value), name or "") for value, name in dag["args"])
        return Dag(self.dump[dag["operator"]["def"]], dag.get("name") or "", arguments)

    def fields_of_class(self, cls: str) -> list[str]:
        """The names of the fields, and of the arguments, that hold a record of that class."""
        held = [*((self.link(name), name) for name in self._fields), *self.dag("arguments")]
        return [name for value, name in held if isinstance(value, Record) and value.is_a(cls)]

    def operator(self, field: str) -> Record | None:
        """What a dag starts with."""
        value = (self._fields.get(field) or {}).get("operator")
        return self.dump[value["def"]] if isinstance(value, dict) and "def" in value else None

    @cached_property
    def place(self) -> tuple[str, int]:
        """The file and line that made it; for a multiclass, those of the `defm`."""
        file, _, line = (self._fields.get("!locs") or [""])[-1].rpartition(":")
        return file, int(line) if line.isdigit() else 0

    @property
    def is_in_main_file(self) -> bool:
        """Whether it is in the file that was given, not in one that this includes."""
        return self.place[0].partition(".")[0] == self.dump.name.partition(".")[0]

    @property
    def is_stock(self) -> bool:
        """Whether MLIR itself defines it under this name."""
        return not self.is_anonymous and bool(_STOCK_FILE.fullmatch(self.place[0]) or not self.place[0])

    @property
    def short_name(self) -> str:
        """The name without the prefix that by custom stands for the dialect."""
        prefix, _, rest = self.name.partition("_")
        return rest if prefix and rest[:1].isalpha() else self.name

    @property
    def summary(self) -> str:
        return " ".join(self.text("summary").split())

    @property
    def dialect_name(self) -> str:
        dialect = self.link("opDialect") or self.link("dialect")
        return dialect.text("name") if dialect else ""
