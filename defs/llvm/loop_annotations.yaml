# Metadata on a loop's branch that steers LLVM's loop passes. A `followup` is for a loop that the pass makes.
odsgen: 1

functions:
  is_fused:
    parameters: {location: Attribute}
    returns: bool
    module: odsgen.hooks.llvm.metadata

constraints:
  FusedLocation: {summary: fused location, is: Location, rules: [is_fused($self)]}

attributes:
  loop_vectorize:
    summary: Whether to vectorize, and how wide.
    examples: ['#llvm.loop_vectorize<disable = false, width = 4 : i32>']
    parameters:
      disable: Optional<BoolAttr>
      predicateEnable: Optional<BoolAttr>
      scalableEnable: Optional<BoolAttr>
      width: Optional<IntegerAttr>
      followupVectorized: Optional<LoopAnnotationAttr>
      followupEpilogue: Optional<LoopAnnotationAttr>
      followupAll: Optional<LoopAnnotationAttr>
    traits: [MnemonicAlias]
    format: &struct "`<` struct(params) `>`"
  loop_interleave:
    summary: How many iterations to interleave.
    examples: ['#llvm.loop_interleave<count = 2 : i32>']
    parameters: {count: IntegerAttr}
    traits: [MnemonicAlias]
    format: *struct
  loop_unroll:
    summary: Whether to unroll, and how far.
    examples: ['#llvm.loop_unroll<count = 8 : i32>']
    parameters:
      disable: Optional<BoolAttr>
      count: Optional<IntegerAttr>
      runtimeDisable: Optional<BoolAttr>
      full: Optional<BoolAttr>
      followupUnrolled: Optional<LoopAnnotationAttr>
      followupRemainder: Optional<LoopAnnotationAttr>
      followupAll: Optional<LoopAnnotationAttr>
    traits: [MnemonicAlias]
    format: *struct
  loop_unroll_and_jam:
    summary: Whether to unroll an outer loop and fuse the copies of its inner loop.
    examples: ['#llvm.loop_unroll_and_jam<count = 2 : i32>']
    parameters:
      disable: Optional<BoolAttr>
      count: Optional<IntegerAttr>
      followupOuter: Optional<LoopAnnotationAttr>
      followupInner: Optional<LoopAnnotationAttr>
      followupRemainderOuter: Optional<LoopAnnotationAttr>
      followupRemainderInner: Optional<LoopAnnotationAttr>
      followupAll: Optional<LoopAnnotationAttr>
    traits: [MnemonicAlias]
    format: *struct
  loop_licm:
    class: LoopLICMAttr
    summary: Whether to move invariant code out of the loop.
    examples: ['#llvm.loop_licm<disable = true>']
    parameters: {disable: Optional<BoolAttr>, versioningDisable: Optional<BoolAttr>}
    traits: [MnemonicAlias]
    format: *struct
  loop_distribute:
    summary: Whether to split the body over several loops.
    examples: ['#llvm.loop_distribute<disable = false>']
    parameters:
      disable: Optional<BoolAttr>
      followupCoincident: Optional<LoopAnnotationAttr>
      followupSequential: Optional<LoopAnnotationAttr>
      followupFallback: Optional<LoopAnnotationAttr>
      followupAll: Optional<LoopAnnotationAttr>
    traits: [MnemonicAlias]
    format: *struct
  loop_pipeline:
    summary: Whether to overlap iterations, and how many cycles apart they start.
    examples: ['#llvm.loop_pipeline<initiationinterval = 2 : i32>']
    parameters: {disable: Optional<BoolAttr>, initiationinterval: Optional<IntegerAttr>}
    traits: [MnemonicAlias]
    format: *struct
  loop_peeled:
    summary: How many iterations have been peeled off.
    examples: ['#llvm.loop_peeled<count = 1 : i32>']
    parameters: {count: Optional<IntegerAttr>}
    traits: [MnemonicAlias]
    format: *struct
  loop_unswitch:
    summary: Whether a condition that holds on only some paths may be moved out.
    examples: ['#llvm.loop_unswitch<partialDisable = true>']
    parameters: {partialDisable: Optional<BoolAttr>}
    traits: [MnemonicAlias]
    format: *struct
  loop_annotation:
    summary: All that is said about one loop.
    examples: ['#llvm.loop_annotation<unroll = <full = true>, mustProgress = true>']
    parameters:
      disableNonforced: Optional<BoolAttr>
      vectorize: Optional<LoopVectorizeAttr>
      interleave: Optional<LoopInterleaveAttr>
      unroll: Optional<LoopUnrollAttr>
      unrollAndJam: Optional<LoopUnrollAndJamAttr>
      licm: Optional<LoopLICMAttr>
      distribute: Optional<LoopDistributeAttr>
      pipeline: Optional<LoopPipelineAttr>
      peeled: Optional<LoopPeeledAttr>
      unswitch: Optional<LoopUnswitchAttr>
      mustProgress: Optional<BoolAttr>
      isVectorized: Optional<BoolAttr>
      startLoc: Optional<FusedLocation>
      endLoc: Optional<FusedLocation>
      parallelAccesses: Optional<List<AccessGroupAttr>>
    traits: [MnemonicAlias]
    format: *struct
