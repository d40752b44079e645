"""An IR file as `opt` reads it, and messages that point into it."""

from __future__ import annotations

from odsgen import files
from odsgen.cli import streams

_BYTECODE_MAGIC = b"ML\xefR"
_LLVM_BITCODE_MAGIC = b"BC\xc0\xde"


class InputFile:
    """The text of a file, or of standard input for `-`. If it is not text, `fault` says what it is."""

    def __init__(self, path: str) -> None:
        self.name = "<stdin>" if path == "-" else path
        self.text = ""
        self.fault: str | None = None
        self._lines: list[str] | None = None
        data = streams.read_input() if path == "-" else files.read_bytes(path)
        if data.startswith(_BYTECODE_MAGIC):
            self.fault = "this is MLIR bytecode, and odsgen reads only text; run it through mlir-opt first"
        elif data.startswith(_LLVM_BITCODE_MAGIC):
            self.fault = "this is LLVM bitcode, not MLIR text"
        else:
            try:
                self.text = files.decode(data)
            except UnicodeError as error:
                self.fault = str(error)

    @property
    def lines(self) -> list[str]:
        if self._lines is None:
            self._lines = self.text.split("\n")
        return self._lines

    def report(self, line: int, column: int, severity: str, message: str) -> None:
        """Write a diagnostic with its source line and a caret."""
        text = f"{self.name}:{line}:{column}: {severity}: {message}\n"
        if 0 < line <= len(self.lines) and (source := self.lines[line - 1]):
            text += f"{source.expandtabs()}\n{' ' * len(source[: max(column - 1, 0)].expandtabs())}^\n"
        streams.write_error(text)
