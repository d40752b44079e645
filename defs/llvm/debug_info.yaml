# Debug information, and the intrinsics that tie it to values. It is attached to ops as the metadata of fused locations.
odsgen: 1

enums:
  DIEmissionKind:
    summary: How much debug information a unit gets
    cases: [None, Full, LineTablesOnly, DebugDirectivesOnly]
  DINameTableKind:
    summary: Which index of names a unit gets
    cases: [Default, GNU, None, Apple]
  DIFlags:
    summary: Properties of a type or a variable
    bits: true
    cases:
      {Zero: 0, Private: 0x1, Protected: 0x2, Public: 0x3, FwdDecl: 0x4, AppleBlock: 0x8,
       ReservedBit4: 0x10, Virtual: 0x20, Artificial: 0x40, Explicit: 0x80, Prototyped: 0x100, ObjcClassComplete: 0x200,
       ObjectPointer: 0x400, Vector: 0x800, StaticMember: 0x1000, LValueReference: 0x2000, RValueReference: 0x4000,
       ExportSymbols: 0x8000, SingleInheritance: 0x10000,
       IntroducedVirtual: 0x40000, BitField: 0x80000, NoReturn: 0x100000, TypePassByValue: 0x400000,
       TypePassByReference: 0x800000, EnumClass: 0x1000000, Thunk: 0x2000000, NonTrivial: 0x4000000,
       BigEndian: 0x8000000, LittleEndian: 0x10000000, AllCallsDescribed: 0x20000000}
    synonyms:
      {Bit0: Private, Bit1: Protected, MultipleInheritance: SingleInheritance, VirtualInheritance: SingleInheritance}
    print_groups: true
  DISubprogramFlags:
    summary: Properties of a function
    bits: true
    cases:
      {Virtual: 0x1, PureVirtual: 0x2, LocalToUnit: 0x4, Definition: 0x8, Optimized: 0x10, Pure: 0x20, Elemental: 0x40,
       Recursive: 0x80, MainSubprogram: 0x100, Deleted: 0x200, ObjCDirect: 0x800}
    print_groups: true

constraints:
  DIType:
    summary: debug information for a type
    is: DINullTypeAttr | DIBasicTypeAttr | DICompositeTypeAttr | DIDerivedTypeAttr | DIStringTypeAttr | DISubroutineTypeAttr
  DIScope:
    summary: debug information for a scope
    is: >-
      DIFileAttr | DICompileUnitAttr | DISubprogramAttr | DILexicalBlockAttr | DILexicalBlockFileAttr | DIModuleAttr
      | DINamespaceAttr | DICommonBlockAttr | DICompositeTypeAttr | DIDerivedTypeAttr
  DIVariable: {summary: debug information for a variable, is: DILocalVariableAttr | DIGlobalVariableAttr}
  DINode:
    summary: debug information
    is: >-
      DIType | DIScope | DIVariable | DILabelAttr | DIImportedEntityAttr | DIAnnotationAttr | DISubrangeAttr
      | DIGenericSubrangeAttr
  DIGlobalVariableExpressionArrayAttr: TypedArrayAttrBase<DIGlobalVariableExpressionAttr, "an array of variable expressions">

directives:
  Operations:
    summary: "`[DW_OP_deref, DW_OP_plus_uconst(4)]`, or nothing without any."
    parameters: {operations: parameter}
    module: &module odsgen.hooks.llvm.metadata
  Operation:
    summary: One of those.
    parameters: {opcode: parameter, arguments: parameter}
    module: *module

attributes:
  di_file:
    class: DIFileAttr
    summary: A source file.
    examples: ['#llvm.di_file<"a.c" in "/src">']
    parameters: {name: StringAttr, directory: StringAttr}
    traits: [MnemonicAlias]
    format: "`<` $name `in` $directory `>`"
  di_compile_unit:
    class: DICompileUnitAttr
    summary: One run of a compiler on a file.
    examples:
      - >-
        #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a.c" in "/src">, isOptimized =
        false, emissionKind = Full>
    parameters:
      id: DistinctAttr
      sourceLanguage: DwarfLanguage
      file: DIFileAttr
      producer: Optional<StringAttr>
      isOptimized: bool
      emissionKind: DIEmissionKind
      nameTableKind: DefaultValued<DINameTableKind, Default>
      splitDebugFilename: Optional<StringAttr>
    traits: [MnemonicAlias]
    format: &struct "`<` struct(params) `>`"
  di_null_type:
    class: DINullTypeAttr
    summary: No type, as for the result of a subroutine that has none.
    examples: ['#llvm.di_null_type']
    traits: [MnemonicAlias]
  di_basic_type:
    class: DIBasicTypeAttr
    summary: A type that the language has built in.
    examples:
      - '#llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>'
    parameters:
      tag: DefaultValued<DwarfTag, DW_TAG_null>
      name: StringAttr
      sizeInBits: DefaultValued<int, 0>
      encoding: Optional<DwarfEncoding>
    traits: [MnemonicAlias, "Unsigned<[sizeInBits], 64>"]
    format: *struct
  di_derived_type:
    class: DIDerivedTypeAttr
    summary: A pointer, a member, another name or a qualified form of a type.
    examples: ['#llvm.di_derived_type<tag = DW_TAG_pointer_type, sizeInBits = 64>']
    parameters:
      tag: DefaultValued<DwarfTag, DW_TAG_null>
      name: Optional<StringAttr>
      baseType: Optional<DIType>
      sizeInBits: DefaultValued<int, 0>
      alignInBits: DefaultValued<int, 0>
      offsetInBits: DefaultValued<int, 0>
      dwarfAddressSpace: Optional<int>
      extraData: Optional<DINode>
    traits: [MnemonicAlias, "Unsigned<[alignInBits, dwarfAddressSpace], 32>", "Unsigned<[sizeInBits, offsetInBits], 64>"]
    format: *struct
  di_composite_type:
    class: DICompositeTypeAttr
    summary: A struct, union, array or enum. Inside itself it has only its `recId`, and `isRecSelf`.
    examples: ['#llvm.di_composite_type<tag = DW_TAG_structure_type, name = "point", flags = "Public|FwdDecl">']
    parameters:
      recId: Optional<DistinctAttr>
      isRecSelf: DefaultValued<bool, false>
      tag: DefaultValued<DwarfTag, DW_TAG_null>
      name: Optional<StringAttr>
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
      scope: Optional<DIScope>
      baseType: Optional<DIType>
      flags: DefaultValued<DIFlags, Zero>
      sizeInBits: DefaultValued<int, 0>
      alignInBits: DefaultValued<int, 0>
      dataLocation: Optional<DIExpressionAttr>
      rank: Optional<DIExpressionAttr>
      allocated: Optional<DIExpressionAttr>
      associated: Optional<DIExpressionAttr>
      elements: Optional<List<DINode>>
    traits: [MnemonicAlias, "Unsigned<[line], 32>", "Unsigned<[sizeInBits, alignInBits], 64>"]
    format: *struct
  di_string_type:
    class: DIStringTypeAttr
    summary: A string whose length is fixed, or is in a variable or an expression.
    examples: ['#llvm.di_string_type<tag = DW_TAG_string_type, name = "character(4)", sizeInBits = 32>']
    parameters:
      tag: DefaultValued<DwarfTag, DW_TAG_null>
      name: StringAttr
      sizeInBits: DefaultValued<int, 0>
      alignInBits: DefaultValued<int, 0>
      stringLength: Optional<DIVariable>
      stringLengthExp: Optional<DIExpressionAttr>
      stringLocationExp: Optional<DIExpressionAttr>
      encoding: Optional<DwarfEncoding>
    traits: [MnemonicAlias, "Unsigned<[alignInBits], 32>", "Unsigned<[sizeInBits], 64>"]
    format: *struct
  di_subroutine_type:
    class: DISubroutineTypeAttr
    summary: The type of a function's result, then those of its arguments.
    examples: ['#llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type>']
    parameters: {callingConvention: Optional<DwarfCallingConvention>, types: Optional<List<DIType>>}
    traits: [MnemonicAlias]
    format: *struct
  di_subrange:
    class: DISubrangeAttr
    summary: One dimension of an array.
    examples: ['#llvm.di_subrange<count = 4 : i64>']
    parameters:
      count: Optional<Attribute>
      lowerBound: Optional<Attribute>
      upperBound: Optional<Attribute>
      stride: Optional<Attribute>
    format: *struct
  di_generic_subrange:
    class: DIGenericSubrangeAttr
    summary: All dimensions of an array whose rank is known only at run time.
    examples: ['#llvm.di_generic_subrange<lowerBound = #llvm.di_expression<>, stride = #llvm.di_expression<>>']
    parameters:
      count: Optional<Attribute>
      lowerBound: Attribute
      upperBound: Optional<Attribute>
      stride: Attribute
    format: *struct
  di_subprogram:
    class: DISubprogramAttr
    summary: A function. Inside itself it has only its `recId`, and `isRecSelf`.
    examples: ['#llvm.di_subprogram<name = "main", line = 3, subprogramFlags = "Definition|Optimized">']
    parameters:
      recId: Optional<DistinctAttr>
      isRecSelf: DefaultValued<bool, false>
      id: Optional<DistinctAttr>
      compileUnit: Optional<DICompileUnitAttr>
      scope: Optional<DIScope>
      name: Optional<StringAttr>
      linkageName: Optional<StringAttr>
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
      scopeLine: DefaultValued<int, 0>
      subprogramFlags: Optional<DISubprogramFlags>
      type: Optional<DISubroutineTypeAttr>
      retainedNodes: Optional<List<DINode>>
      annotations: Optional<List<DINode>>
    traits: [MnemonicAlias, "Unsigned<[line, scopeLine], 32>"]
    format: *struct
  di_lexical_block:
    class: DILexicalBlockAttr
    summary: A block of statements.
    examples: ['#llvm.di_lexical_block<scope = #llvm.di_file<"a.c" in "/src">, line = 4, column = 2>']
    parameters:
      scope: DIScope
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
      column: DefaultValued<int, 0>
    traits: [MnemonicAlias, "Unsigned<[line, column], 32>"]
    format: *struct
  di_lexical_block_file:
    class: DILexicalBlockFileAttr
    summary: A part of a scope that is in another file, or is one of several paths on a line.
    examples: ['#llvm.di_lexical_block_file<scope = #llvm.di_file<"a.c" in "/src">, discriminator = 1>']
    parameters: {scope: DIScope, file: Optional<DIFileAttr>, discriminator: int}
    traits: [MnemonicAlias, "Unsigned<[discriminator], 32>"]
    format: *struct
  di_module:
    class: DIModuleAttr
    summary: A module of the source language.
    examples: ['#llvm.di_module<name = "geometry", isDecl = true>']
    parameters:
      file: Optional<DIFileAttr>
      scope: Optional<DIScope>
      name: Optional<StringAttr>
      configMacros: Optional<StringAttr>
      includePath: Optional<StringAttr>
      apinotes: Optional<StringAttr>
      line: DefaultValued<int, 0>
      isDecl: DefaultValued<bool, false>
    traits: [MnemonicAlias, "Unsigned<[line], 32>"]
    format: *struct
  di_namespace:
    class: DINamespaceAttr
    summary: A namespace.
    examples: ['#llvm.di_namespace<name = "std", exportSymbols = false>']
    parameters: {name: Optional<StringAttr>, scope: Optional<DIScope>, exportSymbols: bool}
    traits: [MnemonicAlias]
    format: *struct
  di_common_block:
    class: DICommonBlockAttr
    summary: A common block of Fortran.
    examples: ['#llvm.di_common_block<scope = #llvm.di_file<"a.c" in "/src">, name = "shared">']
    parameters:
      scope: DIScope
      decl: Optional<DIGlobalVariableAttr>
      name: StringAttr
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
    traits: [MnemonicAlias, "Unsigned<[line], 32>"]
    format: *struct
  di_imported_entity:
    class: DIImportedEntityAttr
    summary: Something that a scope takes from another.
    examples:
      - >-
        #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #llvm.di_file<"a.c" in "/src">, entity =
        #llvm.di_module<name = "geometry">>
    parameters:
      tag: DefaultValued<DwarfTag, DW_TAG_null>
      scope: DIScope
      entity: DINode
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
      name: Optional<StringAttr>
      elements: Optional<List<DINode>>
    traits: [MnemonicAlias, "Unsigned<[line], 32>"]
    format: *struct
  di_annotation:
    class: DIAnnotationAttr
    summary: A note on a function.
    examples: ['#llvm.di_annotation<name = "owner", value = "kernel">']
    parameters: {name: StringAttr, value: StringAttr}
    format: *struct
  di_label:
    class: DILabelAttr
    summary: A label in the source.
    examples: ['#llvm.di_label<scope = #llvm.di_file<"a.c" in "/src">, name = "retry">']
    parameters:
      scope: DIScope
      name: Optional<StringAttr>
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
    traits: [MnemonicAlias, "Unsigned<[line], 32>"]
    format: *struct
  di_local_variable:
    class: DILocalVariableAttr
    summary: A variable of a function; with `arg`, the argument of that number, from 1.
    examples: ['#llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/src">, name = "i", arg = 1>']
    parameters:
      scope: DIScope
      name: Optional<StringAttr>
      file: Optional<DIFileAttr>
      line: DefaultValued<int, 0>
      arg: DefaultValued<int, 0>
      alignInBits: DefaultValued<int, 0>
      type: Optional<DIType>
      flags: DefaultValued<DIFlags, Zero>
    traits: [MnemonicAlias, "Unsigned<[line, arg, alignInBits], 32>"]
    format: *struct
  di_global_variable:
    class: DIGlobalVariableAttr
    summary: A global variable.
    examples: ['#llvm.di_global_variable<file = <"a.c" in "/src">, line = 1, type = #llvm.di_null_type>']
    parameters:
      scope: Optional<DIScope>
      name: Optional<StringAttr>
      linkageName: Optional<StringAttr>
      file: DIFileAttr
      line: int
      type: DIType
      isLocalToUnit: DefaultValued<bool, false>
      isDefined: DefaultValued<bool, false>
      alignInBits: DefaultValued<int, 0>
    traits: [MnemonicAlias, "Unsigned<[line, alignInBits], 32>"]
    format: *struct
  di_global_variable_expression:
    class: DIGlobalVariableExpressionAttr
    summary: A global variable, and how to find it from the address of an `llvm.mlir.global`.
    examples:
      - >-
        #llvm.di_global_variable_expression<var = <file = <"a.c" in "/src">, line = 1, type = #llvm.di_null_type>,
        expr = <>>
    parameters: {var: DIGlobalVariableAttr, expr: Optional<DIExpressionAttr>}
    traits: [MnemonicAlias]
    format: *struct
  di_expression:
    class: DIExpressionAttr
    summary: A program for the stack machine of a debugger.
    examples: ['#llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]>']
    parameters: {operations: Optional<List<DIExpressionElemAttr>>}
    format: "`<` custom<Operations>($operations) `>`"
  di_expression_elem:
    class: DIExpressionElemAttr
    summary: One step of that program.
    examples: ["#llvm<di_expression_elem DW_OP_plus_uconst(4)>"]
    parameters: {opcode: DwarfOperation, arguments: Optional<List<int>>}
    traits: ["Unsigned<[arguments], 64>"]
    format: custom<Operation>($opcode, $arguments)

bases:
  VariableIntrinsic:
    attributes:
      varInfo: DILocalVariableAttr
      locationExpr: DefaultValuedAttr<DIExpressionAttr, []>

ops:
  intr.dbg.declare:
    extends: VariableIntrinsic
    class: DbgDeclareOp
    summary: Says that a variable of the source lives at an address.
    examples: ['llvm.intr.dbg.declare #llvm.di_local_variable<scope = #llvm.di_subprogram<>> = %p : !llvm.ptr']
    operands: {addr: PointerType}
    format: qualified($varInfo) (qualified($locationExpr)^)? `=` $addr `:` qualified(type($addr)) attr-dict

  intr.dbg.value:
    extends: VariableIntrinsic
    class: DbgValueOp
    summary: Says that a variable of the source has a value from here on.
    examples:
      - >-
        llvm.intr.dbg.value #llvm.di_local_variable<scope = #llvm.di_subprogram<>>
        #llvm.di_expression<[DW_OP_LLVM_fragment(0, 32)]> = %x : i32
    operands: {value: CompatibleType}
    format: qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` qualified(type($value)) attr-dict

  intr.dbg.label:
    class: DbgLabelOp
    summary: Says that a label of the source is here.
    examples: ['llvm.intr.dbg.label <scope = #llvm.di_subprogram<>, name = "retry">']
    attributes: {label: DILabelAttr}
    format: $label attr-dict
