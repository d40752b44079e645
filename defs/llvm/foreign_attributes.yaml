# What the dialect says about the ops of others, and about the arguments and results of functions.
odsgen: 1

attributes:
  constant_range:
    summary: The integers from `lower` up to but without `upper`, wrapping around. It is the value of `llvm.range`.
    examples: ["#llvm.constant_range<i8, -3, 12>"]
    parameters: {width: int, lower: int, upper: int}
    rules:
      the bounds are signed numbers of that width:
        all(-pow(2, $width) <= 2 * $bound < pow(2, $width) for $bound in [$lower, $upper])
    format: "`<` custom<Range>($width, $lower, $upper) `>`"
  mlir.workgroup_attribution:
    class: WorkgroupAttributionAttr
    summary: The size and element type of the workgroup memory that an argument of a GPU kernel points to.
    examples: ["#llvm.mlir.workgroup_attribution<64 : i64, f32>"]
    parameters: {num_elements: IntegerAttr, element_type: TypeAttr}
  mmra_tag:
    class: MMRATagAttr
    summary: A tag that relaxes the memory model between the ops that have it in `llvm.mmra`.
    examples: ['#llvm.mmra_tag<"scope":"local">']
    parameters: {prefix: str, suffix: str}
    traits: [MnemonicAlias]
    format: "`<` $prefix `` `:` `` $suffix `>`"
  dependent_libraries:
    summary: The libraries that a module is to be linked with.
    examples: ['#llvm.dependent_libraries<"m", "dl">']
    parameters: {libs: Optional<List<StringAttr>>}
  address_space:
    summary: An address space of LLVM, as the memory space of another dialect's pointer.
    examples: ["#llvm.address_space<3>"]
    parameters: {address_space: int}
    traits: ["Unsigned<[address_space], 32>"]

directives:
  Range:
    summary: "`i8, -3, 12`. The bounds wrap around at the type's width."
    parameters: {width: parameter, lower: parameter, upper: parameter}
    module: odsgen.hooks.llvm.metadata

# An argument whose type is not lowered yet may still become a pointer or an integer.
signature_attributes:
  noalias: &pointer_flag
    summary: it has no value and is on a pointer
    holds: $self is UnitAttr and ($type is PointerType or not is_compatible($type))
  nonnull: *pointer_flag
  nocapture: &pointer_argument_flag
    summary: it has no value and is on a pointer
    holds: $self is UnitAttr and ($type is PointerType or not is_compatible($type))
    on_results: false
  nofree: *pointer_argument_flag
  nest: *pointer_argument_flag
  readnone: *pointer_argument_flag
  readonly: *pointer_argument_flag
  writeonly: *pointer_argument_flag
  elementtype:
    summary: it holds a type and is on a pointer
    holds: &pointee $self is TypeAttr and ($type is PointerType or not is_compatible($type))
  byval: &argument_pointee {summary: it holds a type and is on a pointer, holds: *pointee, on_results: false}
  byref: *argument_pointee
  sret: *argument_pointee
  inalloca: *argument_pointee
  preallocated: *argument_pointee
  align: &pointer_size
    summary: it holds an integer and is on a pointer
    holds: $self is IntegerAttr and ($type is PointerType or not is_compatible($type))
  dereferenceable: *pointer_size
  dereferenceable_or_null: *pointer_size
  signext: &integer_flag
    summary: it has no value and is on an integer
    holds: $self is UnitAttr and ($type is AnyInteger or not is_compatible($type))
  zeroext: *integer_flag
  noundef: &flag {summary: it has no value, holds: $self is UnitAttr}
  inreg: *flag
  returned: {summary: it has no value, holds: $self is UnitAttr, on_results: false}
  alignstack: {summary: it holds an integer, holds: $self is IntegerAttr, on_results: false}
  allocalign: &any_value {holds: $self is AnyAttr, on_results: false}
  allocptr: *any_value

discardable_attributes:
  data_layout:
    summary: The sizes and alignments of the target's types, as LLVM writes them.
    is: StrAttr
    rules:
      it is a data layout:
        holds: not present(data_layout_fault($self))
        message: has an invalid 'llvm.data_layout', at ${data_layout_fault($self)}

functions:
  data_layout_fault:
    summary: The first piece of a data layout that LLVM would refuse.
    parameters: {layout: str}
    returns: Optional<str>
    module: odsgen.hooks.llvm.data_layout
