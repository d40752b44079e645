# Much of the language, with names and text that are awkward in TableGen, C++, IRDL and Markdown.
odsgen: 1
dialect: wide_one
summary: 'Quotes " and \ and $signs, {{braces}}, }] and <b>tags</b> | bars */ é'
description: |
  A description that ends a code block }] early,
  and ends with a backslash \

constraints:
  Small: {summary: 'a "small" {{integer}} \ $type', is: AnySignlessInteger, rules: [$self.width <= 16]}
  Byte: {is: I8}
  Even: {summary: even number, is: I64Attr, rules: [$self % 2 == 0]}
  Square:
    parameters: [element]
    summary: square tensor of $element
    is: RankedTensorOf<[$element]>
    rules: [rank($self) == 2, "shape($self)[0] == shape($self)[-1]"]

enums:
  Mode: {cases: [fast, default, 2d, a-b]}
  Flags: {bits: true, width: 8, cases: {none: 0, read: 1, write: 2, all: 3}, print_groups: true}

types:
  token: {summary: token}
  box:
    parameters:
      element: Small
      sizes: List<int>
      label: Optional<str>
      depth: {is: int, default: 3}
    rules:
      sizes are positive: $sizes > 0
      it is not too large: {holds: product($sizes) <= 100, message: "has ${product($sizes)} elements"}
    format: "`<` $element `[` $sizes `]` struct($label, $depth) `>`"

attributes:
  flags:
    parameters: {value: Flags}
  scale:
    parameters: {factor: float, exact: bool, mode: Mode}
    rules:
      the factor is positive: $factor > 0

functions:
  halved:
    parameters: {type: RankedTensorType}
    is: RankedTensorType([$size if $size == dynamic else $size // 2 for $size in $type.shape], $type.element_type)

ops:
  odd.names:
    summary: "ends with a backslash \\"
    description: "```\nan open fence"
    operands: {class: {is: Small, summary: "a | b"}, größe: Byte}
    results: {new: TokenType}
    rules:
      '"class" is not $größe \ {{ever}}': type($class) != type($größe)
    format: $class `,` $größe attr-dict `:` type($class)
    examples: ["// ``` is no fence here\n%t = wide_one.odd.names %i16, %i8 : i16"]

  settings:
    attributes:
      mode: DefaultValuedAttr<Mode, fast>
      flags: DefaultValuedAttr<FlagsAttr, none>
      count: DefaultValuedAttr<Even, 2>
      name: DefaultValuedAttr<StrAttr, "a\"$b">
      order: DefaultValuedAttr<DenseI64ArrayAttr, [0, 1]>
      limit: OptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>>
      strict: UnitAttr
    rules:
      order is a permutation: sorted($order) == range(count($order))
      the count is within the limit: $count <= $limit
      strict settings do not write: not $strict or write not in $flags
      only the fast mode is named: $mode == fast or $name == "a\"$b"
    format: oilist(`mode` $mode | `flags` $flags | `order` $order | `strict` $strict) attr-dict
    builders:
      limited: {parameters: {limit: int, mode: Optional<Mode>}, sets: {strict: $limit < 10}}

  halve:
    operands: {input: AnyRankedTensor}
    results: {result: AnyRankedTensor}
    traits: [Pure]
    rules:
      the result is half as large: type($result) == halved(type($input))
    result_names: {result: "half${rank($input)}"}
    format: $input attr-dict `:` type($input)

  mix:
    operands: {first: AnyType, rest: Variadic<AnyType>, mask: Optional<AnyType>}
    results: {result: AnyType}
    traits: [AttrSizedOperandSegments, "AllTypesMatch<[first, rest, result]>", "AllShapesMatch<[first, mask]>"]
    rules:
      a mask has bits: element_type($mask) == I1
      no size is one:
        each: $at, $size in zip(range(rank($first)), shape($first))
        holds: $size != 1
        message: "dimension ${$at} of ${type($first)} is 1"
    format: $first `[` $rest `]` (`if` $mask^ `:` type($mask))? attr-dict `->` type($result)
    builders:
      alone: {parameters: {first: Value}}

  trace:
    operands: {matrix: Square<F32 | F64>}
    results: {result: AnyFloat, size: Index}
    traits: [MemRead<matrix>]
    rules:
      the result is an element: type($result) == element_type($matrix)
    format: $matrix attr-dict `:` type($matrix)

  scope:
    attributes: {sym_name: SymbolNameAttr}
    regions: {body: SizedRegion<1>}
    traits: [Symbol, SingleBlockImplicitTerminator<end>, DefaultDialect<wide_one>]
    rules:
      it holds few ops:
        holds: count($body.blocks[0].operations) <= 3
        at: terminator($body)
        stage: regions
    format: $sym_name $body attr-dict

  end:
    operands: {values: Variadic<BoxType>}
    traits: [Terminator, HasParent<scope>]
    format: ($values^ `:` type($values))? attr-dict

  use:
    attributes: {scope: FlatSymbolRefAttr}
    rules:
      it names a scope: lookup($scope).name == op_name(scope)
    format: $scope attr-dict

  measure:
    attributes: {sizes: DenseI64ArrayAttr, share: F64Attr}
    rules:
      the sizes read the same backwards: reversed($sizes) == $sizes
      the sizes are close: max($sizes) - min($sizes) <= 2
      the share is small: -$share / 2 > -1
    format: $sizes $share attr-dict
