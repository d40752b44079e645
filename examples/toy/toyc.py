"""Compiles and runs Toy: `python toyc.py FILE [--emit STAGE]`, or `Program(text)` from Python."""

import argparse
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import passes
import syntax
import toy

from odsgen import frontend, ir, rewrite
from odsgen.execution import Engine

STAGES = {
    "toy": "",
    "inlined": "inline",
    "shaped": "inline,infer-shapes,canonicalize,cse",
    "lowered": "inline,infer-shapes,canonicalize,cse,lower-arithmetic,lower-rest",
}
Shapes = tuple[tuple[int, ...], ...]


class Program:
    """`program(name, *arrays)` calls a function, which is compiled once for each set of shapes."""

    def __init__(self, text: str, file: str = "<toy>", show: Callable[[Any], object] = print) -> None:
        self.module, self.show = syntax.read(text, file), show
        self.compiled = cache(self.compile)

    def __call__(self, name: str, *arguments: Any) -> Any:
        arrays = [np.asarray(each, np.float64) for each in arguments]
        return self.compiled(name, tuple(each.shape for each in arrays))(*arrays)

    def specialize(self, name: str, shapes: Shapes, stage: str) -> ir.Operation:
        """A module whose function `toy.entry` calls `name` with arguments of these shapes."""
        module = self.module.clone()
        callee = ir.SymbolTable(module).lookup(name)
        if not isinstance(callee, toy.FuncOp):
            raise ir.Error(f"there is no function '{name}'")
        with ir.InsertionPoint(module.regions[0].entry), callee.location:

            @frontend.function(*[ir.RankedTensorType.get(shape, syntax.F64) for shape in shapes], name="toy.entry")
            def entry(*arguments: ir.Value) -> object:
                return toy.call(callee.result_types(), arguments, name)

        registry = rewrite.PassRegistry()
        registry.add_module(passes)
        rewrite.PassManager(STAGES[stage], registry=registry).run(module)
        return module

    def compile(self, name: str, shapes: Shapes) -> Callable[..., Any]:
        module = self.specialize(name, shapes, "lowered")
        prints = {each: self.print for op in module.walk() if (each := ir.symbol_name(op) or "").startswith("print.")}
        return Engine(module, functions=prints)["toy.entry"]

    def print(self, array: Any) -> None:
        self.show(array.copy())  # The compiled code frees its own.


def main() -> None:
    parser = argparse.ArgumentParser(description="Runs the function 'main' of a Toy program.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--emit", choices=STAGES, help="print the IR at this stage, and run nothing")
    arguments = parser.parse_args()
    try:
        program = Program(arguments.file.read_text(encoding="utf-8-sig"), str(arguments.file))
        if arguments.emit:
            print(program.specialize("main", (), arguments.emit), end="")
        else:
            program("main")
    except (ir.Error, OSError, UnicodeError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
