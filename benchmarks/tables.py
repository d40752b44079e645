"""Results as Markdown tables that also read well in a terminal, and the limits that they miss."""

from dataclasses import dataclass, field


@dataclass
class Table:
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)

    def add(self, *cells: object) -> None:
        self.rows.append(tuple(map(str, cells)))

    def limit(self, subject: str, value: float, most: float | None, unit: str) -> str:
        """The text for a cell that states a limit. A value above it is recorded as a miss."""
        if most is None:
            return ""
        if value <= most:
            return f"{most:,g}{unit}"
        self.misses.append(f"{subject}: {value:,.2f}{unit} is above the limit of {most:,g}{unit}")
        return f"{most:,g}{unit}, missed"

    def __str__(self) -> str:
        first, *widths = (max(map(len, column)) for column in zip(self.columns, *self.rows, strict=True))
        rule = ("-" * first, *(":".rjust(width, "-") for width in widths))
        lines = [
            " | ".join([name.ljust(first), *map(str.rjust, cells, widths)])
            for name, *cells in (self.columns, rule, *self.rows)
        ]
        return f"### {self.title}\n\n" + "".join(f"| {line} |\n" for line in lines)
