// Builds poly ops through the exported builders, and prints them.
#include "poly.cpp"

int main() {
  mlir::MLIRContext context;
  context.loadDialect<mlir::poly::PolyDialect>();
  mlir::OpBuilder builder(&context);
  mlir::Location at = builder.getUnknownLoc();
  mlir::ScopedDiagnosticHandler handler(&context, [](mlir::Diagnostic &error) { llvm::outs() << error << "\n"; });
  mlir::Block block;
  mlir::Value x = block.addArgument(builder.getI32Type(), at);
  builder.setInsertionPointToEnd(&block);

  using namespace mlir::poly;
  auto none = FromCoeffsOp::createWithCoefficientType(builder, at, builder.getIndexType(), {});
  auto two = FromCoeffsOp::createOf(builder, at, {x, x});
  auto value = EvalOp::create(builder, at, two.getResult(), x, mlir::Value());
  llvm::outs() << none.getType() << "\n" << two.getType() << "\n" << value.getType() << "\n";
  return FromCoeffsOp::createOf(builder, at, {}) ? 1 : 0;
}
