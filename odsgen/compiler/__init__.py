"""The compiler: definition files are loaded, resolved into a frozen model and checked, for the back ends to read."""

from odsgen.compiler.compilation import Compilation, compile_definitions

__all__ = ["Compilation", "compile_definitions"]
