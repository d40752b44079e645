# Globals and other names for them, and their addresses.
odsgen: 1

directives:
  GlobalAttributes:
    summary: The attribute dictionary, which always has an `addr_space`.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    module: &module odsgen.hooks.llvm.symbols
  GlobalType:
    summary: "`: type` and perhaps a region; nothing for a string, which is an array of bytes."
    parameters: {value: ref attribute, type: attribute, initializer: region}
    optional: true
    starts: [":"]
    module: *module

functions:
  string_type:
    summary: The array of bytes that holds a string.
    parameters: {string: StringAttr}
    returns: Type
    module: *module
  is_zero:
    summary: Whether an attribute is a number or holds numbers, all of which are zero.
    parameters: {value: Attribute}
    returns: bool
    module: *module
  address_space_of:
    summary: The address space of a global, or of the pointer that an alias gives.
    parameters: {symbol: Operation}
    is: >-
      (attribute($symbol, "addr_space") as IntegerAttr).value if $symbol is GlobalOp
      else (type(terminator($symbol.regions[0]).operands[0]) as PointerType).address_space

constraints:
  AddressSpace: ConfinedAttr<I32Attr, [IntNonNegative]>

traits:
  AtModuleLevel:
    summary: The op stands directly in a module, or in an op that is like one.
    rules:
      it stands in a module:
        not present(parent) or has_trait(parent, "SymbolTable") and has_trait(parent, "IsolatedFromAbove")
  Initialized:
    summary: The symbol stands for memory of this type, and its region `initializer` is computed before the program runs.
    parameters: [type]
    rules:
      a global can have its type:
        $type.value is CompatibleType and $type.value is not VoidType | TokenType | MetadataType | LabelType
      its region is not an empty block: all(present($block.last_op) for $block in $initializer.blocks)
      its region ends with llvm.return:
        holds: count($initializer.blocks) == 0 or terminator($initializer) is ReturnOp
        stage: regions

ops:
  mlir.global:
    extends: Placed
    class: GlobalOp
    summary: Memory that lasts as long as the program. Its value is an attribute, or what a region gives.
    examples:
      - "llvm.mlir.global private constant @primes(dense<[2, 3]> : tensor<2xi32>) : !llvm.array<2 x i32>"
      - 'llvm.mlir.global internal unnamed_addr constant @greeting("hello\00")'
      - |
        llvm.mlir.global external @slot() {addr_space = 1 : i32} : i64 {
          %anything = llvm.mlir.undef : i64
          llvm.return %anything : i64
        }
    attributes:
      linkage: DefaultValuedOptionalAttr<LinkageAttr, external>
      global_type: TypeAttr
      constant: UnitAttr
      thread_local_: UnitAttr
      value: OptionalAttr<AnyAttr>
      addr_space: DefaultValuedAttr<AddressSpace, 0>
      externally_initialized: UnitAttr
      comdat: OptionalAttr<SymbolRefAttr>
      dbg_exprs: OptionalAttr<DIGlobalVariableExpressionArrayAttr>
      target_specific_attrs: OptionalAttr<ArrayAttr>
    regions: {initializer: MaxSizedRegion<1>}
    traits: [Initialized<global_type>, AtModuleLevel, InComdat]
    hooks: {build: state_linkage}
    rules:
      it states its linkage:
        holds: present(attribute($self, "linkage"))
        message: requires attribute 'linkage'
        stage: invariants
      a string is an array of its bytes:
        not present($value) or $value is not StringAttr or $global_type.value == string_type($value as StringAttr)
      a target's type is one that has a zero, and gets no value:
        has_zero($global_type.value) and not ($global_type.value is TargetExtType and present($value))
      a common global is zero: $linkage.value != Linkage.common or not present($value) or is_zero($value)
      an appending global is an array: $linkage.value != Linkage.appending or $global_type.value is ArrayType
      its alignment is a power of two: not present($alignment) or $alignment is IntValidAlignment<I64Attr>
      its region gives a value of its type:
        holds: count($initializer.blocks) == 0 or type(terminator($initializer).operands) == [$global_type.value]
        stage: regions
      its region has no effects: &no_effects
        each: $op in flatten($initializer.blocks.operations)
        holds: has_trait($op, "NoMemoryEffect") or $op is InlineAsmOp and not present(attribute($op, "has_side_effects"))
        message: may have side effects, so it cannot stand in an initializer
        at: $op
        stage: regions
      it has a value or a region, not both:
        holds: not present($value) or count($initializer.blocks) == 0
        stage: regions
    format: >-
      custom<Linkage>($linkage, "true") custom<Visibility>($visibility_) (`thread_local` $thread_local_^)?
      custom<UnnamedAddress>($unnamed_addr) (`constant` $constant^)? $sym_name `(` ($value^)? `)`
      (`comdat` `(` $comdat^ `)`)? custom<GlobalAttributes>(attr-dict)
      custom<GlobalType>(ref($value), $global_type, $initializer)

  mlir.alias:
    extends: Linked
    class: AliasOp
    summary: Another name for the address that its region computes.
    examples:
      - |
        llvm.mlir.global @count(0 : i32) : i32
        llvm.mlir.alias private @tally : i32 {
          %address = llvm.mlir.addressof @count : !llvm.ptr
          llvm.return %address : !llvm.ptr
        }
    attributes: {alias_type: TypeAttr, linkage: LinkageAttr, thread_local_: UnitAttr}
    regions: {initializer: SizedRegion<1>}
    traits: [Initialized<alias_type>]
    rules:
      an alias can have its linkage: $linkage.value not in [Linkage.appending, Linkage.extern_weak, Linkage.common]
      its region gives a pointer: {holds: "type(terminator($initializer).operands[0]) is PointerType", stage: regions}
      its region has no effects: *no_effects
    format: >-
      custom<Linkage>($linkage, "true") custom<Visibility>($visibility_) (`thread_local` $thread_local_^)?
      custom<UnnamedAddress>($unnamed_addr) $sym_name attr-dict `:` $alias_type $initializer

  mlir.ifunc:
    extends: Linked
    class: IFuncOp
    summary: A function whose address another function, the resolver, chooses when the program is loaded.
    examples:
      - |
        llvm.func @choose() -> !llvm.ptr {
          %chosen = llvm.mlir.zero : !llvm.ptr
          llvm.return %chosen : !llvm.ptr
        }
        llvm.mlir.ifunc external @fastest : !llvm.func<f32 (f32)>, !llvm.ptr @choose
    attributes:
      i_func_type: TypeAttr
      resolver: FlatSymbolRefAttr
      resolver_type: TypeAttr
      linkage: LinkageAttr
      unnamed_addr: DefaultValuedAttr<Choice, 0>
      address_space: DefaultValuedAttr<AddressSpace, 0>
    rules:
      an ifunc can have its linkage:
        $linkage.value not in [Linkage.appending, Linkage.extern_weak, Linkage.common, Linkage.available_externally]
    hooks: {verify_symbols: verify_resolver}
    format: >-
      custom<Linkage>($linkage, "true") custom<Visibility>($visibility_) custom<UnnamedAddress>($unnamed_addr)
      $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict

  mlir.addressof:
    class: AddressOfOp
    summary: A pointer to a global, a function, an alias or an ifunc.
    examples: ["llvm.func @me() {\n  %r = llvm.mlir.addressof @me : !llvm.ptr\n  llvm.return\n}"]
    attributes: {global_name: FlatSymbolRefAttr}
    results: {res: PointerType}
    traits: [Pure, ConstantLike]
    rules:
      it names a global or a function:
        lookup($global_name).name in [op_name(func), "llvm.mlir.global", "llvm.mlir.alias", "llvm.mlir.ifunc"]
      the pointer is in the global's address space: >-
        lookup($global_name) is LLVMFuncOp or lookup($global_name) is IFuncOp
        or address_space_of(lookup($global_name)) == type($res).address_space
    format: $global_name attr-dict `:` qualified(type($res))
