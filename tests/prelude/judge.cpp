// Says what MLIR makes of each line of its input: "type TYPE", "attribute ATTRIBUTE" or "module IR".
#include <iostream>

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/VectorTypes.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

#include "attr-constraint-defs.inc"
#include "type-constraint-defs.inc"

#include "dialect-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

#include "tables.inc"

void stock::StockDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<stock::StockDialect>();
  ScopedDiagnosticHandler handler(&context, [](Diagnostic &error) { std::cout << error.str(); });
  for (std::string kind, text; std::cin >> kind >> std::ws && std::getline(std::cin, text); std::cout << "\n") {
    if (kind == "type")
      for (auto accepts : typeConstraints) std::cout << accepts(parseType(text, &context));
    else if (kind == "attribute")
      for (auto accepts : attributeConstraints) std::cout << accepts(parseAttribute(text, &context));
    else
      parseSourceString<ModuleOp>(text, &context);
  }
}
