# Modules of kernels, and what compiling them gives.
odsgen: 1

traits:
  TargetAttrInterface: {summary: The attribute names hardware that a `gpu.module` can be compiled for.}
  OffloadingTranslationAttrTrait: {summary: The attribute says how a `gpu.binary` is embedded in the host's program.}

constraints:
  Target:
    summary: GPU target attribute
    is: Attribute
    rules:
      - >-
        attribute_name($self) in ["#nvvm.target", "#rocdl.target", "#spirv.target_env", "#xevm.target"]
        or has_trait($self, "TargetAttrInterface")
  OffloadingHandler:
    summary: any attribute with the `OffloadingTranslationAttrTrait` trait.
    is: Attribute
    rules: ['has_trait($self, "OffloadingTranslationAttrTrait")']

enums:
  CompilationTarget: {cases: {offload: 1, assembly: 2, bin: 3, fatbin: 4}}

directives:
  Object:
    summary: '`assembly = "..."`, or only the string for a `fatbin`.'
    parameters: {format: parameter, object: parameter}
    module: &attributes odsgen.hooks.gpu.attributes
  SortedKernels:
    summary: "`[kernel, ...]`, which are sorted by name, or nothing without any."
    parameters: {kernels: parameter}
    module: *attributes
  OffloadingHandler:
    summary: "`<attribute>`, or nothing for `#gpu.select_object`."
    parameters: {handler: attribute}
    starts: ["<"]
    local: true
    module: odsgen.hooks.gpu.syntax

attributes:
  kernel_metadata:
    summary: description of a compiled kernel
    examples: ['#gpu.kernel_metadata<"fill", (i32) -> (), metadata = {registers = 24 : i32}>']
    parameters:
      name: StringAttr
      function_type: Type
      arg_attrs: Optional<ArrayAttr>
      metadata: Optional<DictionaryAttr>
    rules:
      it has a name:
        holds: $name != ""
        message: the kernel name can't be empty
      each argument has a dictionary:
        holds: not present($arg_attrs) or $arg_attrs is DictArrayAttr
        message: all attributes in the array must be a dictionary attribute
    format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"

  kernel_table:
    summary: table of the kernels in a compiled object
    examples: ['#gpu.kernel_table<[#gpu.kernel_metadata<"fill", () -> ()>]>']
    parameters: {kernel_table: List<KernelMetadataAttr>}
    rules:
      the names differ:
        holds: distinct($kernel_table.name)
        message: expected all kernels to be uniquely named
    format: "`<` custom<SortedKernels>($kernel_table) `>`"

  object:
    summary: module of kernels that is compiled for one target
    examples: ['#gpu.object<#nvvm.target, properties = {O = 3 : i32}, assembly = "...">']
    parameters:
      target: Target
      object: StringAttr
      format: DefaultValued<CompilationTarget, fatbin>
      properties: Optional<DictionaryAttr>
      kernels: Optional<KernelTableAttr>
    format: >-
      `<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)?
      custom<Object>($format, $object) `>`

  select_object:
    summary: choice of the object to embed, by its position or its target; without either, the first
    examples: ["#gpu.select_object", "#gpu.select_object<1 : i64>"]
    parameters: {target: Optional<Attribute>}
    traits: [OffloadingTranslationAttrTrait]
    rules:
      it names a position or a target:
        holds: not present($target) or $target is Target or ($target as IntegerAttr).signed >= 0
        message: the target attribute must be a GPU target, or an index that is not negative
    format: (`<` $target^ `>`)?

ops:
  module:
    class: GPUModuleOp
    summary: Holds kernels and what they use, which are compiled together for each of some targets.
    examples: ["gpu.module @kernels {\n}"]
    attributes:
      sym_name: SymbolNameAttr
      targets: OptionalAttr<ConfinedAttr<TypedArrayAttrBase<Target, "array of GPU target attributes">, [ArrayMinCount<1>]>>
      offloadingHandler: OptionalAttr<OffloadingHandler>
    regions: {bodyRegion: SizedRegion<1>}
    traits: [IsolatedFromAbove, SymbolTable, Symbol, GraphRegionNoTerminator]
    rules:
      its body has no arguments:
        holds: type(arguments($bodyRegion)) == []
        message: region should have no arguments
    format: $sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion

  binary:
    summary: A `gpu.module` that is compiled, with an object for each target.
    examples: ['gpu.binary @kernels [#gpu.object<#nvvm.target, bin = "...">]']
    attributes:
      sym_name: SymbolNameAttr
      objects: ConfinedAttr<TypedArrayAttrBase<ObjectAttr, "an array of GPU object attributes">, [ArrayMinCount<1>]>
      offloadingHandler: OptionalAttr<OffloadingHandler>
    traits: [Symbol]
    rules:
      it has a handler:
        holds: present($offloadingHandler)
        stage: printing
    format: $sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects
