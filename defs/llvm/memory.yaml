# Memory, and the members of structs and arrays.
odsgen: 1

directives:
  GEPIndices:
    summary: Values and integers with commas between. The least 32-bit integer marks the place of a value.
    parameters: {values: operands, constants: attribute}
    local: true
  OpBundles:
    summary: '`["tag"(%a, %b : types), ...]`, or nothing without any.'
    parameters: {operands: operand groups, types: type groups, tags: attribute}
    optional: true
    starts: ["["]
    local: true

functions:
  can_index:
    summary: Whether the indices of a `getelementptr` lead through a type's arrays, vectors and structs.
    parameters: {container: Type, indices: List<int>}
    returns: bool

bases:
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
  Member:
    attributes: {position: DenseI64ArrayAttr}
    traits: [Pure]

ops:
  extractvalue:
    extends: Member
    class: ExtractValueOp
    summary: A member of a struct or array.
    examples: ["%r = llvm.extractvalue %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>"]
    operands: {container: Aggregate}
    results: {res: CompatibleType}
    rules:
      the result has the type of the member at the position: type($res) == member_type($container, $position)
    format: $container `` $position attr-dict `:` type($container) ` `

  insertvalue:
    extends: Member
    class: InsertValueOp
    summary: A struct or array with one member replaced.
    examples: ["%r = llvm.insertvalue %a, %s[0] : !llvm.struct<(i64, ptr)>"]
    operands: {container: Aggregate, value: CompatibleType}
    results: {res: Aggregate}
    traits: ["AllTypesMatch<[container, res]>"]
    rules:
      the value has the type of the member at the position: type($value) == member_type($container, $position)
    format: $value `,` $container `` $position attr-dict `:` type($container) ` `

  alloca:
    summary: Room for some elements on the stack, until the function returns.
    examples: ["%r = llvm.alloca %n x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr"]
    operands: {arraySize: AnySignlessInteger}
    attributes: {elem_type: TypeAttr, alignment: OptionalAttr<I64Attr>, inalloca: UnitAttr}
    results: {res: PointerType}
    traits: [MemAlloc<res>]
    format: (`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)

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
    traits: [Pure]
    rules:
      each dynamic index has its place among the constant ones:
        count([$index for $index in $rawConstantIndices if $index == -2147483648]) == count($dynamicIndices)
      each index after the first picks an element, or is the constant number of a member:
        can_index($elem_type.value, $rawConstantIndices[1:])
      inbounds_flag comes with nusw: text($noWrapFlags) not in ["inbounds_flag", "inbounds_flag|nuw"]
    format: >-
      custom<NoWrap>($noWrapFlags) $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict
      `:` functional-type(operands, results) `,` $elem_type

  load:
    extends: PlainAccess
    summary: Reads a value from memory.
    examples: ["%r = llvm.load volatile %p {alignment = 4 : i64} : !llvm.ptr -> f32"]
    operands: {addr: PointerType}
    results: {res: CompatibleType}
    rules:
      a load does not release: $ordering not in ["release", "acq_rel"]
    format: >-
      (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? attr-dict
      `:` qualified(type($addr)) `->` type($res)

  store:
    extends: PlainAccess
    summary: Writes a value to memory.
    examples: ["llvm.store %a, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr"]
    operands: {value: CompatibleType, addr: PointerType}
    rules:
      a store does not acquire: $ordering not in ["acquire", "acq_rel"]
    format: >-
      (`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? attr-dict
      `:` type($value) `,` qualified(type($addr))

  atomicrmw:
    extends: Access
    class: AtomicRMWOp
    summary: Combines a value into memory in one step, and gives what was there.
    examples: ["%r = llvm.atomicrmw fadd %p, %a acq_rel : !llvm.ptr, f32"]
    operands: {ptr: PointerType, val: NonAggregate}
    attributes: {bin_op: AtomicBinOp, ordering: AtomicOrdering}
    results: {res: NonAggregate}
    rules:
      "result #0 and operand #1 have the same type": type($res) == type($val)
      the ordering is at least monotonic: $ordering not in ["not_atomic", "unordered"]
      the operation is one for the value's type: >-
        type($val) is Floats if $bin_op in ["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"]
        else $bin_op == "xchg" or type($val) is AnySignlessInteger
    argument_order: [bin_op]
    format: >-
      (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict
      `:` qualified(type($ptr)) `,` type($val)

  cmpxchg:
    extends: Access
    class: AtomicCmpXchgOp
    summary: Writes `val` if memory holds `cmp`, in one step. Gives what was there, and whether it was replaced.
    examples: ["%r = llvm.cmpxchg %p, %a, %b acq_rel monotonic : !llvm.ptr, i32"]
    operands:
      ptr: PointerType
      cmp: AnySignlessInteger | PointerType
      val: AnySignlessInteger | PointerType
    attributes: {success_ordering: AtomicOrdering, failure_ordering: AtomicOrdering, weak: UnitAttr}
    results: {res: StructType}
    rules:
      "operand #1 and operand #2 have the same type": type($cmp) == type($val)
      "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool":
        type($res) == StructType([type($val), I1])
      success is at least monotonic: $success_ordering not in ["not_atomic", "unordered"]
      failure is at least monotonic, and does not release: $failure_ordering in ["monotonic", "acquire", "seq_cst"]
    format: >-
      (`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
      $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)

  intr.memcpy:
    class: MemcpyOp
    summary: Copies bytes between places that do not overlap.
    examples: ["\"llvm.intr.memcpy\"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()"]
    operands: {dst: PointerType, src: PointerType, len: AnySignlessInteger}
    attributes: {isVolatile: BoolAttr}

  intr.prefetch:
    class: PrefetchOp
    summary: Asks for memory to be brought into a cache.
    examples: ["\"llvm.intr.prefetch\"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()"]
    operands: {addr: PointerType}
    attributes: {rw: I32Attr, hint: I32Attr, cache: I32Attr}

  intr.stacksave:
    class: StackSaveOp
    summary: The present top of the stack.
    examples: ["%r = llvm.intr.stacksave : !llvm.ptr"]
    results: {res: PointerType}
    format: attr-dict `:` qualified(type($res))

  intr.stackrestore:
    class: StackRestoreOp
    summary: Frees what was put on the stack since a `stacksave`.
    examples: ["llvm.intr.stackrestore %p : !llvm.ptr"]
    operands: {ptr: PointerType}
    format: $ptr attr-dict `:` qualified(type($ptr))

  intr.assume:
    class: AssumeOp
    summary: Tells the optimizer that a condition is true, and what its bundles say.
    examples: ["llvm.intr.assume %c [\"align\"(%p, %n : !llvm.ptr, i64)] : i1"]
    operands:
      cond: I1
      op_bundle_operands: VariadicOfVariadic<CompatibleType, op_bundle_sizes>
    attributes: {op_bundle_sizes: DenseI32ArrayAttr, op_bundle_tags: OptionalAttr<StrArrayAttr>}
    rules:
      each bundle has a tag: count($op_bundle_sizes) == (count($op_bundle_tags) if present($op_bundle_tags) else 0)
    format: >-
      $cond custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
      `:` type($cond) attr-dict
