"""Runs a program on a heap that notices leaks and second frees, and spoils what is freed."""

import ctypes

import pytest

from odsgen import ir
from odsgen.execution import Engine
from odsgen.rewrite import PassManager


class Heap:
    def __init__(self):
        self.live, self.freed = {}, []

    def malloc(self, size):
        memory = ctypes.create_string_buffer(size + 1)
        self.live[ctypes.addressof(memory)] = memory
        return ctypes.addressof(memory)

    def free(self, address):
        assert address in self.live, "freed twice, or never allocated"
        memory = self.live.pop(address)
        ctypes.memset(memory, 0x5A, len(memory))
        self.freed.append(memory)


@pytest.fixture(scope="session")
def on_heap():
    """`on_heap(text, passes)` gives the compiled functions, which free only what the passes make them, and the heap."""

    def compile(text, passes):
        module, heap = ir.parse(text), Heap()
        PassManager(passes).add("lower-to-llvm").run(module)
        return Engine(module, opt_level=0, functions={"malloc": heap.malloc, "free": heap.free}), heap

    return compile
