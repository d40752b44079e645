"""Writes a module of the llvm dialect as the text of LLVM IR. It needs neither LLVM nor llvmlite."""
