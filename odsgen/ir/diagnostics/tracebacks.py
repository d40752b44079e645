"""What a traceback says about the IR at hand and about users' hooks. A run that goes well pays nothing for this."""

from __future__ import annotations

import dis
from traceback import walk_tb
from types import ModuleType

from odsgen.ir.diagnostics.errors import Diagnostic
from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type
from odsgen.ir.reader.file_parser import FileParser
from odsgen.ir.reader.op_parser import OpParser
from odsgen.ir.reader.scanner import Scanner
from odsgen.ir.structure.blocks import Block, Region
from odsgen.ir.structure.operation import Operation
from odsgen.ir.writer.names import Names
from odsgen.ir.writer.printer import OpPrinter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from types import FrameType
    from typing import Any

# For each generated method that uses what hooks return: what that should be.
_WANTED = {
    "_parse": "a directive's parser returns one thing for each output, and a parse hook returns p.create(...)",
    "_parse_body": "a directive's parser returns one thing for each parameter",
    "_print": "a printer returns its text, as a str",
    "_spell_body": "a printer returns its text, as a str",
    "_result_names": "it returns pairs of a value and a str",
    "_argument_names": "it returns pairs of a value and a str",
}


def work_in_hand(error: BaseException) -> Diagnostic | None:
    """A note at the IR that was being read or worked on when `error` arose."""
    frames = _frames(error)
    while frames and _is_own(frames[0].f_globals):  # What a hook called says less than the hook.
        del frames[0]
    return _located(frames, "note", "")


def wrong_result(error: BaseException) -> Diagnostic | None:
    """An error that names the hook whose result made odsgen raise; None if no user's hook had a part in it."""
    if not isinstance(error, TypeError | AttributeError | ValueError):
        return None
    frames = _frames(error)
    for index, frame in enumerate(frames):
        if found := _caller_of_hooks(frame):
            cls, method = found
            function = getattr(cls, method)
            line = frame.f_lineno if frame.f_code is function.__code__ else None
            hooks = _hooks_called(function, line) or _hooks_called(function, None)
            if not hooks:
                return None
            problem = next((text for each in frames[: index + 1] for text in _misfits(each)), None)
            if isinstance(error, ValueError) and not problem and (index or type(error) is not ValueError):
                return None  # Unless unpacking raised it, it is about the input.
            name = cls.name if issubclass(cls, Operation) else f"{cls.dialect}.{cls.mnemonic}"
            message = f"'{name}' cannot use what {' or '.join(hooks)} returned: {problem or error}"
            diagnostic = _located(frames[index:], "error", message) or Diagnostic(message)
            diagnostic.notes = (Diagnostic(_WANTED[method], severity="help"),)
            return diagnostic
    return None


def _frames(error: BaseException) -> list[FrameType]:
    """Innermost first."""
    return [frame for frame, _ in walk_tb(error.__traceback__)][::-1]


def _is_own(names: dict[str, Any]) -> bool:
    return str(names.get("__name__")).startswith("odsgen.")


def _op_in(frame: FrameType) -> Operation | None:
    for name in ("self", "op"):
        if isinstance(op := frame.f_locals.get(name), Operation) and hasattr(op, "parent_block"):
            return op
    return None


def _located(frames: Sequence[FrameType], severity: str, message: str) -> Diagnostic | None:
    """At the first op or parser that the frames hold. Without a message, it says which that is."""
    for frame in frames:
        if op := _op_in(frame):
            what = ", in which ".join([f"this '{op.name}'", *_misfits(frame)][:2])
            return op._diagnostic(message or f"while working on {what}", severity)
        for p in map(frame.f_locals.get, ("p", "self")):
            if isinstance(p, Scanner):
                is_in_op = p.error_prefix or frame.f_code is FileParser._operation.__code__
                offset = p.op_offset if isinstance(p, OpParser) and is_in_op else p.pos
                what = p.error_prefix.strip() or "what comes before this"
                return Diagnostic(message or f"while reading {what}", severity=severity, source=p.source, offset=offset)
    return None


def _caller_of_hooks(frame: FrameType) -> tuple[Any, str] | None:
    """The class and its generated method, if the frame is that method's or uses what the method handed on."""
    code, variables, op = frame.f_code, frame.f_locals, _op_in(frame)
    owner = variables.get("self")
    if op and any(not isinstance(result._type, Type) for result in op.results):
        return type(op), "_parse"
    if code.co_name in _WANTED and not _is_own(frame.f_globals):
        return variables.get("cls") or type(owner), code.co_name
    if isinstance(owner, DialectType | DialectAttribute) and "spell" in code.co_name:
        return type(owner), "_spell_body"
    if isinstance(owner, FileParser) and not isinstance(variables.get("op"), Operation) and "op" in variables:
        owner.pos = owner.op_offset
        return owner._custom_class(owner.peek_keyword()), "_parse"
    if isinstance(owner, OpPrinter) and op and not isinstance(variables.get("custom"), str | None):
        return type(op), "_print"
    if isinstance(owner, Names) and op and op._names_results:
        return type(op), "_result_names"
    if isinstance(owner, Names) and (region := variables.get("region")) and region.parent_op:
        return type(region.parent_op), "_argument_names"
    return None


def _hooks_called(function: Any, line: int | None) -> list[str]:
    """The quoted names of the users' hooks that a generated function calls, on `line` if that is given."""
    names, module = [], None
    for instruction in dis.get_instructions(function.__code__):
        if module and (line is None or (instruction.positions and instruction.positions.lineno == line)):
            names.append(f"'{instruction.argval}'")
        module = function.__globals__.get(instruction.argval) if instruction.opname == "LOAD_GLOBAL" else None
        if not isinstance(module, ModuleType) or _is_own(vars(module)) or "DIALECT" in vars(module):
            module = None
    return list(dict.fromkeys(names))


def _misfits(frame: FrameType) -> Iterator[str]:
    """The parts of the wrong kind in an op, or in one that the frame was about to create."""
    given = frame.f_locals
    parts: list[tuple[str, Any, type, str]] = []
    if op := _op_in(frame):
        parts = [("a result's type", [result._type for result in op.results], Type, "Type")]
    if frame.f_code is OpParser.create.__code__:
        parts = [
            ("an operand", given["operands"], tuple, "Reference"),
            ("an operand's type", given["operand_types"], Type, "Type"),
            ("a result's type", given["result_types"], Type, "Type"),
            ("a region", given["regions"], Region, "Region"),
            ("a successor", given["successors"], Block, "Block"),
        ]
        attributes = given["attributes"] if isinstance(given["attributes"], dict) else {}
        parts += [(f"attribute '{name}'", [value], Attribute, "Attribute") for name, value in attributes.items()]
    for what, items, kind, kind_name in parts:
        for item in items if isinstance(items, list | tuple) else [items]:
            if not isinstance(item, kind):
                yield f"{what} must be an ir.{kind_name}, but got {'None' if item is None else type(item).__name__}"
