"""Explains a YAML syntax error by its likely cause and cure, and steps over it where that is safe."""

from __future__ import annotations

import re

import yaml

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Note, Report, Span
from odsgen.compiler.load.composer import TOO_DEEP
from odsgen.compiler.load.parser_input import ParserInput
from odsgen.compiler.load.traps import quoted

# A line's indentation and dashes, its key if it has one, and an anchor; the value follows.
_ENTRY = r"""( *(?:- +)*)((?:"[^"\n]*"|'[^'\n]*'|[^\s"'`\[{#@%|>](?:(?! #).)*?):(?:[ \t]+|$))?(?:&\S+ +)?"""
_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:''|[^'])*'"""


@frozen.value
class SyntaxProblem:
    """What the parser says, at which offset; what it was reading; and the outermost bracket that was open."""

    message: str
    offset: int
    context: str
    context_offset: int
    open_flow_start: int | None

    @classmethod
    def of(cls, error: yaml.MarkedYAMLError, open_flow_start: int | None) -> SyntaxProblem:
        offset = error.problem_mark.index if error.problem_mark else 0
        context_offset = error.context_mark.index if error.context_mark else offset
        return cls(error.problem or "", offset, error.context or "", context_offset, open_flow_start)


@frozen.value
class _Value:
    """The value of a `key: value` or `- value` line, with the deeper lines that continue it."""

    start: int
    end: int
    text: str


@frozen.value
class _Cause:
    code: str
    message: str
    help: str
    start: int
    end: int


def report_syntax_error(problem: SyntaxProblem, parser_input: ParserInput, report: Report) -> bool:
    """Report the problem. Says whether the input has been mended, so that reading it again gets further."""
    text, source = parser_input.text, parser_input.source
    offset = min(problem.offset, len(text))
    line_start = text.rfind("\n", 0, offset) + 1
    if "nesting depth" in problem.message:  # libyaml looks ahead, and can reach its own, higher limit first.
        report.error("yaml-limit", Span(source, offset, offset + 1), TOO_DEEP)
        return False
    if text[offset : offset + 1] == "\t":
        if parser_input.blank_idle_tabs():
            return True
        _report_tabs(parser_input, offset, report)
        return False
    value = _value_around(text, offset if problem.open_flow_start is None else problem.open_flow_start)
    if value and offset <= value.end and (cause := _missing_quotes(problem, value, text, line_start)):
        span = Span(source, cause.start, cause.end)
        report.error(cause.code, span, cause.message, help=parser_input.restore(cause.help))
        parser_input.mask(value.start, value.end)
        return True
    _report_structure(problem, parser_input, offset, report)
    return False


def _report_tabs(parser_input: ParserInput, offset: int, report: Report) -> None:
    """One error for all the lines from here on: they have one cure."""
    later = len(re.findall(r"\n *\t", parser_input.text[offset:]))
    help = "indent with spaces" + (f", here and on {later} more line{'s' * (later > 1)}" if later else "")
    span = Span(parser_input.source, offset, offset + 1)
    report.error("tab-indentation", span, "YAML does not allow a tab for indentation", help=help)


def _value_around(text: str, offset: int) -> _Value | None:
    """The value that starts on the offset's line or, if that line continues one, further up."""
    line_start = text.rfind("\n", 0, offset) + 1
    while True:
        entry = re.compile(_ENTRY, re.MULTILINE).match(text, line_start)
        if entry and (entry[2] or "-" in entry[1]) and entry.end() <= offset:
            break
        if line_start == 0:
            return None
        line_start = text.rfind("\n", 0, line_start - 1) + 1
    indent = len(entry[1]) if entry[2] else entry[1].rindex("-")
    lines = re.compile(rf"\s*(.*(?:\n+(?: {{{indent + 1},}}\S| {{{indent}}}[\]}}]).*)*)").match(text, entry.end())
    if not lines or not lines.start(1) <= offset <= lines.end():
        return None
    if "\n" in text[entry.end() : lines.start(1)] and _is_entry(text, text.rfind("\n", 0, lines.start(1)) + 1):
        return None  # A nested block, not a scalar.
    return _Value(lines.start(1), lines.end(), lines[1].rstrip())


def _is_entry(text: str, line_start: int) -> bool:
    entry = re.compile(_ENTRY, re.MULTILINE).match(text, line_start)
    return bool(entry and (entry[2] or "-" in entry[1]))


def _missing_quotes(problem: SyntaxProblem, value: _Value, text: str, line_start: int) -> _Cause | None:
    """The cause, if it is that YAML reads something into a value that was meant as plain text."""
    offset, first = problem.offset, value.text[:1]
    char = text[offset : offset + 1]
    on_first_line = line_start <= value.start
    cure = f"quote the value: {quoted(value.text)}" if len(value.text) < 80 else "quote the value"

    def needs_quotes(message: str, at: int = offset) -> _Cause:
        return _Cause("needs-quotes", message, f"{cure}, or write it on the lines after '>-'", at, at + 1)

    if "escape" in problem.message or "hexdecimal" in problem.message or "hexadecimal" in problem.message:
        at = text.rfind("\\", 0, offset + 1)
        help = "double the backslash, or use single quotes"
        return _Cause(
            "yaml-syntax", "in double quotes a backslash starts an escape, and this is none", help, at, at + 2
        )
    if first in ("[", "{"):
        return _flow_cause(problem, value, text)
    if first in ("'", '"'):
        closed = re.match(_QUOTED, value.text)
        if closed and on_first_line and offset >= value.start + closed.end():
            return needs_quotes("the value goes on after its closing quote")
        return None
    if first in ("|", ">"):
        return needs_quotes(f"text cannot follow '{first}' on its line", value.start) if on_first_line else None
    if first == "`":
        return needs_quotes("a YAML value cannot start with a backtick", value.start)
    if first and first in "@%*&!,]}?:-" and on_first_line and (offset == value.start or first in "*&!"):
        return needs_quotes(f"a YAML value cannot start with '{first}'", value.start)
    if char == ":" and (on_first_line or not re.fullmatch(r" *[\w.-]+", text[line_start:offset])):
        return needs_quotes("YAML takes ':' before a space or a line end for the end of a key")
    comment = re.compile(r"(?<=\s)#.*").search(text, value.start, max(line_start, value.start))
    if comment and not _is_entry(text, line_start):
        help = "move the comment; if '#' is part of the value, quote the value"
        message = "' #' starts a YAML comment, which cuts the value short"
        return _Cause("cut-by-comment", message, help, *comment.span())
    return None


def _flow_cause(problem: SyntaxProblem, value: _Value, text: str) -> _Cause | None:
    offset = problem.offset
    container = "list" if value.text[0] == "[" else "map"
    # Blanked so that what is properly quoted is not blamed.
    bare = re.sub(rf"(?<=[\s,\[{{])(?:{_QUOTED})", lambda match: "_" * len(match[0]), value.text)
    for call in re.finditer(r"[\w.$]+[<(\[]", bare):
        start, end = value.start + call.start(), value.start + _end_of_brackets(bare, call.end() - 1)
        if start <= offset <= end + 1 and re.search(r"[,\[{]", text[start:end]) and end > value.start:
            start = value.start + _start_of_entry(bare, call.start())
            end = value.start + _end_of_entry(bare, end - value.start)
            whole = " ".join(text[start:end].split())
            message = f"'{whole}' is cut in two: YAML takes its commas and brackets for those of the flow {container}"
            help = f"quote the entry, as in {quoted(whole)}, or write the {container} with one entry on each line"
            return _Cause("cut-by-comma", message, help, start, end)
    help = f"quote the entry, or write the {container} with one entry on each line"
    if comment := re.search(r"(?<=\s)#\S.*[\]}].*", bare):
        message = f"' #' starts a YAML comment, which cuts the flow {container} short"
        return _Cause("cut-by-comment", message, help, value.start + comment.start(), value.start + comment.end())
    char = text[offset : offset + 1]
    if char == "`" or "`" in bare[max(offset - value.start - 1, 0) : offset - value.start + 2]:
        message = f"a format with backticks cannot stand unquoted in a YAML flow {container}"
        return _Cause("needs-quotes", message, help, offset, offset + 1)
    closed = _end_of_brackets(bare, 0)
    if closed and offset >= value.start + closed and "\n" not in bare[closed : offset - value.start]:
        if char in ("]", "}", ","):
            return None
        message = f"YAML takes a value that starts with '{value.text[0]}' for a {container}"
        return _Cause("needs-quotes", message, f"quote the value: {quoted(value.text)}", value.start, value.start + 1)
    return None


def _start_of_entry(text: str, inside: int) -> int:
    """Where the scalar starts that has no comma or bracket before `inside`."""
    boundary = max(*(text.rfind(mark, 0, inside) for mark in ("[", "{", ",", ": ")), 0) + 1
    return inside - len(text[boundary:inside].lstrip())


def _end_of_entry(text: str, inside: int) -> int:
    """Where the scalar was meant to end: at the first comma or closing bracket that is not its own."""
    while (mark := re.compile(r"(?<=\w)<(?!=)|[(\[]|\s*[,\]}\n]").search(text, inside)) and mark[0] in "<([":
        inside = _end_of_brackets(text, mark.start()) or mark.end()
    return mark.start() if mark else len(text)


def _end_of_brackets(text: str, start: int) -> int:
    """The offset after the bracket that closes the one at `start`; 0 if none does."""
    depth = 0
    for bracket in re.compile(r"(?<=\w)<(?!=)|[(\[{)\]}]|(?<=[^\s-])>(?!=)").finditer(text, start, start + 1000):
        depth += 1 if bracket[0] in "<([{" else -1
        if depth == 0:
            return bracket.end()
    return 0


def _report_structure(problem: SyntaxProblem, parser_input: ParserInput, offset: int, report: Report) -> None:
    text, source = parser_input.text, parser_input.source
    here = Span(source, offset, offset + 1)
    opening = Span(source, problem.context_offset, problem.context_offset + 1)
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    message, help, notes = f"this is not valid YAML: {problem.message}", None, []
    if "quoted scalar" in problem.context:
        here, message, help = opening, "this quote is never closed", f"end the text with {opening.text}"
    elif "simple key" in problem.context:
        here, message, help = opening, "expected 'key: value' on this line", "put ':' and a space after the key"
    elif "flow sequence" in problem.context or "flow mapping" in problem.context:
        closer = "]" if "sequence" in problem.context else "}"
        if here.line == opening.line:
            message, help = f"expected ',' or '{closer}'", "if this is part of a value, quote the value"
        else:
            notes = [Note(here, f"expected ',' or '{closer}' before this")]
            here, message, help = opening, f"this '{opening.text}' is not closed", f"add the missing ',' or '{closer}'"
    elif text.startswith("```", offset):
        message, help = "this is a Markdown fence, not YAML", "remove the lines that start with ```"
    elif text[offset : offset + 1] == "`":
        report.error("needs-quotes", here, "a YAML key or value cannot start with a backtick", help="quote it")
        return
    elif "block" in problem.context and not line.strip():
        message = "this line does not fit the indentation of those above"
        help = "indent the entries of one map or list alike, and deeper than the key they belong to"
        notes = [Note(opening, "the enclosing block starts here")]
    elif "mapping values" in problem.message and (above := _bare_line_above(text, offset)):
        here, message, help = Span(source, *above), "expected 'key: value' on this line", "put ':' after the key"
    elif "mapping values" in problem.message:
        here = Span(source, offset - len(line.lstrip()), offset + 1)
        message = "a key cannot stand here"
        help = "indent it like the key above; if this line continues a value, quote the value"
    if odd := re.compile(r"^.*?:([^\S \t\n])", re.MULTILINE).match(text, source.line_start(here.line)):
        here, help = Span(source, *odd.span(1)), "replace it with a plain space"
        message = f"YAML does not take U+{ord(odd[1]):04X} for the space after a ':'"
    report.error("yaml-syntax", here, message, help=help, notes=notes)


def _bare_line_above(text: str, offset: int) -> tuple[int, int] | None:
    """The start and end of the line above the offset's, if it has neither a key nor a dash."""
    above = text[: text.rfind("\n", 0, offset) + 1].rstrip()
    start = above.rfind("\n") + 1
    if not above or _is_entry(text, start):
        return None
    return len(above) - len(above[start:].lstrip()), len(above)
