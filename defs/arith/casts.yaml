# Conversions between integer and float types.
odsgen: 1

constraints:
  FixedWidthIntegerLike: TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-fixed-width-integer-like">
  IndexCastable:
    summary: signless-integer-like or memref of signless-integer
    is: SignlessIntegerOrIndexLike | MemRefOf<[AnySignlessInteger, Index]>
  Bitcastable:
    summary: signless-integer-or-float-like or memref of signless-integer or float
    is: SignlessIntegerLike | FloatLike | MemRefOf<[AnySignlessInteger, AnyFloat]>

functions:
  tensor_dimensions:
    summary: Empty for what is not a tensor, and no value for an unranked one.
    parameters: {type: Type}
    is: ($type as RankedTensorType).shape if $type is TensorType else []

bases:
  AnyCast:
    extends: Elementwise
    traits: [Pure, CastOpInterface]
    rules:
      input and output have the same tensor dimensions: tensor_dimensions($in) == tensor_dimensions($out)
  Cast:
    extends: AnyCast
    traits: [SameOperandsAndResultShape]
    format: $in attr-dict `:` type($in) `to` type($out)
  IntegerToInteger:
    extends: Cast
    operands: {in: FixedWidthIntegerLike}
    results: {out: FixedWidthIntegerLike}
  IntegerToFloat:
    extends: Cast
    operands: {in: FixedWidthIntegerLike}
    results: {out: FloatLike}
  FloatToInteger:
    extends: Cast
    operands: {in: FloatLike}
    results: {out: FixedWidthIntegerLike}
  FloatToFloat:
    operands: {in: FloatLike}
    attributes: {fastmath: OptionalAttr<FastMathAttr>}
    results: {out: FloatLike}
  Scaling:
    extends: [AnyCast, FloatToFloat]
    operands: {scale: FloatLike}
    traits: ["CastsIf<have_compatible_shapes(type([$in, $out]))>"]
  Widening:
    traits: [CastsIf<bit_width($out) > bit_width($in)>]
  Narrowing:
    traits: [CastsIf<bit_width($out) < bit_width($in)>]
  IndexCast:
    extends: Cast
    operands: {in: IndexCastable}
    results: {out: IndexCastable}
    traits: [CastsIf<(element_type($in) is Index) != (element_type($out) is Index)>]

ops:
  extsi:
    extends: [IntegerToInteger, Widening]
    class: ExtSIOp
    summary: Widens an integer, filling with its sign.
    examples: ["%r = arith.extsi %a : i32 to i64"]

  extui:
    extends: [IntegerToInteger, Widening]
    class: ExtUIOp
    summary: Widens an integer, filling with zeros.
    examples: ["%r = arith.extui %a : i32 to i64"]

  trunci:
    extends: [IntegerToInteger, Narrowing]
    class: TruncIOp
    summary: Keeps the low bits of an integer.
    examples: ["%r = arith.trunci %a overflow<nsw> : i32 to i8"]
    attributes:
      overflowFlags: DefaultValuedAttr<IntegerOverflowAttr, none>
    format: $in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)

  extf:
    extends: [Cast, FloatToFloat, Widening]
    class: ExtFOp
    summary: The same number in a wider float type.
    examples: ["%r = arith.extf %a : f32 to f64"]
    format: $in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)

  truncf:
    extends: [Cast, FloatToFloat, Narrowing]
    class: TruncFOp
    summary: Rounds to a narrower float type.
    examples: ["%r = arith.truncf %a toward_zero : f32 to f16"]
    attributes: {roundingmode: OptionalAttr<RoundingMode>}
    format: $in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)

  scaling_extf:
    extends: [Scaling, Widening]
    class: ScalingExtFOp
    summary: Widens a float and multiplies it by a scale.
    examples: ["%r = arith.scaling_extf %a, %scale : f32, f32 to f64"]
    format: >-
      $in `,` $scale (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)

  scaling_truncf:
    extends: [Scaling, Narrowing]
    class: ScalingTruncFOp
    summary: Divides a float by a scale and narrows it.
    examples: ["%r = arith.scaling_truncf %a, %scale upward : f32, f32 to f4E2M1FN"]
    attributes: {roundingmode: OptionalAttr<RoundingMode>}
    format: >-
      $in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)

  sitofp:
    extends: IntegerToFloat
    class: SIToFPOp
    summary: The float that is nearest to a signed integer.
    examples: ["%r = arith.sitofp %a : i32 to f32"]

  uitofp:
    extends: IntegerToFloat
    class: UIToFPOp
    summary: The float that is nearest to an unsigned integer.
    examples: ["%r = arith.uitofp %a : i32 to f32"]

  fptosi:
    extends: FloatToInteger
    class: FPToSIOp
    summary: A float as a signed integer, rounded towards zero.
    examples: ["%r = arith.fptosi %a : f32 to i32"]

  fptoui:
    extends: FloatToInteger
    class: FPToUIOp
    summary: A float as an unsigned integer, rounded towards zero.
    examples: ["%r = arith.fptoui %a : f32 to i32"]

  index_cast:
    extends: IndexCast
    class: IndexCastOp
    summary: Between `index` and an integer type, keeping the sign.
    examples: ["%r = arith.index_cast %a : i32 to index"]

  index_castui:
    extends: IndexCast
    class: IndexCastUIOp
    summary: Between `index` and an integer type, filling with zeros.
    examples: ["%r = arith.index_castui %a : i32 to index"]

  bitcast:
    extends: Cast
    class: BitcastOp
    summary: The same bits as another type of the same width.
    examples: ["%r = arith.bitcast %a : i32 to f32"]
    traits: [CastsIf<bit_width($in) == bit_width($out)>]
    operands: {in: Bitcastable}
    results: {out: Bitcastable}
