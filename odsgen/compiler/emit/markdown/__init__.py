"""The Markdown back end: a reference page for a dialect."""

from odsgen.compiler.emit.markdown.render import export_markdown

__all__ = ["export_markdown"]
