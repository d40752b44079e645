// The ops of the dialect in ToyDialect.td.

include "ToyDialect.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Number : AnyTypeOf<[I32, F32], "number">;
def Toy_Pair : VectorOfLengthAndType<[2], [F16]>,
    BuildableType<"::mlir::VectorType::get({2}, $_builder.getF16Type())">;
def Toy_SmallBox : Type<And<[Toy_BoxType.predicate, CPred<"::llvm::cast<::toy::BoxType>($_self).getCapacity() <= 4">]>,
                        "small box", "::toy::BoxType">;
def Toy_Wooden : Type<And<[AnyTensor.predicate, CPred<"::toy::isWooden($_self)">]>, "wooden tensor">;
def Toy_Safe : Type<Neg<Or<[F64.predicate, CPred<"::toy::isSharp($_self)">]>>, "safe type">;
def Toy_Even : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() % 2 == 0">, "that is even">;

class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;
class Toy_BinaryOp<string name> : Toy_Op<name, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Toy_Number:$lhs, Toy_Number:$rhs, DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
  let results = (outs Toy_Number);
  let assemblyFormat = "operands (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)";
}

def Toy_AddOp : Toy_BinaryOp<"add"> { let summary = "yes"; }
def Toy_SubtractOp : Toy_BinaryOp<"sub"> { let hasFolder = 1; }

def Toy_OpenOp : Toy_Op<"open", [TypesMatchWith<"it gives the content", "box", "content",
                                                "::llvm::cast<BoxType>($_self).getContent()">]> {
  let arguments = (ins Toy_Answer:$gently, Toy_SmallBox:$box,
                       DefaultValuedAttr<Toy_ColourAttr, "Colour::Blue">:$colour, OptionalAttr<Toy_SidesAttr>:$sides);
  let results = (outs AnyType:$content);
  let assemblyFormat = [{
    $gently $box (`in` $colour^)?
    (`at` $sides^)? attr-dict `:` type($box)
  }];
}

def Toy_StoreOp : Toy_Op<"store", [AttrSizedOperandSegments, AllElementTypesMatch<["value", "in"]>,
    PredOpTrait<"there is an index for each dimension",
                CPred<"getIndices().size() == getIn().getType().getRank()">>,
    PredOpTrait<"it is a good day", CPred<"::toy::isGoodDay(*this)">>]> {
  let arguments = (ins Toy_Number:$value, Arg<MemRefRankOf<[I32, F32], [1, 2]>, "where to", [MemWrite]>:$in,
                       Variadic<Index>:$indices, Optional<I1>:$mask,
                       DefaultValuedOptionalAttr<ConfinedAttr<I64Attr, [IntMinValue<2>, Toy_Even]>, "8">:$align);
  let assemblyFormat = "$value `,` $in `[` $indices `]` (`if` $mask^)? attr-dict `:` type($value) `,` type($in)";
}

def Toy_SwapOp : Toy_Op<"swap"> {
  let arguments = (ins Toy_Pair:$pair, UnitProp:$twice, DefaultValuedProp<I32Prop, "3">:$tries,
                       OptionalProp<I64Prop>:$limit);
  let results = (outs Toy_Pair:$swapped);
  let assemblyFormat = "$pair (`twice` $twice^)? (`tries` $tries^)? (`limit` $limit^)? attr-dict";
}

def Toy_SendOp : Toy_Op<"send"> {
  let arguments = (ins Far_Token:$after, Far_Place:$to);
  let results = (outs Far_Token:$done);
  let assemblyFormat = "$after `to` $to attr-dict";
}

def Toy_SolveOp : Toy_Op<"solve", [AllShapesMatch<["puzzle", "picture"]>]> {
  let arguments = (ins Toy_PuzzleType:$puzzle);
  let results = (outs Toy_Wooden:$picture);
  let assemblyFormat = "$puzzle attr-dict `:` type($puzzle) `->` type($picture)";
}

def Toy_CarveOp : Toy_Op<"carve", [NativeOpTrait<"Sharp">]> {
  let arguments = (ins Toy_Safe:$block, DefaultValuedAttr<I32Attr, "::toy::usualDepth()">:$depth);
  let assemblyFormat = "custom<Chisel>($block, type($block)) attr-dict";
  let hasVerifier = 1;
}

def Toy_GuessOp : Toy_Op<"guess", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict";
}

def Toy_ShelfOp : Toy_Op<"shelf", [Symbol, IsolatedFromAbove, SingleBlockImplicitTerminator<"EndOp">,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name attr-dict-with-keyword $body";
}

def Toy_EndOp : Toy_Op<"end", [Terminator, HasParent<"ShelfOp">]> { let assemblyFormat = "attr-dict"; }

def Toy_NoteOp : Toy_Op<"note"> {
  let arguments = (ins OptionalAttr<DictionaryAttr>:$words);
  let assemblyFormat = "($words^)? attr-dict";
}
