"""The IRDL back end: a dialect that `mlir-opt --irdl-file` loads, with no C++ build."""

from odsgen.compiler.emit.irdl.render import export_irdl as export_irdl
