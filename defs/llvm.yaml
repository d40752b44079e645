odsgen: 1
dialect: llvm
summary: LLVM IR, as far as the lowerings emit it. `mlir-runner` runs it and `mlir-translate` exports it.
partial: true
hooks: odsgen.hooks.llvm.ops
include:
  - llvm/types.yaml
  - llvm/attributes.yaml
  - llvm/arithmetic.yaml
  - llvm/intrinsics.yaml
  - llvm/memory.yaml
  - llvm/control_flow.yaml
  - llvm/symbols.yaml
