// The poly dialect, written by `odsgen export tablegen`.
// The fields that start with `odsgen` keep the definition's own words for `odsgen import`; mlir-tblgen ignores them.

#ifndef POLY_DIALECT_TD
#define POLY_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Poly_Dialect : Dialect {
  let name = "poly";
  let cppNamespace = "::mlir::poly";
  let summary = "Polynomials with a fixed number of integer coefficients.";
  let hasCanonicalizer = 1;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  string odsgenSource = "traits:\n"
    "  CoefficientOf:\n"
    "    parameters:\n"
    "    - scalar\n"
    "    - polynomial\n"
    "    rules:\n"
    "      $scalar has the coefficient type of $polynomial: type($scalar) == type($polynomial).coefficient\n"
    "patterns:\n"
    "  DifferenceOfSquares:\n"
    "    match: sub(mul($x, $x), mul($y, $y))\n"
    "    replace: mul(add($x, $y), sub($x, $y))\n";
}

def Poly_Scheme : I32EnumAttr<"Scheme", "How a polynomial is evaluated.", [I32EnumAttrCase<"horner", 0>, I32EnumAttrCase<"estrin", 1>]> {
  let cppNamespace = "::mlir::poly";
  let specializedAttrClassName = "SchemeIntegerAttr";
}

def Poly_PolyType : TypeDef<Poly_Dialect, "Poly", []> {
  let mnemonic = "poly";
  let summary = "polynomial";
  let parameters = (ins "::mlir::Type":$coefficient, "int64_t":$terms);
  let genVerifyDecl = 1;
  let assemblyFormat = "`<` $coefficient `,` $terms `>`";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError, ::mlir::Type coefficient, int64_t terms) {
      if (![&]() -> bool {
        auto is_AnySignlessInteger_2 = [&]([[maybe_unused]] ::mlir::Type self_1) -> bool {
          return (::llvm::isa<::mlir::IntegerType>(self_1) && ::llvm::cast<::mlir::IntegerType>(self_1).isSignless());
        };
        auto is_AnySignlessInteger_Index_3 = [&]([[maybe_unused]] ::mlir::Type self_0) -> bool {
          return (is_AnySignlessInteger_2(self_0) || ::llvm::isa<::mlir::IndexType>(self_0));
        };
        return is_AnySignlessInteger_Index_3(coefficient);
      }()) return emitError() << "failed to verify 'coefficient': signless integer or index";
      if (!(int64_t(terms) >= 0)) return emitError() << "failed to verify that terms is not negative";
      return ::mlir::success();
    }
  }];
  string odsgenSource = "parameters:\n"
    "  coefficient: Coefficient\n"
    "  terms: int\n"
    "rules:\n"
    "  terms is not negative: $terms >= 0\n"
    "format: '`<` $coefficient `,` $terms `>`'\n";
}

def Poly_SchemeAttr : AttrDef<Poly_Dialect, "Scheme", []> {
  let mnemonic = "scheme";
  let summary = "evaluation scheme";
  let parameters = (ins EnumParameter<Poly_Scheme>:$value);
  let genVerifyDecl = 1;
  let assemblyFormat = "`<` $value `>`";
  let constBuilderCall = "::mlir::poly::SchemeAttr::get($_builder.getContext(), $0)";
  let returnType = "::mlir::poly::Scheme";
  let convertFromStorage = "$_self.getValue()";
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify(::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError, ::mlir::poly::Scheme value) {
      return ::mlir::success();
    }
  }];
  string odsgenSource = "parameters:\n"
    "  value: Scheme\n"
    "format: '`<` $value `>`'\n";
}

def Poly_Coefficient : AnyTypeOf<[AnySignlessInteger, Index], "signless integer or index"> {
  string odsgenName = "Coefficient";
  string odsgenRule = "$self is (AnySignlessInteger | Index)";
  string odsgenSource = "summary: signless integer or index\n"
    "is: AnySignlessInteger | Index\n";
}

def Poly_AddOp : Op<Poly_Dialect, "add", [Pure, SameOperandsAndResultType, Commutative]> {
  let summary = "Sum of two polynomials.";
  let arguments = (ins Poly_PolyType:$lhs, Poly_PolyType:$rhs);
  let results = (outs Poly_PolyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let extraClassDeclaration = [{
    // The generic form is printed where the custom form would not read back.
    bool hasCustomForm();
    static ::mlir::OperationName::PrintAssemblyFn getPrintAssemblyFn() {
      return [](::mlir::Operation *op, ::mlir::OpAsmPrinter &printer, ::llvm::StringRef defaultDialect) {
        if (!::llvm::cast<AddOp>(op).hasCustomForm()) return printer.printGenericOp(op);
        printOpName(op, printer, defaultDialect);
        ::llvm::cast<AddOp>(op).print(printer);
      };
    }
  }];
  let extraClassDefinition = [{
    bool $cppClass::hasCustomForm() {
      return (::mlir::Value(getRhs()).getType() == ::mlir::Value(getLhs()).getType());
    }
  }];
  string odsgenSource = "{}\n";
}

def Poly_SubOp : Op<Poly_Dialect, "sub", [Pure, SameOperandsAndResultType]> {
  let summary = "Difference of two polynomials.";
  let arguments = (ins Poly_PolyType:$lhs, Poly_PolyType:$rhs);
  let results = (outs Poly_PolyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let extraClassDeclaration = [{
    // The generic form is printed where the custom form would not read back.
    bool hasCustomForm();
    static ::mlir::OperationName::PrintAssemblyFn getPrintAssemblyFn() {
      return [](::mlir::Operation *op, ::mlir::OpAsmPrinter &printer, ::llvm::StringRef defaultDialect) {
        if (!::llvm::cast<SubOp>(op).hasCustomForm()) return printer.printGenericOp(op);
        printOpName(op, printer, defaultDialect);
        ::llvm::cast<SubOp>(op).print(printer);
      };
    }
  }];
  let extraClassDefinition = [{
    bool $cppClass::hasCustomForm() {
      return (::mlir::Value(getRhs()).getType() == ::mlir::Value(getLhs()).getType());
    }
  }];
  string odsgenSource = "{}\n";
}

def Poly_MulOp : Op<Poly_Dialect, "mul", [Pure, SameOperandsAndResultType, Commutative]> {
  let summary = "Cyclic product of two polynomials.";
  let arguments = (ins Poly_PolyType:$lhs, Poly_PolyType:$rhs);
  let results = (outs Poly_PolyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let extraClassDeclaration = [{
    // The generic form is printed where the custom form would not read back.
    bool hasCustomForm();
    static ::mlir::OperationName::PrintAssemblyFn getPrintAssemblyFn() {
      return [](::mlir::Operation *op, ::mlir::OpAsmPrinter &printer, ::llvm::StringRef defaultDialect) {
        if (!::llvm::cast<MulOp>(op).hasCustomForm()) return printer.printGenericOp(op);
        printOpName(op, printer, defaultDialect);
        ::llvm::cast<MulOp>(op).print(printer);
      };
    }
  }];
  let extraClassDefinition = [{
    bool $cppClass::hasCustomForm() {
      return (::mlir::Value(getRhs()).getType() == ::mlir::Value(getLhs()).getType());
    }
  }];
  string odsgenSource = "{}\n";
}

def Poly_FromCoeffsOpRule : PredOpTrait<"operand types match the result's coefficients", CPred<[{
  [&]() -> bool {
    [[maybe_unused]] auto result_terms_0 = int64_t(::llvm::cast<::mlir::poly::PolyType>(::mlir::Value(getResult()).getType()).getTerms());
    return ((result_terms_0 >= 0) && [](auto items, auto item, auto count) { return int64_t(items.size()) == count && ::llvm::count(items, item) == count; }(::llvm::map_to_vector(::llvm::to_vector_of<::mlir::Value>(getCoeffs()), [](auto item) { return ::mlir::Value(item).getType(); }), ::llvm::cast<::mlir::poly::PolyType>(::mlir::Value(getResult()).getType()).getCoefficient(), result_terms_0));
  }()
}]>> {
  string odsgenRule = "type($coeffs) == repeat(type($result).coefficient, type($result).terms)";
}

def Poly_FromCoeffsOp : Op<Poly_Dialect, "from_coeffs", [Pure, Poly_FromCoeffsOpRule]> {
  let summary = "A polynomial with the given coefficients, lowest power first.";
  let arguments = (ins Variadic<Poly_Coefficient>:$coeffs);
  let results = (outs Poly_PolyType:$result);
  let assemblyFormat = "$coeffs attr-dict `:` qualified(type($result)) `` custom<InferredTypes>(ref($coeffs), ref(type($result)), type($coeffs))";
  let builders = [
    OpBuilder<(ins "::mlir::ValueRange":$coeffs), [{
      if (::mlir::failed(buildOf($_builder, $_state, coeffs)))
        ::llvm::report_fatal_error("buildOf failed");
    }]>
  ];
  let extraClassDeclaration = [{
    static ::mlir::ParseResult parseInferredTypes(
        ::mlir::OpAsmParser &parser,
        ::llvm::ArrayRef<::mlir::OpAsmParser::UnresolvedOperand> coeffsOperands,
        ::mlir::Type resultType,
        ::llvm::SmallVectorImpl<::mlir::Type> &coeffsType);
    template <typename... Parts> static void printInferredTypes(Parts &&...) {}
    /// Works for any number of coefficients, zero included.
    static FromCoeffsOp createWithCoefficientType(::mlir::OpBuilder &odsBuilder, ::mlir::Location odsLocation, ::mlir::Type coefficient_type, ::mlir::ValueRange coeffs);
    static ::llvm::LogicalResult buildWithCoefficientType(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState, ::mlir::Type coefficient_type, ::mlir::ValueRange coeffs);
    /// Takes the coefficient type from the first coefficient.
    static FromCoeffsOp createOf(::mlir::OpBuilder &odsBuilder, ::mlir::Location odsLocation, ::mlir::ValueRange coeffs);
    static ::llvm::LogicalResult buildOf(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState, ::mlir::ValueRange coeffs);
  }];
  let extraClassDefinition = [{
    ::mlir::ParseResult $cppClass::parseInferredTypes(
        ::mlir::OpAsmParser &parser,
        ::llvm::ArrayRef<::mlir::OpAsmParser::UnresolvedOperand> coeffsOperands,
        ::mlir::Type resultType,
        ::llvm::SmallVectorImpl<::mlir::Type> &coeffsType) {
      ::llvm::SmallVector<::mlir::Type> types_0;
      if (!::llvm::all_of(::llvm::SmallVector<::mlir::Type>(bool(resultType), resultType), ::llvm::IsaPred<::mlir::poly::PolyType>)) return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");
      if (!(int64_t(::llvm::cast<::mlir::poly::PolyType>(resultType).getTerms()) >= 0) || !(int64_t(::llvm::cast<::mlir::poly::PolyType>(resultType).getTerms()) <= 16777216)) return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");
      types_0 = ::llvm::SmallVector<::mlir::Type>(size_t(int64_t(int64_t(::llvm::cast<::mlir::poly::PolyType>(resultType).getTerms()))), ::llvm::cast<::mlir::poly::PolyType>(resultType).getCoefficient());
      coeffsType = types_0;
      return ::mlir::success();
    }
    ::llvm::LogicalResult $cppClass::buildWithCoefficientType(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState, ::mlir::Type coefficient_type, ::mlir::ValueRange coeffs) {
      ::llvm::SmallVector<::mlir::Value> coeffs_0;
      coeffs_0 = ::llvm::to_vector_of<::mlir::Value>(coeffs);
      ::llvm::SmallVector<::mlir::Type> result_1;
      [[maybe_unused]] auto poly_type_2 = ::odsgen::make<::mlir::poly::PolyType>(::mlir::poly::PolyType::verify, odsBuilder.getContext(), coefficient_type, int64_t(::llvm::to_vector_of<::mlir::Value>(coeffs).size()));
      if (!bool(poly_type_2)) return ::mlir::emitError(odsState.location) << "the arguments do not suit the builder 'with_coefficient_type' of 'poly.from_coeffs'";
      result_1.push_back(poly_type_2);
      odsState.addOperands(coeffs_0);
      odsState.addTypes(result_1);
      return ::mlir::success();
    }
    $cppClass $cppClass::createWithCoefficientType(::mlir::OpBuilder &odsBuilder, ::mlir::Location odsLocation, ::mlir::Type coefficient_type, ::mlir::ValueRange coeffs) {
      ::mlir::OperationState odsState(odsLocation, getOperationName());
      if (::mlir::failed(buildWithCoefficientType(odsBuilder, odsState, coefficient_type, coeffs))) return nullptr;
      return ::llvm::cast<$cppClass>(odsBuilder.create(odsState));
    }
    ::llvm::LogicalResult $cppClass::buildOf(::mlir::OpBuilder &odsBuilder, ::mlir::OperationState &odsState, ::mlir::ValueRange coeffs) {
      if (!(int64_t(::llvm::to_vector_of<::mlir::Value>(coeffs).size()) > 0))
        return ::mlir::emitError(odsState.location) << "the builder 'of' of 'poly.from_coeffs' requires that at least one coefficient is given";
      [[maybe_unused]] auto coeff_types_0 = ::llvm::map_to_vector(::llvm::to_vector_of<::mlir::Value>(coeffs), [](auto item) { return ::mlir::Value(item).getType(); });
      if (!(int64_t(coeff_types_0.size()) > 0)) return ::mlir::emitError(odsState.location) << "the arguments do not suit the builder 'of' of 'poly.from_coeffs'";
      return buildWithCoefficientType(odsBuilder, odsState, ::mlir::Type(static_cast<::mlir::Type>(coeff_types_0[int64_t(0)])), ::mlir::ValueRange(::llvm::to_vector_of<::mlir::Value>(coeffs)));
    }
    $cppClass $cppClass::createOf(::mlir::OpBuilder &odsBuilder, ::mlir::Location odsLocation, ::mlir::ValueRange coeffs) {
      ::mlir::OperationState odsState(odsLocation, getOperationName());
      if (::mlir::failed(buildOf(odsBuilder, odsState, coeffs))) return nullptr;
      return ::llvm::cast<$cppClass>(odsBuilder.create(odsState));
    }
  }];
  string odsgenSource = "builders:\n"
    "  with_coefficient_type:\n"
    "    summary: Works for any number of coefficients, zero included.\n"
    "    parameters:\n"
    "      coefficient_type: Type\n"
    "      coeffs: Values\n"
    "    sets:\n"
    "      result: PolyType($coefficient_type, count($coeffs))\n"
    "  of:\n"
    "    summary: Takes the coefficient type from the first coefficient.\n"
    "    parameters:\n"
    "      coeffs: Values\n"
    "    requires:\n"
    "      at least one coefficient is given: count($coeffs) > 0\n"
    "    calls: with_coefficient_type(type($coeffs[0]), $coeffs)\n"
    "format: $coeffs attr-dict `:` qualified(type($result))\n";
}

def Poly_EvalOpRule : PredOpTrait<"point has the coefficient type of input", CPred<"(::mlir::Value(getPoint()).getType() == ::llvm::cast<::mlir::poly::PolyType>(::mlir::Value(getInput()).getType()).getCoefficient())">> {
  string odsgenRule = "type($point) == type($input).coefficient";
}

def Poly_EvalOpRule2 : PredOpTrait<"result has the coefficient type of input", CPred<"(::mlir::Value(getResult()).getType() == ::llvm::cast<::mlir::poly::PolyType>(::mlir::Value(getInput()).getType()).getCoefficient())">> {
  string odsgenRule = "type($result) == type($input).coefficient";
}

def Poly_EvalOp : Op<Poly_Dialect, "eval", [
  Pure,
  DeclareOpInterfaceMethods<InferTypeOpInterface>,
  Poly_EvalOpRule,
  Poly_EvalOpRule2
]> {
  let summary = "The value of a polynomial at a point.";
  let arguments = (ins
    Poly_PolyType:$input,
    Poly_Coefficient:$point,
    Optional<Poly_Coefficient>:$modulus,
    DefaultValuedAttr<Poly_SchemeAttr, "::mlir::poly::Scheme::horner">:$scheme,
    UnitAttr:$checked
  );
  let results = (outs Poly_Coefficient:$result);
  let assemblyFormat = "$input `at` $point (`mod` $modulus^ `:` type($modulus))? (`using` $scheme^)? (`checked` $checked^)? attr-dict `in` qualified(type($input)) `` custom<InferredTypes>(ref(type($input)), type($point), type($result))";
  let extraClassDeclaration = [{
    // The rules decide which result types are right.
    static bool isCompatibleReturnTypes(::mlir::TypeRange, ::mlir::TypeRange) { return true; }
    template <typename... Given>
    static ::llvm::LogicalResult refineReturnTypes(Given &&...) { return ::mlir::success(); }
    static ::mlir::ParseResult parseInferredTypes(
        ::mlir::OpAsmParser &parser,
        ::mlir::Type inputType,
        ::mlir::Type &pointType,
        ::mlir::Type &resultType);
    template <typename... Parts> static void printInferredTypes(Parts &&...) {}
  }];
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location, ::mlir::ValueRange operands,
        ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      [[maybe_unused]] Adaptor adaptor(operands, attributes, properties, regions);
      ::llvm::SmallVector<::mlir::Type> types_0;
      if (!::llvm::all_of(adaptor.getODSOperands(0).getTypes(), ::llvm::IsaPred<::mlir::poly::PolyType>)) return ::mlir::emitOptionalError(location, "cannot infer the result types");
      types_0.push_back(::llvm::cast<::mlir::poly::PolyType>(::mlir::Value(adaptor.getInput()).getType()).getCoefficient());
      ::llvm::append_range(types, types_0);
      return ::mlir::success();
    }
    ::mlir::ParseResult $cppClass::parseInferredTypes(
        ::mlir::OpAsmParser &parser,
        ::mlir::Type inputType,
        ::mlir::Type &pointType,
        ::mlir::Type &resultType) {
      ::llvm::SmallVector<::mlir::Type> types_0;
      if (!::llvm::all_of(::llvm::SmallVector<::mlir::Type>(bool(inputType), inputType), ::llvm::IsaPred<::mlir::poly::PolyType>)) return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");
      types_0.push_back(::llvm::cast<::mlir::poly::PolyType>(inputType).getCoefficient());
      ::llvm::SmallVector<::mlir::Type> types_1;
      if (!::llvm::all_of(::llvm::SmallVector<::mlir::Type>(bool(inputType), inputType), ::llvm::IsaPred<::mlir::poly::PolyType>)) return parser.emitError(parser.getNameLoc(), "cannot infer the types that are left out");
      types_1.push_back(::llvm::cast<::mlir::poly::PolyType>(inputType).getCoefficient());
      if (types_0.size()) pointType = types_0[0];
      if (types_1.size()) resultType = types_1[0];
      return ::mlir::success();
    }
  }];
  string odsgenSource = "format: $input `at` $point (`mod` $modulus^ `:` type($modulus))? (`using` $scheme^)? (`checked` $checked^)? attr-dict `in` qualified(type($input))\n";
}

def Poly_MapOp : Op<Poly_Dialect, "map", [RecursiveMemoryEffects, SameOperandsAndResultType]> {
  let summary = "Applies its body to every coefficient.";
  let arguments = (ins Poly_PolyType:$input);
  let results = (outs Poly_PolyType:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$input `:` qualified(type($input)) $body attr-dict";
  string odsgenSource = "{}\n";
}

def Poly_YieldOp : Op<Poly_Dialect, "yield", [Pure, Terminator, HasParent<"MapOp">]> {
  let summary = "Ends the body of a map.";
  let arguments = (ins Poly_Coefficient:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
  string odsgenSource = "{}\n";
}

def Poly_DifferenceOfSquares : Pat<
  (Poly_SubOp:$root (Poly_MulOp:$lhs $x, $x), (Poly_MulOp:$rhs $y, $y)),
  (Poly_MulOp (Poly_AddOp $x, $y, (returnType (NativeCodeCall<"::mlir::Value($0).getType()"> $x))), (Poly_SubOp $x, $y, (returnType (NativeCodeCall<"::mlir::Value($0).getType()"> $x)))),
  [
    (Constraint<CPred<"::mlir::Value($0).getType() == ::mlir::Value($1).getType()">> $x, $root)
  ]
> {
  bit odsgenDerived = 1;
}

#endif // POLY_DIALECT_TD
