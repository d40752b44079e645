"""What can be said about a type or attribute of an unregistered dialect from the dialect's name alone.

MLIR refuses an opaque item as a memory space or as the element of a vector or memref. But the dialects below are
registered in `mlir-opt`, where some of their items may stand there, so IR that uses them must not be refused here.
"""

from __future__ import annotations

_WITH_ELEMENT_TYPES = frozenset({"amx", "emitc", "llvm", "ptr", "spirv"})
_WITH_MEMORY_SPACES = frozenset({"amdgpu", "gpu", "llvm", "nvgpu", "nvvm", "ptr", "spirv", "xegpu", "xevm"})


def may_be_element(dialect: str) -> bool:
    return dialect in _WITH_ELEMENT_TYPES


def may_be_memory_space(dialect: str) -> bool:
    return dialect in _WITH_MEMORY_SPACES


def check_namespace(dialect: str) -> None:
    if not (dialect.isascii() and dialect[:1].isidentifier() and dialect.replace("$", "_").isidentifier()):
        raise ValueError(f"invalid dialect namespace '{dialect}'")
