"""An IR file as `opt` reads it, and messages that point into it."""

from __future__ import annotations

from odsgen import files
from odsgen.cli import streams

_BYTECODE_MAGIC = b"ML\xefR"
_LLVM_BITCODE_MAGIC = b"BC\xc0\xde"
_PRINT_WITH_JAX = (
    "import sys; from jax.interpreters.mlir import make_ir_context as new;"
    " from jax.extend.mlir import deserialize_portable_artifact as read; print(read(sys.stdin.buffer.read(), new()))"
)


def _bytecode_advice(data: bytes, path: str) -> str:
    """Bytecode holds the names of its dialects, and mlir-opt has none of StableHLO's."""
    import shlex

    if any(dialect + b"\0" in data for dialect in (b"stablehlo", b"vhlo", b"chlo")):
        command = f"python -c '{_PRINT_WITH_JAX}' < {shlex.quote(path)}"
        return f"this is MLIR bytecode of StableHLO, and odsgen reads only text; with JAX, this prints it: {command}"
    return f"this is MLIR bytecode, and odsgen reads only text; this prints it: mlir-opt < {shlex.quote(path)}"


class InputFile:
    """The text of a file, or of standard input for `-`. If it is not text, `fault` says what it is."""

    def __init__(self, path: str) -> None:
        self.name = "<stdin>" if path == "-" else path
        self.text = ""
        self.fault: str | None = None
        self._lines: list[str] | None = None
        data = streams.read_input() if path == "-" else files.read_bytes(path)
        if data.startswith(_BYTECODE_MAGIC):
            self.fault = _bytecode_advice(data, "FILE" if path == "-" else path)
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
