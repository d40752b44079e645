// A dialect with the records that are more than ops and types: interfaces, traits, builders, resources and rewrites.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Rich : Dialect {
  let name = "rich";
  let useDefaultTypePrinterParser = 1;
  let discardableAttrs = (ins "::mlir::UnitAttr":$hot);
}

def Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::mlir::rich";
  let methods = [
    InterfaceMethod<"How many bits it takes.", "int64_t", "getBits">,
    InterfaceMethod<"", "bool", "fits", (ins "int64_t":$limit), "", "return $_type.getBits() <= limit;">,
    InterfaceMethod<"", "bool", "isPacked", (ins), "", "return false;">,
  ];
}
def Costed : OpInterface<"Costed"> {
  let cppNamespace = "::mlir::rich";
  let methods = [InterfaceMethod<"", "int64_t", "getCost">, InterfaceMethod<"", "void", "reset">];
}
def Cheap : NativeOpTrait<"Cheap"> { let cppNamespace = "::mlir::rich"; }
def OwnTerminator : NativeOpTrait<"Terminator"> { let cppNamespace = "::mlir::rich"; }
class Needs<int level> : ParamNativeOpTrait<"Needs", !cast<string>(level)>;
def Queue : Resource<"::mlir::rich::Queue">;

def Packet : TypeDef<Rich, "Packet", [Sized, OpAsmTypeInterface], "::mlir::rich::Container"> {
  let mnemonic = "packet";
  let parameters = (ins "::mlir::Type":$word, "int64_t":$count);
  let assemblyFormat = "`<` $word `,` $count `>`";
  let builders = [
    TypeBuilderWithInferredContext<(ins "Type":$word, "int64_t":$count), "return $_get(word.getContext(), word, count);">,
    TypeBuilder<(ins CArg<"int64_t", "4">:$count), "return $_get($_ctxt, IntegerType::get($_ctxt, 8), count);">,
  ];
  let extraClassDeclaration = [{
    int64_t getBits() const { return getCount() * getWord().getIntOrFloatBitWidth(); }
    Type getPayload() const { auto length = getCount(); return VectorType::get({length}, getWord()); }
    OpAsmAliasResult getAlias(raw_ostream &os) const { os << "packet" << getCount(); return OpAsmAliasResult::FinalAlias; }
  }];
}
def Cell : TypeDef<Rich, "Cell", [], "::mlir::rich::Container"> {
  let mnemonic = "cell";
  let parameters = (ins "::mlir::Type":$content);
  let hasCustomAssemblyFormat = 1;
}
def Token : TypeDef<Rich, "Token"> { let mnemonic = "token"; }
def AnyContainer : Type<CPred<"::llvm::isa<::mlir::rich::Container>($_self)">, "container">;

def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Fast", 1, "fast">]> {
  let cppNamespace = "::mlir::rich";
}

def SendOp : Op<Rich, "send", [Costed, Cheap, OwnTerminator, Needs<3>, MemoryEffects<[MemWrite<Queue>]>]> {
  let arguments = (ins Arg<Sized, "", [MemRead<Queue>]>:$data, I64Attr:$cost);
}
def DropOp : Op<Rich, "drop"> { let arguments = (ins AnyContainer:$data); }
def OpenOp : Op<Rich, "open", [TypesMatchWith<"it gives the payload", "packet", "result", "cast<PacketType>($_self).getPayload()">]> {
  let arguments = (ins Packet:$packet);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$packet attr-dict `:` qualified(type($packet))";
}
def LoadOp : Op<Rich, "load", [TypesMatchWith<"it gives the content", "cell", "result", "cast<CellType>($_self).getContent()">]> {
  let arguments = (ins Cell:$cell);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$cell attr-dict `:` qualified(type($cell))";
}

class Number<string name, list<Trait> traits = []> : Op<Rich, name, traits # [Pure]> { let results = (outs AnyInteger:$result); }
def ScaleOp : Number<"scale"> {
  let arguments = (ins I32Attr:$factor, AnyInteger:$input, OptionalAttr<Mode>:$mode, DefaultValuedAttr<F64Attr, "1e-05">:$eps);
  let builders = [
    OpBuilder<(ins "Value":$input, CArg<"int", "2">:$factor), [{
      Type type = input.getType();
      build($_builder, $_state, type, $_builder.getI32IntegerAttr(factor), input, /*mode=*/nullptr);
    }]>,
    OpBuilder<(ins "Value":$input, "int":$first, "int":$second), "build($_builder, $_state, input, first * second);">,
    OpBuilder<(ins "Value":$input, "StringRef":$unknown)>,
  ];
}
def SubOp : Number<"sub"> { let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs); }
def NegOp : Number<"neg"> { let arguments = (ins AnyInteger:$input); }
def SumOp : Number<"sum"> { let arguments = (ins Variadic<AnyInteger>:$terms); }
def PairOp : Op<Rich, "pair", [Pure]> {
  let arguments = (ins AnyInteger:$first, AnyInteger:$second);
  let results = (outs AnyInteger:$low, AnyInteger:$high);
}

def ScaleByOne : Pat<(ScaleOp ConstantAttr<I32Attr, "1">, $x, $_, $_), (replaceWithValue $x)>;
def FastNegation : Pat<(ScaleOp ConstantAttr<I32Attr, "-1">, I8:$x, ConstantEnumCase<Mode, "fast">, $_), (NegOp $x)>;
def Rescale : Pat<(ScaleOp $a, (ScaleOp:$inner $b, $x, $_, $_), $mode, $eps),
                  (ScaleOp (NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() * $1.getInt())"> $a, $b), $x, $mode, $eps),
                  [(Constraint<CPred<"$0.hasOneUse()">> $inner)]>;
def : Pat<(SumOp (variadic $x, (NegOp $y))), (SubOp $x, $y)>;
def Spread : Pat<(NegOp (SumOp (variadic $x, $y))), (SubOp (NegOp $x, (returnType $x)), $y)>;
def Untangle : Pattern<(PairOp:$both (either (NegOp $x), $y)), [(replaceWithValue $x), (SubOp $y, $x)],
                       [(HasNoUseOf:$both__0)]>;
