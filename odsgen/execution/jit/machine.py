"""LLVM's part: it reads the LLVM IR, optimises it, and links machine code for this processor into the process."""

from __future__ import annotations

import ctypes
import re
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any

from llvmlite import binding

from odsgen import ir
from odsgen.execution.jit import bfloats
from odsgen.execution.llvm_ir.module import Translation

_library_numbers = count()
_PLACE = re.compile(r"<string>:(\d+):\d+: error: (.*)")


@cache
def _linker() -> Any:
    with suppress(OSError):  # It has what LLVM calls for wide integers and narrow floats, where the C library has not.
        ctypes.CDLL("libgcc_s.so.1", ctypes.RTLD_GLOBAL)
    return binding.create_lljit_compiler(_target(0))


def _target(level: int) -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    binding.initialize_native_asmparser()
    host = binding.Target.from_triple(binding.get_process_triple())
    features = binding.get_host_cpu_features().flatten()
    return host.create_target_machine(binding.get_host_cpu_name(), features, level, "pic", "small", jit=True)


class MachineCode:
    """The optimised module, and after `link` the addresses of its functions. They are good while this object lives."""

    def __init__(self, translation: Translation, root: ir.Operation, level: int) -> None:
        self._root, self._target = root, _target(level)
        head = f'target datalayout = "{self._target.target_data}" target triple = "{self._target.triple}" '
        text = str(translation)
        try:
            self.module = binding.parse_assembly(
                head + text + bfloats.ROUNDING * ("bfloat" in text), binding.create_context()
            )
            # In a reference cycle, the collector could otherwise free the module's context first.
            weakref.finalize(self, self.module.close)
            self.module.verify()
        except RuntimeError as error:
            place = _PLACE.search(str(error))
            op = translation.lines[min(int(place[1]), len(translation.lines)) - 1][1] if place else root
            raise op.error(f"is refused by LLVM: {place[2] if place else str(error).strip()}") from None
        if level:
            options = binding.create_pipeline_tuning_options(level)
            options.loop_vectorization = options.slp_vectorization = level > 1
            builder = binding.create_pass_builder(self._target, options)
            builder.getModulePassManager().run(self.module, builder)

    def link(self, exported: Iterable[str], address_of: Callable[[str], int]) -> None:
        builder = binding.JITLibraryBuilder().add_object_img(self._target.emit_object(self.module))
        for symbol in (*self.module.functions, *self.module.global_variables):
            if symbol.is_declaration and not symbol.name.startswith("llvm."):
                builder.import_symbol(symbol.name, address_of(symbol.name))
        for name in exported:
            builder.export_symbol(name)
        try:
            self.addresses = builder.add_current_process().link(_linker(), f"odsgen{next(_library_numbers)}")
        except RuntimeError as error:
            raise self._root.error(f"cannot be linked: {str(error).strip()}") from None
