# The flags and keywords that ops of several kinds have.
odsgen: 1

enums:
  FastmathFlags:
    summary: LLVM fastmath flags
    bits: true
    cases: {none: 0, nnan: 1, ninf: 2, nsz: 4, arcp: 8, contract: 16, afn: 32, reassoc: 64, fast: 127}
    separator: ", "
    print_groups: true
  IntegerOverflowFlags:
    summary: LLVM integer overflow flags
    bits: true
    cases: {none: 0, nsw: 1, nuw: 2}
    separator: ", "
  Linkage:
    cases:
      [external, available_externally, linkonce, linkonce_odr, weak, weak_odr, appending, internal, private,
       extern_weak, common]
  TailCall:
    cases: [none, tail, musttail, notail]
  CallingConvention:
    cases:
      [ccc, fastcc, coldcc, cc_10, cc_11, anyregcc, preserve_mostcc, preserve_allcc, swiftcc, cxx_fast_tlscc, tailcc,
       cfguard_checkcc, swifttailcc, x86_stdcallcc, x86_fastcallcc, arm_apcscc, arm_aapcscc, arm_aapcs_vfpcc,
       msp430_intrcc, x86_thiscallcc, ptx_kernelcc, ptx_devicecc, spir_funccc, spir_kernelcc, intel_ocl_bicc,
       x86_64_sysvcc, win64cc, x86_vectorcallcc, hhvmcc, hhvm_ccc, x86_intrcc, avr_intrcc, avr_builtincc, amdgpu_vscc,
       amdgpu_gscc, amdgpu_cscc, amdgpu_kernelcc, x86_regcallcc, amdgpu_hscc, msp430_builtincc, amdgpu_lscc,
       amdgpu_escc, aarch64_vectorcallcc, aarch64_sve_vectorcallcc, wasm_emscripten_invokecc, amdgpu_gfxcc, m68k_intrcc]

attributes:
  fastmath:
    class: FastmathFlagsAttr
    summary: LLVM fastmath flags
    examples: ["#llvm.fastmath<nnan, ninf>"]
    parameters: {value: FastmathFlags}
  overflow:
    class: IntegerOverflowFlagsAttr
    summary: LLVM integer overflow flags
    examples: ["#llvm.overflow<nsw>"]
    parameters: {value: IntegerOverflowFlags}
  linkage:
    summary: LLVM Linkage specification
    examples: ["#llvm.linkage<internal>"]
    parameters: {value: Linkage}
  cconv:
    class: CConvAttr
    summary: LLVM Calling Convention specification
    examples: ["#llvm.cconv<fastcc>"]
    parameters: {value: CallingConvention}
  tailcallkind:
    class: TailCallKindAttr
    summary: LLVM tail call kind
    examples: ["#llvm.tailcallkind<musttail>"]
    parameters: {value: TailCall}

bases:
  FastMath:
    attributes:
      fastmathFlags: DefaultValuedAttr<FastmathFlagsAttr, none>
    traits: [FastmathFlagsInterface]

traits:
  FastmathFlagsInterface: {summary: The op has `fastmathFlags`.}

constraints:
  Flag: {summary: 1-bit signless integer attribute, is: BoolAttr}

directives:
  Overflow:
    summary: "`overflow<nsw, nuw>`, or nothing for no flags."
    parameters: {flags: attribute}
    optional: true
    starts: [overflow]
    local: true
    module: &module odsgen.hooks.llvm.keywords
  AttributesBesideFlags:
    summary: The attribute dictionary, in which `overflowFlags` and `noWrapFlags` are only discardable attributes.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    local: true
    module: *module
  NoWrap:
    summary: "`inbounds|nuw`, or nothing for no flags."
    parameters: {flags: attribute}
    optional: true
    starts: [inbounds, inbounds_flag, nusw, nuw]
    local: true
    module: *module
  Linkage:
    summary: A linkage as a bare keyword. `external` may be left out, and is printed only if `always`.
    parameters: {linkage: attribute, always: constant bool}
    optional: true
    local: true
    module: *module
  CallingConvention:
    summary: A calling convention as a bare keyword, or nothing for C's.
    parameters: {convention: attribute}
    optional: true
    local: true
    module: *module
  TailCall:
    summary: "`tail`, `musttail` or `notail`, or nothing."
    parameters: {kind: attribute}
    optional: true
    local: true
    module: *module
  KeywordChoice:
    summary: The keyword `one` for the number 1, `two` for 2, and nothing for 0.
    parameters: {number: attribute, one: constant string, two: constant string}
    optional: true
    local: true
    module: *module
