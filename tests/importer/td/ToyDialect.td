// A dialect with one use of most things that ODS offers. ToyOps.td has its ops.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
  let summary = "Toys: a dialect # for tests";
  let description = [{
    Text stays text: "quotes", \backslashes, ${braces} and

        indented: lines # too
  }];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

// A dialect that is not at hand when toy is used.
def Far_Dialect : Dialect {
  let name = "far";
  let cppNamespace = "::far";
}
def Far_Token : TypeDef<Far_Dialect, "Token"> { let mnemonic = "token"; }
def Far_Place : AttrDef<Far_Dialect, "Place"> {
  let mnemonic = "place";
  let parameters = (ins "int":$floor);
  let assemblyFormat = "`<` $floor `>`";
}

let cppNamespace = "::toy" in {
  def Toy_Answer : I32EnumAttr<"Answer", "yes or no", [I32EnumAttrCase<"No", 0, "no">, I32EnumAttrCase<"Yes", 1, "yes">]>;
  def Toy_Colour : I32Enum<"Colour", "a colour", [I32EnumCase<"Red", 1, "red">, I32EnumCase<"Blue", 4, "blue">]>;
  def Toy_Sides : I32BitEnumAttr<"Sides", "some sides", [
      I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"left", 0>, I32BitEnumAttrCaseBit<"right", 1>]> {
    let separator = ", ";
    let genSpecializedAttr = 0;
  }
}

def Toy_ColourAttr : EnumAttr<Toy_Dialect, Toy_Colour, "colour"> { let assemblyFormat = "`<` $value `>`"; }
def Toy_SidesAttr : EnumAttr<Toy_Dialect, Toy_Sides, "sides"> { let assemblyFormat = "`<` $value `>`"; }

def Toy_LabelAttr : AttrDef<Toy_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, DefaultValuedParameter<"unsigned", "12">:$size,
                        OptionalParameter<"::mlir::Type">:$of);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Toy_RouteAttr : AttrDef<Toy_Dialect, "Route"> {
  let mnemonic = "route";
  let parameters = (ins "::mlir::AffineMap":$map);
  let assemblyFormat = "$map";
}

def Toy_BoxType : TypeDef<Toy_Dialect, "Box", [MemRefElementTypeInterface,
    PredTypeTrait<"it has room", CPred<"$capacity > 0">>]> {
  let mnemonic = "box";
  let summary = "box";
  let parameters = (ins "::mlir::Type":$content, "int64_t":$capacity);
  let assemblyFormat = "`<` $content `,` $capacity `>`";
}

def Toy_PuzzleType : TypeDef<Toy_Dialect, "Puzzle", [ShapedTypeInterface]> {
  let mnemonic = "puzzle";
  let summary = "puzzle";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}
