"""Mistakes in definitions, as data: where they are, how they are collected, and how they are shown."""

from odsgen.compiler.diagnostics.rendering import render_json, render_text, wants_color
from odsgen.compiler.diagnostics.report import Diagnostic, Note, Report, Severity
from odsgen.compiler.diagnostics.source import SourceFile, Span
from odsgen.suggestions import did_you_mean

__all__ = [
    "Diagnostic",
    "Note",
    "Report",
    "Severity",
    "SourceFile",
    "Span",
    "did_you_mean",
    "render_json",
    "render_text",
    "wants_color",
]
