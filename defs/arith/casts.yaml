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
  rounded_as:
    summary: The number in a float type. Without a mode, it is the nearest.
    parameters: [number, type, mode]
    is: >-
      rounded($number, $type) if not present($mode) or $mode == to_nearest_even
      else rounded_in_mode($number, $type, "downward") if $mode == downward
      else rounded_in_mode($number, $type, "upward") if $mode == upward
      else rounded_in_mode($number, $type, "toward_zero") if $mode == toward_zero
      else rounded_in_mode($number, $type, "to_nearest_away")
  power_of_two:
    summary: Of a scale, only the exponent counts.
    parameters: [scale]
    is: rounded_in_mode(with_sign($scale, false), F8E8M0FNU, "toward_zero")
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
    computes: {out: signed($in)}

  extui:
    extends: [IntegerToInteger, Widening]
    class: ExtUIOp
    summary: Widens an integer, filling with zeros.
    examples: ["%r = arith.extui %a : i32 to i64"]
    computes: {out: unsigned($in)}

  trunci:
    extends: [IntegerToInteger, Narrowing]
    class: TruncIOp
    summary: Keeps the low bits of an integer.
    examples: ["%r = arith.trunci %a overflow<nsw> : i32 to i8"]
    attributes:
      overflowFlags: DefaultValuedAttr<IntegerOverflowAttr, none>
    format: $in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)
    computes: {out: unsigned($in)}
    poison_if: overflows($overflowFlags, $out, signed($in), unsigned($in))

  extf:
    extends: [Cast, FloatToFloat, Widening]
    class: ExtFOp
    summary: The same number in a wider float type.
    examples: ["%r = arith.extf %a : f32 to f64"]
    format: $in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)
    computes: {out: $in}
    poison_if: present($fastmath) and breaks_promise($fastmath, [$in, $out])

  truncf:
    extends: [Cast, FloatToFloat, Narrowing]
    class: TruncFOp
    summary: Rounds to a narrower float type.
    examples: ["%r = arith.truncf %a toward_zero : f32 to f16"]
    attributes: {roundingmode: OptionalAttr<RoundingMode>}
    format: $in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)
    computes: {out: "rounded_as($in, $out, $roundingmode)"}
    poison_if: present($fastmath) and breaks_promise($fastmath, [$in, $out])
    fold_if: $out == $in or is_nan($in)  # As in MLIR, rounding is left to the program.

  scaling_extf:
    extends: [Scaling, Widening]
    class: ScalingExtFOp
    summary: Widens a float and multiplies it by a scale.
    examples: ["%r = arith.scaling_extf %a, %scale : f32, f32 to f64"]
    format: >-
      $in `,` $scale (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)
    let: {scaled: "rounded($in, F128) * power_of_two($scale)"}
    computes: {out: $scaled}
    poison_if: present($fastmath) and breaks_promise($fastmath, [$in, $out])
    fold_if: is_nan($scale) or (power_of_two($scale) == $scale and ($out == $scaled or is_nan($in)))

  scaling_truncf:
    extends: [Scaling, Narrowing]
    class: ScalingTruncFOp
    summary: Divides a float by a scale and narrows it.
    examples: ["%r = arith.scaling_truncf %a, %scale upward : f32, f32 to f4E2M1FN"]
    attributes: {roundingmode: OptionalAttr<RoundingMode>}
    format: >-
      $in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)
    let: {scaled: "rounded($in, F128) / power_of_two($scale)"}
    computes: {out: "rounded_as($scaled, $out, $roundingmode)"}
    poison_if: present($fastmath) and breaks_promise($fastmath, [$in, $out])
    fold_if: is_nan($scale) or (power_of_two($scale) == $scale and ($out == $scaled or is_nan($in)))

  sitofp:
    extends: IntegerToFloat
    class: SIToFPOp
    summary: The float that is nearest to a signed integer.
    examples: ["%r = arith.sitofp %a : i32 to f32"]
    computes: {out: signed($in)}

  uitofp:
    extends: IntegerToFloat
    class: UIToFPOp
    summary: The float that is nearest to an unsigned integer.
    examples: ["%r = arith.uitofp %a : i32 to f32"]
    computes: {out: unsigned($in)}

  fptosi:
    extends: FloatToInteger
    class: FPToSIOp
    summary: A float as a signed integer, rounded towards zero.
    examples: ["%r = arith.fptosi %a : f32 to i32"]
    computes: {out: truncated($in)}
    poison_if: signed($out) != truncated($in)

  fptoui:
    extends: FloatToInteger
    class: FPToUIOp
    summary: A float as an unsigned integer, rounded towards zero.
    examples: ["%r = arith.fptoui %a : f32 to i32"]
    computes: {out: truncated($in)}
    poison_if: unsigned($out) != truncated($in)

  index_cast:
    extends: IndexCast
    class: IndexCastOp
    summary: Between `index` and an integer type, keeping the sign.
    examples: ["%r = arith.index_cast %a : i32 to index"]
    computes: {out: signed($in)}

  index_castui:
    extends: IndexCast
    class: IndexCastUIOp
    summary: Between `index` and an integer type, filling with zeros.
    examples: ["%r = arith.index_castui %a : i32 to index"]
    computes: {out: unsigned($in)}

  bitcast:
    extends: Cast
    class: BitcastOp
    summary: The same bits as another type of the same width.
    examples: ["%r = arith.bitcast %a : i32 to f32"]
    traits: [CastsIf<bit_width($in) == bit_width($out)>]
    operands: {in: Bitcastable}
    results: {out: Bitcastable}
    computes: {out: "from_bits(bits($in), $out)"}
