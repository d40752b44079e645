# What a function or a module says about the machine and about how it is compiled.
odsgen: 1

enums:
  ModRefInfo:
    cases: [none, read, write, readwrite]
  FramePointerKind:
    summary: Which functions keep a frame pointer
    cases: [none, non-leaf, all, reserved, non-leaf-no-reserve]
  UWTableKind:
    summary: Where a function's unwind table is exact
    cases: [none, sync, async]

attributes:
  memory_effects:
    summary: Which memory a function may read and write
    examples:
      - >-
        #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = write, targetMem0 = none,
        targetMem1 = none>
    parameters:
      other: ModRefInfo
      argMem: ModRefInfo
      inaccessibleMem: ModRefInfo
      errnoMem: ModRefInfo
      targetMem0: ModRefInfo
      targetMem1: ModRefInfo
    format: &struct "`<` struct(params) `>`"
  framePointerKind:
    class: FramePointerKindAttr
    summary: Which functions keep a frame pointer.
    examples: ['#llvm.framePointerKind<"non-leaf">']
    parameters: {value: FramePointerKind}
  uwtableKind:
    class: UWTableKindAttr
    summary: Whether a function has an unwind table, and whether that is exact at calls or everywhere.
    examples: ["#llvm.uwtableKind<async>"]
    parameters: {value: UWTableKind}
  vscale_range:
    class: VScaleRangeAttr
    summary: The least and the greatest that `vscale` can be.
    examples: ["#llvm.vscale_range<minRange = 1 : i32, maxRange = 16 : i32>"]
    parameters: {minRange: IntegerAttr, maxRange: IntegerAttr}
    format: *struct
  vec_type_hint:
    summary: Explicit vectorization compiler hint
    examples: ["#llvm.vec_type_hint<hint = vector<4xi32>, is_signed = true>"]
    parameters: {hint: TypeAttr, is_signed: "DefaultValued<bool, false>"}
    format: *struct
  target_features:
    summary: LLVM target features attribute
    examples: ['#llvm.target_features<["+avx2", "-fma"]>', "#llvm.target_features<[]>"]
    parameters: {features: Optional<List<StringAttr>>}
    rules:
      each feature starts with '+' or '-':
        all(starts_with($feature, "+") or starts_with($feature, "-") for $feature in $features)
      no feature has a comma: not any("," in $feature for $feature in $features)
    format: "`<` `[` $features `]` `>`"
  target:
    summary: The machine that a module is for.
    examples: ['#llvm.target<triple = "x86_64-unknown-linux", chip = "skylake", features = <["+avx2"]>>']
    parameters: {triple: StringAttr, chip: StringAttr, features: Optional<TargetFeaturesAttr>}
    format: *struct
