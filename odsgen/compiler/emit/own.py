"""A back end of the user's own: one template, which gives one file for each dialect."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from odsgen.compiler.emit.exported import Exported
from odsgen.compiler.emit.templating import Templates
from odsgen.compiler.emit.views import DialectView
from odsgen.compiler.model.definitions import Dialect


def exporter(template: Path) -> Callable[[Dialect], Exported]:
    """The template can include those beside it. Raises `OSError` if it cannot be read."""
    template.open("rb").close()
    templates = Templates([template.parent])

    def export(dialect: Dialect) -> Exported:
        text = templates.render(template.name, dialect=DialectView(dialect))
        return Exported({f"{dialect.name}.{template.stem}": text})

    return export
