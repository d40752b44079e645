// What ODS offers less often, and what the compiler refuses, so that the importer has to give it up.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Odd_Dialect : Dialect {
  let name = "odd";
  let cppNamespace = "::odd";
  let useDefaultTypePrinterParser = 1;
  let isExtensible = 1;
  let hasCanonicalizer = 1;
  let hasOperationAttrVerify = 1;
}

let cppNamespace = "::odd" in
def Odd_Mode : I32Enum<"Mode", "mode", [I32EnumCase<"Fast", 0, "fast">, I32EnumCase<"Exact", 1, "exact">,
                                        I32EnumCase<"Precise", 1, "precise">]>;

def Odd_TileType : TypeDef<Odd_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, OptionalParameter<"std::optional<unsigned>">:$bank,
                        DefaultValuedParameter<"bool", "bool()">:$packed,
                        DefaultValuedParameter<"int", "::odd::usualLanes()">:$lanes);
  let assemblyFormat = "`<` `[` $sizes `]` (`bank` $bank^)? (`packed` $packed^)? (`lanes` $lanes^)? `>`";
}
def Odd_CutType : TypeDef<Odd_Dialect, "Cut"> {
  let mnemonic = "cut";
  let parameters = (ins "int":$at);
  let assemblyFormat = "`<` custom<Cut>($at) `>`";
}
def Odd_HalfType : TypeDef<Odd_Dialect, "Half"> {
  let mnemonic = "half";
  let parameters = (ins "int":$shown, "int":$hidden);
  let assemblyFormat = "`<` $shown `>`";
}

def Odd_Row : Type<And<[AnyRankedTensor.predicate, HasAnyRankOfPred<[1]>,
    SubstLeaves<"$_self", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()", Odd_TileType.predicate>]>, "row of tiles">;
def Odd_Wrapper : Type<SubstLeaves<"$_self", "::odd::inside($_self)", I32.predicate>, "wrapper of an i32">;
def Odd_Small : TypedArrayAttrBase<ConfinedAttr<I32Attr, [IntMaxValue<9>]>, "small numbers">;
def Odd_Wide : TypedSignlessIntegerAttrBase<I<24>, "uint32_t", "24-bit attribute">;

class Odd_Op<string name, list<Trait> traits = []> : Op<Odd_Dialect, name, traits>;

def Odd_HoldOp : Odd_Op<"hold"> {
  let arguments = (ins Odd_Row:$row, Odd_Wrapper:$wrapper, Odd_Small:$small, Odd_Wide:$wide,
                       Type<CPred<"$_self.isInteger(3) || $_self.isIndex()">, "narrow type">:$narrow);
  let assemblyFormat = "operands $small $wide attr-dict `,` type(operands)";
}

def Odd_SetOp : Odd_Op<"set"> {
  let arguments = (ins DefaultValuedProp<BoolProp, "true">:$on, DefaultValuedProp<StringProp, "\"none\"">:$note,
                       DefaultValuedProp<EnumProp<Odd_Mode>, "Mode::Exact">:$mode,
                       DefaultValuedProp<I64Prop, "::odd::usualSize()">:$size, Property<"::odd::Handle">:$handle,
                       DefaultValuedAttr<F32Attr, "1">:$scale, DefaultValuedAttr<I8Attr, "1000">:$huge);
}

def Odd_PackOp : Odd_Op<"pack", [
    ShapedTypeMatchesElementCountAndTypes<"result", "items">,
    PredOpTrait<"it is fine", CPred<"getNumOperands() > 0">>,
    PredOpTrait<"it is fine", CPred<"$_op.getNumOperands() < 3">>,
    PredOpTrait<"it compares a type with a number", CPred<"getResult().getType() == 3">>]> {
  let arguments = (ins Variadic<AnyType>:$items);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$items attr-dict `:` type($result)";
  let builders = [OpBuilder<(ins "int":$count)>];
  let extraClassDeclaration = "int weight();";
}

def Odd_JoinOp : Odd_Op<"join", [SameOperandsAndResultType, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyTensor:$left);
  let results = (outs AnyTensor);
  let hasCustomAssemblyFormat = 1;
}

def Odd_SplitOp : Odd_Op<"split", [NoMemoryEffect, HasParent<"::mlir::ModuleOp">,
    TypesMatchWith<"it is halved", "whole", "first", "::odd::halved($_self)">]> {
  let arguments = (ins AnyType:$whole, VariadicOfVariadic<Index, "sizes">:$cuts, DenseI32ArrayAttr:$sizes);
  let results = (outs AnyType:$first, AnyType);
}

def Odd_GraphOp : Odd_Op<"graph", [RegionKindInterface, NoTerminator, OpAsmOpInterface, MemoryEffects<[MemAlloc]>,
                                   HasParent<"::far::AwayOp">]> {
  let regions = (region VariadicRegion<SizedRegion<1>>:$bodies);
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "arith"; } }];
}
