"""Where MLIR installs the files of its own dialects."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from odsgen.importer.errors import ImportFailedError

# Patterns under mlir/Dialect.
UPSTREAM_FILES = {
    "acc": "OpenACC/OpenACCOps.td",
    "amdgpu": "AMDGPU/IR/AMDGPU.td",
    "amx": "AMX/AMX.td",
    "arm_neon": "ArmNeon/ArmNeon.td",
    "arm_sme": "ArmSME/IR/ArmSMEOps.td",
    "arm_sve": "ArmSVE/IR/ArmSVE.td",
    "async": "Async/IR/AsyncOps.td",
    "emitc": "EmitC/IR/EmitC.td",
    "irdl": "IRDL/IR/IRDLOps.td",
    "ml_program": "MLProgram/IR/MLProgramOps.td",
    "mpi": "MPI/IR/MPIOps.td",
    "nvgpu": "NVGPU/IR/NVGPUOps.td",
    "nvvm": "LLVMIR/NVVMOps.td",
    "omp": "OpenMP/OpenMPOps.td",
    "pdl": "PDL/IR/PDLOps.td",
    "pdl_interp": "PDL/IR/PDLOps.td PDLInterp/IR/PDLInterpOps.td",
    "ptr": "Ptr/IR/PtrOps.td",
    "rocdl": "LLVMIR/ROCDLOps.td",
    "shard": "Shard/IR/ShardOps.td",
    "smt": "SMT/IR/SMT.td",
    "sparse_tensor": "SparseTensor/IR/SparseTensorOps.td",
    "spirv": "SPIRV/IR/SPIRVOps.td",
    "tosa": "Tosa/IR/TosaOps.td",
    "transform": "Transform/IR/TransformOps.td Transform/*Extension/*Ops.td */TransformOps/*Ops.td",
    "wasmssa": "WasmSSA/IR/WasmSSAOps.td",
    "x86vector": "X86Vector/X86Vector.td",
    "xegpu": "XeGPU/IR/XeGPU.td",
    "xevm": "LLVMIR/XeVMOps.td",
}


def upstream_files(dialect: str, include_dirs: Sequence[Path]) -> list[Path]:
    """From the first folder that has them."""
    patterns = UPSTREAM_FILES[dialect].split()
    for folder in include_dirs:
        if found := [path for pattern in patterns for path in sorted(folder.glob(f"mlir/Dialect/{pattern}"))]:
            return found
    raise ImportFailedError(
        f"cannot find mlir/Dialect/{patterns[0]} in {', '.join(map(str, include_dirs))}\n"
        "help: install MLIR's .td files, as by 'apt-get install libmlir-22-dev', or give their folder with -I"
    )
