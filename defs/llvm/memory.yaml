# Allocation, addresses, loads and stores.
odsgen: 1

enums:
  GEPNoWrapFlags:
    summary: LLVM::GEPNoWrapFlags
    bits: true
    cases: {none: 0, inbounds_flag: 1, nusw: 2, nuw: 4, inbounds: 3}
    separator: "|"
    print_groups: true
  AtomicOrdering:
    summary: Atomic ordering for LLVM's memory model
    cases: {not_atomic: 0, unordered: 1, monotonic: 2, acquire: 4, release: 5, acq_rel: 6, seq_cst: 7}
    width: 64

directives:
  GEPIndices:
    summary: Values and integers with commas between. The least 32-bit integer marks the place of a value.
    parameters: {values: operands, constants: attribute}
    local: true
  AllocaAttributes:
    summary: The attribute dictionary, in which an `alignment` of 0 is none.
    parameters: {attributes: attr-dict}
    optional: true
    starts: ["{"]
    local: true

functions:
  can_index:
    summary: Whether the indices of a `getelementptr` lead through a type's arrays, vectors and structs.
    parameters: {container: Type, indices: List<int>}
    returns: bool
    module: odsgen.hooks.llvm.members

attributes:
  dereferenceable:
    summary: LLVM dereferenceable attribute
    description: So many bytes can be read through a pointer, perhaps unless it is null.
    examples: ["#llvm.dereferenceable<bytes = 8, mayBeNull = true>"]
    parameters: {bytes: int, mayBeNull: "DefaultValued<bool, false>"}
    traits: ["Unsigned<[bytes], 64>"]
    format: "`<` struct(params) `>`"

constraints:
  Atomic:
    summary: pointer, or number whose width is a power of two from 8 on
    is: PointerType | PPCFP128Type | AnyInteger | BuiltinFloat
    rules: ["$self is PointerType | PPCFP128Type or bit_width($self) >= 8 and bit_width($self) & (bit_width($self) - 1) == 0"]

traits:
  OrderedEffects:
    summary: A volatile access, and an atomic one that orders others, counts as a change of any memory.
    methods: {has_other_effects: '$volatile_ or $ordering not in ["not_atomic", "unordered"]'}

bases:
  Dereferenceable:
    attributes: {dereferenceable: OptionalAttr<DereferenceableAttr>}
    rules:
      only a pointer is dereferenceable: not present($dereferenceable) or type($res) is PointerType
  Access:
    attributes:
      alignment: OptionalAttr<I64Attr>
      volatile_: UnitAttr
      syncscope: OptionalAttr<StrAttr>
  PlainAccess:
    extends: Access
    attributes:
      nontemporal: UnitAttr
      ordering: DefaultValuedAttr<AtomicOrdering, not_atomic>
    rules:
      an atomic access has an alignment: $ordering == "not_atomic" or present($alignment)
      only an atomic access has a syncscope: $ordering != "not_atomic" or not present($syncscope)

ops:

  alloca:
    summary: Room for some elements on the stack, until the function returns.
    examples: ["%r = llvm.alloca %n x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr"]
    operands: {arraySize: AnySignlessInteger}
    attributes: {elem_type: TypeAttr, alignment: OptionalAttr<I64Attr>, inalloca: UnitAttr}
    results: {res: PointerType}
    traits: [MemAlloc<res>]
    rules:
      its elements can be in memory: fits_in_memory($elem_type.value)
    format: >-
      (`inalloca` $inalloca^)? $arraySize `x` $elem_type custom<AllocaAttributes>(attr-dict)
      `:` functional-type(operands, results)

  getelementptr:
    class: GEPOp
    summary: The address of an element, or of a member inside one.
    examples:
      - "%r = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>"
    operands: {base: Pointers, dynamicIndices: Variadic<Integers>}
    attributes:
      rawConstantIndices: DenseI32ArrayAttr
      elem_type: TypeAttr
      noWrapFlags: DefaultValuedAttr<GEPNoWrapFlags, none>
    results: {res: Pointers}
    traits: [Pure, NativeProperties]
    rules:
      each dynamic index has its place among the constant ones:
        count([$index for $index in $rawConstantIndices if $index == -2147483648]) == count($dynamicIndices)
      each index after the first picks an element, or is the constant number of a member:
        can_index($elem_type.value, $rawConstantIndices[1:])
      it has an index: {holds: count($rawConstantIndices) > 0, stage: printing}
      inbounds_flag comes with nusw: text($noWrapFlags) != "inbounds_flag"
    format: >-
      custom<NoWrap>($noWrapFlags) $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]`
      custom<AttributesBesideFlags>(attr-dict) `:` functional-type(operands, results) `,` $elem_type

  load:
    extends: [PlainAccess, Aliasing, Dereferenceable]
    summary: Reads a value from memory.
    examples:
      - "%r = llvm.load volatile %p {alignment = 4 : i64} : !llvm.ptr -> f32"
      - "%r = llvm.load %p invariant dereferenceable<bytes = 4> : !llvm.ptr -> !llvm.ptr"
    operands: {addr: PointerType}
    attributes: {invariant: UnitAttr, invariantGroup: UnitAttr}
    results: {res: Loadable}
    traits: [MemRead<addr>, OrderedEffects]
    rules:
      a load does not release: $ordering not in ["release", "acq_rel"]
      the value can be accessed atomically: $ordering == "not_atomic" or type($res) is Atomic
    format: >-
      (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
      (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)?
      attr-dict `:` qualified(type($addr)) `->` type($res)

  store:
    extends: [PlainAccess, Aliasing]
    summary: Writes a value to memory.
    examples: ["llvm.store %a, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr"]
    operands: {value: Loadable, addr: PointerType}
    attributes: {invariantGroup: UnitAttr}
    traits: [MemWrite<addr>, OrderedEffects]
    rules:
      a store does not acquire: $ordering not in ["acquire", "acq_rel"]
      the value can be accessed atomically: $ordering == "not_atomic" or type($value) is Atomic
    format: >-
      (`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
      (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))
