// The poly dialect, written by `odsgen export tablegen`.

#include "poly.h"

#include "poly.dialect-defs.inc"
#include "poly.enum-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "poly.typedef-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "poly.attrdef-defs.inc"
#define GET_OP_CLASSES
#include "poly.op-defs.inc"

// A build that does not run -gen-rewriters has no patterns.
#if __has_include("poly.rewriters.inc")
#define POLY_DIALECT_REWRITERS
namespace mlir::poly::rewriters {
#include "poly.rewriters.inc"
}
#endif

void mlir::poly::PolyDialect::getCanonicalizationPatterns([[maybe_unused]] ::mlir::RewritePatternSet &patterns) const {
#ifdef POLY_DIALECT_REWRITERS
  patterns.add<rewriters::Poly_DifferenceOfSquares>(getContext());
#endif
}

void mlir::poly::PolyDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "poly.typedef-defs.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "poly.attrdef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "poly.op-defs.inc"
      >();
}

// With this defined, a shared library can be tried out with: mlir-opt --load-dialect-plugin=LIBRARY
#ifdef POLY_DIALECT_PLUGIN
#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" ::mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "poly", "1",
          [](::mlir::DialectRegistry *registry) { registry->insert<::mlir::poly::PolyDialect>(); }};
}
#endif
