"""The Markdown back end: a reference page for a dialect."""

from odsgen.compiler.emit.markdown.render import export_markdown as export_markdown
