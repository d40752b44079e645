// The poly dialect, written by `odsgen export tablegen`.
// Each poly.GENERATOR.inc comes from: mlir-tblgen -gen-GENERATOR poly.td -I MLIR_INCLUDE_DIR

#ifndef POLY_DIALECT_H
#define POLY_DIALECT_H

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "poly.dialect-decls.inc"
#include "poly.enum-decls.inc"
namespace mlir::poly {
class SchemeAttr;
}
#define GET_TYPEDEF_CLASSES
#include "poly.typedef-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "poly.attrdef-decls.inc"
#define GET_OP_CLASSES
#include "poly.op-decls.inc"

#endif // POLY_DIALECT_H
