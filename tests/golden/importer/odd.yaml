# lost verifier: of the dialect's attributes on other ops, written in C++
# lost folder or canonicalizer: the dialect's own, written in C++
odsgen: 1
dialect: odd
partial: true

constraints:
  Row:
    summary: row of tiles
    is: AnyRankedTensor
    rules: [$self.has_rank, rank($self) == 1, element_type($self) is TileType]
  Wrapper:
    summary: wrapper of an i32
    is: AnyType
    # lost predicate: what is asked of ::odd::inside($_self)
  Small:
    summary: small numbers
    is: ArrayAttr
    rules: [all($item is I32Attr and ($item as IntegerAttr).signed <= 9 for $item in $self.elements)]
  Wide: {summary: 24-bit attribute, is: IntegerAttrOf<I<24>>}
  Narrow: {summary: narrow type, is: AnyI<3> | Index}

enums:
  Mode:
    summary: mode
    cases: [fast, exact]
    # lost definition: case Precise repeats the keyword or value of another

types:
  tile:
    parameters:
      sizes: List<int>
      bank: Optional<int>
      packed: {is: bool, default: "false"}
      # lost default: ::odd::usualLanes()
      lanes: Optional<int>
    rules:
      bank is not too large: not present($bank) or -2147483648 <= $bank < 4294967296
      lanes is not too large: not present($lanes) or -2147483648 <= $lanes < 2147483648
    format: "`<` `[` $sizes `]` (`bank` $bank^)? (`packed` $packed^)? (`lanes` $lanes^)? `>`"

  cut:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    dormant_parameters: {at: int}
    dormant_format: "`<` custom<Cut>($at) `>`"
    # lost parameters: kept as text, as custom<Cut> is C++

  half:
    parameters: {text: str}
    format: "`` custom<Verbatim>($text)"
    # lost parameters: kept as text, as parameter 'hidden' is missing from the format

bases:
  OddOp: {}

ops:
  hold:
    extends: OddOp
    operands: {row: Row, wrapper: Wrapper, narrow: Narrow}
    attributes: {small: Small, wide: Wide}
    format: operands $small $wide attr-dict `,` type(operands)
    argument_order: [row, wrapper, small, wide]

  set:
    extends: OddOp
    attributes:
      "on": DefaultValuedAttr<BoolAttr, true>
      note: DefaultValuedAttr<StrAttr, "none">
      mode: DefaultValuedAttr<Mode, exact>
      # lost default: ::odd::usualSize()
      size: OptionalAttr<I64Attr>
      # lost predicate: a property that holds a C++ ::odd::Handle
      handle: OptionalAttr<AnyAttr>
      scale: DefaultValuedAttr<F32Attr, 1.0>
      # lost default: the default 1000 of attribute 'huge' does not satisfy 'I8Attr' (8-bit signless integer attribute):
      #   DefaultValuedAttr<I8Attr, 1000>
      huge: OptionalAttr<I8Attr>

  pack:
    extends: OddOp
    operands: {items: Variadic<AnyType>}
    results: {result: AnyStaticShapeTensor}
    rules:
      shaped type 'result' matches 'items' element count and types: >-
        type($items) == repeat(element_type($result), element_count($result))
      it is fine: count(operands) > 0
      it is fine (3): {holds: count(operands) < 3, message: failed to verify that it is fine, stage: invariants}
    format: $items attr-dict `:` type($result)
    # lost builder: 1 in C++
    # lost methods: its extraClassDeclaration
    # lost rule: cannot compare 'type($result)', a type, with '3', an integer: it compares a type with a number

  join:
    extends: OddOp
    operands: {left: AnyTensor}
    results: {result: AnyTensor}
    rules:
      the types are compatible:
        holds: compatible(type(operands), type(results))
        message: requires the same type for all operands and results
    # lost interface: InferTypeOpInterface
    # lost format: its parser and printer are C++

  split:
    extends: OddOp
    operands:
      whole: AnyType
      cuts: VariadicOfVariadic<Index, sizes>
    attributes: {sizes: DenseI32ArrayAttr}
    results: {first: AnyType, result_1: AnyType}
    traits: [HasParent<builtin.module>, NoMemoryEffect]
    result_names: {first: first}
    # lost rule: 'it is halved'

  graph:
    extends: OddOp
    regions: {bodies: Variadic<SizedRegion<1>>}
    traits: [HasOnlyGraphRegion, NoTerminator, DefaultDialect<arith>, MemAlloc]
    # lost interface: RegionKindInterface; OpAsmOpInterface
    # lost trait: HasParent<::far::AwayOp>
    # lost methods: its extraClassDeclaration
