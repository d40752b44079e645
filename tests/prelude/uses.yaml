# Uses of ODS's stock that read the same in TableGen and in a definition, and things to try them on.
types:
  - AnyTypeOf<[I1, F32]>
  - AnyTypeOf<[I1, F32], "">
  - AnyTypeOf<[I1, F32], "number", "::mlir::Type">
  - AllOfType<[AnyTensor, AnyStaticShapeTensor]>
  - AllOfType<[AnyInteger, AnyI8], "byte", "::mlir::IntegerType">
  - TypeAlias<I8>
  - TypeAlias<I8, "byte">
  - ConfinedType<AnyShaped, [HasRankPred]>
  - ConfinedType<AnyShaped, [HasStaticShapePred, HasAnyRankOfPred<[0, 2]>], "small", "::mlir::ShapedType">
  - ConfinedType<AnyMemRef, [HasStridesPred], "strided">
  - ConfinedType<AnyShaped, [HasRankGreaterOrEqualPred<2>], "deep">
  - ConfinedType<AnyRankedTensor, [IsNthDimSizeIsOneOfPred<1, [3]>], "wide">
  - ConfinedType<AnyVectorOfAnyRank, [IsVectorOfShape<[2, 3]>], "shaped">
  - ConfinedType<AnyType, [IsVectorOfRankPred<[0, 1]>], "a">
  - ConfinedType<AnyType, [IsFixedVectorOfRankPred<[0, 1]>], "b">
  - ConfinedType<AnyType, [IsScalableVectorOfRankPred<[2]>], "c">
  - ConfinedType<AnyType, [IsVectorOfLengthPred<[1, 4]>], "d">
  - ConfinedType<AnyType, [IsFixedVectorOfLengthPred<[1, 4]>], "e">
  - ConfinedType<AnyType, [IsScalableVectorOfLengthPred<[4]>], "f">
  - ConfinedType<AnyType, [IsVectorOfMinLengthPred<5>], "g">
  - ConfinedType<AnyType, [IsVectorOfMaxLengthPred<4>], "h">
  - AnyI<7>
  - I<7>
  - SI<8>
  - UI<8>
  - F<16>
  - AnyIntOfWidths<[1, 8]>
  - SignlessIntOfWidths<[1, 8]>
  - SignedIntOfWidths<[1, 8]>
  - UnsignedIntOfWidths<[1, 8]>
  - FloatOfWidths<[16, 32]>
  - Complex<F32>
  - Complex<AnyFloat>
  - OpaqueType<"other", "thing", "a thing">
  - ShapedContainerType<[F32], IsRankedTensorTypePred, "ranked thing", "::mlir::ShapedType">
  - ValueSemanticsContainerOf<[F32]>
  - TypeOrValueSemanticsContainer<AnyVectorOfAnyRank, "vector-like">
  - TensorOrMemRef<[F32, I1]>
  - TensorOf<[F32]>
  - TensorOf<[F32], [HasStaticShapePred]>
  - TensorOf<[F32], [], "matrix">
  - RankedTensorOf<[F32], [HasAnyRankOfPred<[2]>], "matrix">
  - UnrankedTensorOf<[F32], [], "blob">
  - Non0RankedTensorOf<[F32]>
  - StaticShapeTensorOf<[F32]>
  - TensorRankOf<[F32], [0, 2]>
  - 0DTensorOf<[F32]>
  - 1DTensorOf<[F32]>
  - 2DTensorOf<[F32]>
  - 3DTensorOf<[F32]>
  - 4DTensorOf<[F32]>
  - MemRefOf<[F32]>
  - UnrankedMemRefOf<[F32]>
  - RankedOrUnrankedMemRefOf<[F32], [HasRankPred], "buffer">
  - Non0RankedMemRefOf<[F32]>
  - MemRefRankOf<[F32], [1, 2]>
  - StaticShapeMemRefOf<[F32]>
  - StridedMemRefOf<[F32]>
  - StridedMemRefRankOf<[F32], [1, 2]>
  - AnyStridedMemRefOfRank<1>
  - VectorOfAnyRankOf<[F32]>
  - VectorOfNonZeroRankOf<[F32]>
  - FixedVectorOfAnyRank<[F32]>
  - FixedVectorOfNonZeroRankOf<[F32]>
  - ScalableVectorOfAnyRank<[F32]>
  - VectorWithTrailingDimScalableOf<[F32]>
  - VectorWithTrailingDimScalableOfSizeAndType<[3, 5], [F32]>
  - VectorOfRank<[0, 1]>
  - FixedVectorOfRank<[0, 1]>
  - ScalableVectorOfRank<[2]>
  - VectorOfLength<[1, 4]>
  - FixedVectorOfLength<[1, 4]>
  - ScalableVectorOfLength<[4]>
  - VectorOfMinLength<5>
  - VectorOfMaxLength<4>
  - VectorOfRankAndType<[0, 1], [F32]>
  - FixedVectorOfRankAndType<[0, 1], [F32]>
  - VectorOfLengthAndType<[1, 4], [F32]>
  - FixedVectorOfLengthAndType<[1, 4], [F32]>
  - ScalableVectorOfLengthAndType<[4], [F32]>
  - VectorOfMinMaxLengthAndType<1, 4, [F32]>
  - AllOfType<[AnyVectorOfAnyRank, FixedVectorOfShapeAndType<[2, 3], F32>]>
  - ScalableVectorOfRankAndLengthAndType<[2], [6], [F32]>
  - AllOfType<[AnyRankedTensor, ShapedTypeWithNthDimOfSize<-2, [2, 4]>]>
  - TupleOf<[I1, F32]>
  - NestedTupleOf<[I1, F32]>

attributes:
  - AnyAttrOf<[StrAttr, BoolAttr]>
  - AnyAttrOf<[StrAttr, BoolAttr], "word or flag", "::mlir::Attribute", "$_self">
  - AllAttrOf<[I32Attr, IntPositive]>
  - AnyIntegerAttrBase<AnyI8, "byte">
  - SignlessIntegerAttrBase<I8, "byte">
  - SignedIntegerAttrBase<SI8, "byte">
  - UnsignedIntegerAttrBase<UI8, "byte">
  - TypedSignlessIntegerAttrBase<I8, "uint8_t", "byte">
  - TypedSignedIntegerAttrBase<SI8, "int8_t", "byte">
  - TypedUnsignedIntegerAttrBase<UI8, "uint8_t", "byte">
  - FloatAttrBase<F16, "half">
  - StringBasedAttr<StrAttrPred, "word">
  - TypedStrAttr<I8>
  - TypedStrAttr<AnyInteger>
  - TypeAttrOf<AnyFloat>
  - TypedArrayAttrBase<UnitAttr, "units">
  - IntElementsAttrOf<8>
  - SignlessIntElementsAttr<8>
  - FloatElementsAttr<32>
  - RankedSignlessIntElementsAttr<8, [2]>
  - RankedFloatElementsAttr<32, [2]>
  - RankedI32ElementsAttr<[2]>
  - RankedI64ElementsAttr<[2, 1]>
  - RankedF32ElementsAttr<[2]>
  - RankedF64ElementsAttr<[]>
  - ConstantAttr<I32Attr, "4">
  - ConstantStrAttr<StrAttr, "a">
  - ConstF32Attr<"1.5">
  - IntValidAlignment<I32Attr>
  - ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<4>, IntNEQValue<3>]>
  - ConfinedAttr<I32Attr, [IntIsOneOf<[-1, 4]>]>
  - ConfinedAttr<APIntAttr, [IntNonNegative]>
  - ConfinedAttr<APIntAttr, [IntPositive]>
  - ConfinedAttr<APIntAttr, [IntPowerOf2]>
  - ConfinedAttr<APIntAttr, [IntPositivePowerOf2]>
  - ConfinedAttr<ArrayAttr, [ArrayMinCount<1>, ArrayMaxCount<1>]>
  - ConfinedAttr<ArrayAttr, [ArrayCount<2>]>
  - ConfinedAttr<I64ArrayAttr, [IntArrayNthElemEq<0, 1>]>
  - ConfinedAttr<I64ArrayAttr, [IntArrayNthElemMinValue<1, 2>, IntArrayNthElemMaxValue<0, 1>]>
  - ConfinedAttr<I64ArrayAttr, [IntArrayNthElemInRange<0, 2, 5>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArrayMinCt<1>, DenseArrayMaxCt<1>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<2>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArrayStrictlyPositive<DenseI32ArrayAttr>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArrayNonNegative<DenseI32ArrayAttr>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArraySorted<DenseI32ArrayAttr>]>
  - ConfinedAttr<DenseI32ArrayAttr, [DenseArrayStrictlySorted<DenseI32ArrayAttr>]>

# Of an op with the operands a and b and the result r. C++ takes it for granted that the first group gets static shapes.
traits of static shapes:
  - AllElementCountsMatch<["a", "r"]>
  - AllRanksMatch<["a", "b"]>
  - AllShapesMatch<["a", "b", "r"]>
traits:
  - AllTypesMatch<["a", "r"]>
  - AllTypeIDsMatch<["a", "b"]>
  - AllElementTypesMatch<["a", "b"]>
  - TypeIs<"a", AnyFloat>
  - ElementTypeIs<"a", F32>
  - InputMatchesTypes<["a", "b"], [F32, AnyTensor]>
  - InputAddressIsCombinationOf<["a", "b"], [[F32, AnyTensor], [AnyInteger, F32]]>
  - TypesMatchWith<"r is like a", "a", "r", "$_self">
  - PredOpTrait<"one", TCopVTEtIs<1, F32>>
  - PredOpTrait<"two", TCopVTEtIsSameAs<0, 1>>
  - PredOpTrait<"three", TCresVTEtIsSameAsOp<0, 1>>
  - PredOpTrait<"four", TCresIsSameAsOpBase<0, 0>>
  - PredOpTrait<"five", TCOpIsBroadcastableToRes<0, 0>>
  - PredOpTrait<"six", TypeIsPred<"r", I8>>
  - SameTypeOperands
  - SameOperandsShape
  - SameOperandsAndResultShape
  - SameOperandsElementType
  - SameOperandsAndResultElementType
  - ResultsAreFloatLike
  - Elementwise

scalars: [i1, i7, i8, i16, i32, i64, i128, si1, si8, si16, si32, si64, ui1, ui8, ui16, ui32, ui64, index, f16, bf16, tf32, f32,
  f64, f80, f128, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3B11FNUZ, f8E4M3FN, f8E4M3FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU]
other types: >-
  none; complex<f32>; complex<f64>; complex<i8>; (i1) -> i1; !other.thing; !other.else; tuple<>; tuple<i1, f32>; tuple<i8>;
  tuple<i1, tuple<f32, tuple<>>>; tuple<tuple<i8>>; tensor<f32>; tensor<*xf32>; tensor<?xf32>; tensor<2x3xf32>; tensor<4x?xf32>;
  tensor<1x2x3xf32>; tensor<1x1x1x1xf32>; tensor<2xvector<2xf32>>; memref<f32>; memref<*xf32>; memref<?xf32>; memref<2x3xf32>;
  memref<4xf32, strided<[2]>>; memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>; vector<f32>; vector<1xf32>; vector<4xf32>;
  vector<2x3xf32>; vector<[4]xf32>; vector<2x[3]xf32>; vector<[2]x3xf32>; vector<[2]x[3]xf32>; vector<4xi1>; vector<4xindex>
static shapes: [tensor<2xf32>, tensor<1x2xi8>, memref<2xf32>, vector<3xf32>]
operand types: [f32, f16, i8, ui16, tensor<2xf32>, "tensor<?xf32>", tensor<*xi8>, tensor<3xf32>, vector<2xf32>, memref<2xf32>]
other attributes: >-
  unit; true; false; -1 : i32; 0 : i32; 3 : i32; 4 : i32; -128 : i8; 128 : ui8; 1.5 : f32; "a"; "b"; "a" : i8; "a" : i1; @a; @a::@b;
  f32; i8; {}; loc(unknown); affine_map<() -> ()>; affine_set<() : ()>; strided<[1]>; #other.thing; []; [1]; [1, 2]; [3, 1];
  [1 : i32]; [1.0]; [1.0 : f32]; [true]; [unit]; ["a"]; [f32]; [@a]; [@a::@b]; [{}]; [[1], []]; [loc(unknown)];
  [affine_map<() -> ()>]; array<i1: true>; array<i8>; array<i16>; array<i32>; array<i32: 0>; array<i32: 1, 1>; array<i32: 1, 2>;
  array<i32: 2, -1>; array<i64>; array<f32>; array<f64>; array<ui8>; dense<1> : tensor<2xi8>; dense<1> : tensor<2xui8>;
  dense<1> : vector<2xi32>; dense<1> : tensor<3xi32>; dense<1> : tensor<2xsi32>; dense<1> : tensor<2x1xi64>;
  dense<1> : tensor<2xindex>; dense<1.0> : tensor<2xf32>; dense<1.0> : tensor<3xf32>; dense<1.0> : tensor<f64>;
  dense<(1, 2)> : tensor<2xcomplex<i8>>; dense<"a"> : tensor<2x!other.thing>; sparse<[[0]], [1]> : tensor<2xi32>
