"""The records of one `.td` file, as they are collected."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import yaml

from odsgen.compiler.diagnostics import Span
from odsgen.compiler.emit.exported import Loss
from odsgen.compiler.emit.tablegen import text
from odsgen.compiler.emit.tablegen.names import Names
from odsgen.compiler.model.definitions import Dialect
from odsgen.compiler.model.sorts import Class
from odsgen.compiler.model.written import as_map
from odsgen.compiler.readback.plans import Planner


@dataclass
class Record:
    name: str
    base: str
    lets: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)  # New ones, by type and name.
    losses: list[Loss] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)  # Members of its C++ class.
    definitions: list[str] = field(default_factory=list)

    def document(self, summary: str, description: str) -> None:
        if summary:
            self.lets["summary"] = text.summary(summary)
        if description:
            self.lets["description"] = text.description(description)

    def keep_source(self, source: Mapping[str, object]) -> None:
        """Leave a piece of the definition for `odsgen import`."""
        dumped = yaml.safe_dump(dict(source), sort_keys=False, allow_unicode=True, width=1 << 30)
        self.fields["string odsgenSource"] = "\n  ".join(map(text.string, dumped.splitlines(keepends=True)))


class Unit:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.written = dialect.quote()
        self.prefix = text.record_prefix(dialect.name)
        self.namespace = text.namespace(dialect.name)
        self.names = Names(dialect)
        self.planner = Planner(dialect.find_definition)
        self.support: set[str] = set()  # Which of the headers "ops" and "types" the records need.
        self.enum_tables: dict[str, str] = {}
        self.own_syntax: list[Class] = []  # Of the types and attributes that have a parser and printer in C++.
        self.records: list[Record] = []
        self.losses: list[Loss] = []
        self.references: dict[object, str] = {}
        classes = [each.cls.name for each in (*dialect.types, *dialect.attributes)]
        classes += [interface.name for interface in dialect.interfaces]
        self.class_names = {*classes, *(op.class_name for op in dialect.ops), *(enum.name for enum in dialect.enums)}
        self._taken = {self.record_name(name) for name in (*self.class_names, "Dialect")}

    def record_name(self, name: str) -> str:
        return f"{self.prefix}_{text.identifier(name)}"

    def fresh_name(self, stem: str) -> str:
        name, number = self.record_name(stem), 1
        while name in self._taken:
            number += 1
            name = f"{self.record_name(stem)}{number}"
        self._taken.add(name)
        return name

    def add(self, record: Record, *, first: bool = False) -> str:
        for key, pieces in ("extraClassDeclaration", record.declarations), ("extraClassDefinition", record.definitions):
            if pieces:
                record.lets[key] = text.block("\n".join(pieces))
        self.records.insert(0 if first else len(self.records), record)
        return record.name

    def declares(self, section: str, name: str) -> bool:
        return name in as_map(self.written.sections.get(section))

    def lose(self, record: Record, owner: str, what: str, span: Span) -> None:
        loss = Loss(owner, what, span)
        if loss not in record.losses:
            record.losses.append(loss)
            self.losses.append(loss)

    @contextmanager
    def losing(self, record: Record, owner: str, what: str, span: Span) -> Iterator[None]:
        """Leave out `what` if it cannot be stated, and say so."""
        try:
            yield
        except text.InexpressibleError as reason:
            self.lose(record, owner, f"{what} is left out: it {reason}", span)
