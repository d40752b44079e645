"""How LLVM IR spells strings, names, types, and the attributes of parameters."""

from __future__ import annotations

import re
from collections.abc import Iterable

from odsgen import ir
from odsgen_dialects import llvm

_FLOATS = {"bf16": "bfloat", "f16": "half", "f32": "float", "f64": "double", "f80": "x86_fp80", "f128": "fp128"}
_WORDS = ("void", "token", "label", "metadata", "x86_amx", "ppc_fp128")
_BARE_NAME = re.compile(r"[A-Za-z_$.][A-Za-z0-9_$.]*")
_ESCAPES = {byte: f"\\{byte:02X}" for byte in range(256) if not 32 <= byte < 127 or chr(byte) in '"\\'}

_PARAMETER_FLAGS = (
    *("signext", "zeroext", "inreg", "nest", "noalias", "nofree", "nonnull", "noundef"),
    *("readnone", "readonly", "writeonly", "returned"),
)
_PARAMETER_TYPES = ("byval", "byref", "sret", "inalloca", "preallocated", "elementtype")
_PARAMETER_NUMBERS = ("align", "alignstack", "dereferenceable", "dereferenceable_or_null")


class UntranslatableError(Exception):
    """LLVM IR has no way to say this. The text ends a sentence about the op at hand."""


def bytes_of(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def quoted(text: str) -> str:
    """Any text as one string, in printable ASCII."""
    return '"' + bytes_of(text).decode("latin-1").translate(_ESCAPES) + '"'


def named(sigil: str, name: str) -> str:
    if not name or "\0" in name:
        raise UntranslatableError(f"a name in LLVM cannot be empty or hold a zero byte, as {quoted(name)} does")
    return sigil + (name if _BARE_NAME.fullmatch(name) else quoted(name))


def words(*parts: object) -> str:
    """Those that are not empty, false or None, with spaces between them."""
    return " ".join([str(part) for part in parts if part])


def address_space(number: int) -> str:
    return f"addrspace({number})" if number else ""


def convention(op: ir.Operation) -> str:
    """The calling convention of a function or call."""
    given = op.attributes.get("CConv")
    name = str(given.value) if isinstance(given, llvm.CConvAttr) else "ccc"
    return "" if name == "ccc" else name.replace("cc_", "cc ", 1) if name.startswith("cc_") else name


def members(type: ir.Type) -> list[ir.Type] | None:
    """The types inside a struct, an array or a vector, in order."""
    if isinstance(type, llvm.StructType):
        return list(type.body)
    if isinstance(type, llvm.ArrayType):
        return [type.element_type] * type.size
    return [type.element_type] * type.shape[0] if isinstance(type, ir.VectorType) else None


def aggregate(type: ir.Type, items: Iterable[str]) -> str:
    """A constant or a struct's body, between the brackets that its type has."""
    text = ", ".join(items)
    if isinstance(type, llvm.StructType):
        return f"<{{ {text} }}>" if type.packed else f"{{ {text} }}"
    return f"<{text}>" if isinstance(type, ir.VectorType) else f"[{text}]"


class Types:
    """Spells types, and collects the definitions of the structs that have names."""

    def __init__(self) -> None:
        self._known: dict[ir.Type, str] = {}
        self.definitions: dict[str, str] = {}

    def __call__(self, type: ir.Type) -> str:
        if type not in self._known:
            self._known[type] = self._spell(type)
        return self._known[type]

    def _spell(self, type: ir.Type) -> str:
        match type:
            case ir.IntegerType() if type.width:
                return f"i{type.width}"
            case ir.FloatType() if type.name in _FLOATS:
                return _FLOATS[type.name]
            case ir.VectorType() if type.rank == 1:
                return f"<{'vscale x ' * type.scalable_dims[0]}{type.shape[0]} x {self(type.element_type)}>"
            case llvm.PointerType():
                return words("ptr", address_space(type.address_space))
            case llvm.ArrayType():
                return f"[{type.size} x {self(type.element_type)}]"
            case llvm.StructType():
                return self._struct(type)
            case llvm.LLVMFunctionType():
                return f"{self(type.return_type)} ({', '.join([*map(self, type.inputs), *['...'] * type.variadic])})"
            case llvm.TargetExtType():
                parameters = [quoted(type.name), *map(self, type.types or ()), *map(str, type.integers or ())]
                return f"target({', '.join(parameters)})"
            case ir.DialectType() if type.dialect == "llvm" and type.mnemonic in _WORDS:
                return type.mnemonic
        raise UntranslatableError(f"LLVM has no type for '{type}'")

    def _struct(self, type: llvm.StructType) -> str:
        body = "opaque" if type.opaque else aggregate(type, map(self, type.body))
        if type.identifier is None:
            return body
        name = named("%", type.identifier)
        if not type.recursive:
            self.definitions[name] = body
        return name

    def parameter_attributes(self, dictionaries: ir.Attribute | None, index: int) -> str:
        """What an entry of `arg_attrs` or `res_attrs` says to LLVM."""
        if not isinstance(dictionaries, ir.ArrayAttr) or index >= len(dictionaries):
            return ""
        dictionary, found = dictionaries[index], []
        for key, value in dictionary.entries.items() if isinstance(dictionary, ir.DictionaryAttr) else ():
            name = key.removeprefix("llvm.")
            if name in _PARAMETER_FLAGS:
                found.append(name)
            elif name in _PARAMETER_TYPES and isinstance(value, ir.TypeAttr):
                found.append(f"{name}({self(value.value)})")
            elif name in _PARAMETER_NUMBERS and isinstance(value, ir.IntegerAttr):
                found.append(f"{name}({value.value})")
        return words(*found)
