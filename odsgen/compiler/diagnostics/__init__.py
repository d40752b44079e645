"""Mistakes in definitions, as data: where they are, how they are collected, and how they are shown."""

from odsgen.compiler.diagnostics.rendering import as_json as as_json
from odsgen.compiler.diagnostics.rendering import render_json as render_json
from odsgen.compiler.diagnostics.rendering import render_text as render_text
from odsgen.compiler.diagnostics.rendering import wants_color as wants_color
from odsgen.compiler.diagnostics.report import Diagnostic as Diagnostic
from odsgen.compiler.diagnostics.report import Note as Note
from odsgen.compiler.diagnostics.report import Report as Report
from odsgen.compiler.diagnostics.report import Severity as Severity
from odsgen.compiler.diagnostics.source import SourceFile as SourceFile
from odsgen.compiler.diagnostics.source import Span as Span
from odsgen.suggestions import did_you_mean as did_you_mean
