odsgen: 1
dialect: bufferization
summary: The boundary between tensors and the buffers that come to hold them.

signature_attributes:
  writable: $self is BoolAttr
  access: $self is StringAttr and ($self as StringAttr).value in ["none", "read", "write", "read-write"]
  buffer_layout: $self is LayoutAttr

discardable_attributes:
  manual_deallocation:
    summary: Deallocation passes leave the buffer that this op allocates or frees to the program.
    rules:
      the op allocates or frees:
        holds: >-
          has_trait($op, "MemAlloc") or has_trait($op, "MemFree") or count($op.allocated_values() + $op.freed_values()) > 0
        message: attribute '${$name}' can be used only on ops that allocate or free
  "*":
    rules:
      it is known: {holds: "false", message: "attribute '${$name}' is not one that the bufferization dialect has for ops"}

interfaces:
  BufferizableOpInterface:
    summary: What `--one-shot-bufferize` must know of an op on tensors. Operands and results are given by their numbers.
    methods:
      reads_operand:
        summary: Whether the operand's elements matter. They do for a destination that is only partly overwritten.
        parameters: {operand: int}
        returns: bool
        default: "true"
      writes_operand:
        summary: Whether the op writes into the operand's buffer. It is handed a copy where that would do harm.
        parameters: {operand: int}
        returns: bool
        default: "false"
      aliased_operands:
        summary: >-
          The operands in whose buffers the result may lie; none if it gets a new one.
          If that is one operand and it is written, the result must be exactly its buffer.
        parameters: {result: int}
        returns: List<int>
        default: "[]"
      is_writable_result:
        summary: Whether later ops may write into the result's buffer.
        parameters: {result: int}
        returns: bool
        default: "true"
      may_share_buffer:
        summary: Whether two operands may be the very same buffer, as each element is read before it is overwritten.
        parameters: {read: int, written: int}
        returns: bool
        default: "false"
      bufferize:
        summary: >-
          Build the ops that do the work on buffers, and return a value for each result.
          The op's tensor operands have already been replaced by their buffers, which may have any strided layout.
        returns: Values

constraints:
  TensorLike: {summary: TensorLikeType instance, is: TensorType}
  BufferLike: {summary: BufferLikeType instance, is: BaseMemRefType}

functions:
  known_sizes:
    summary: The shape, which is empty for an unranked type.
    parameters: {type: ShapedType}
    is: "[$size for $size in shape($type)] if $type.has_rank else []"

traits:
  TensorAndBufferMatch:
    parameters: [tensor, buffer]
    traits: [SameOperandsAndResultShape, SameOperandsAndResultElementType]
    rules:
      specified tensor and buffer types match:
        known_sizes($tensor) == known_sizes($buffer) and element_type($tensor) == element_type($buffer)

ops:
  alloc_tensor:
    summary: A tensor that gets a buffer of its own, either with unspecified elements or as a copy of another.
    examples:
      - "%fresh = bufferization.alloc_tensor(%index) : tensor<?x4xf32>"
      - "%own = bufferization.alloc_tensor() copy(%t_f32) size_hint=%index : tensor<4xf32>"
    operands: {dynamic_sizes: Variadic<Index>, copy: Optional<AnyTensor>, size_hint: Optional<Index>}
    attributes: {memory_space: OptionalAttr<AnyAttr>}
    results: {result: AnyTensor}
    traits: [AttrSizedOperandSegments]
    rules:
      a copy takes its sizes from the original:
        holds: not present($copy) or count($dynamic_sizes) == 0
        message: takes no dynamic sizes when it copies a tensor
      otherwise each dynamic size is given:
        holds: present($copy) or count($dynamic_sizes) == dynamic_count(shape($result))
        message: expected a ranked result and a size for each dynamic dimension, but got ${count($dynamic_sizes)}
      a copy has the original's type:
        holds: type($copy) == type($result)
        message: expected the copied tensor to have the result's type, ${type($result)}
    format: >-
      `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)

  dealloc_tensor:
    summary: Frees the buffer that a tensor will have.
    examples: ["bufferization.dealloc_tensor %t_f32 : tensor<4xf32>"]
    operands: {tensor: AnyTensor}
    format: $tensor attr-dict `:` type($tensor)

  to_tensor:
    summary: The contents of a buffer as a tensor. With `restrict`, no other such op sees that buffer.
    examples: ["%contents = bufferization.to_tensor %buffer restrict writable : memref<4xf32> to tensor<4xf32>"]
    operands: {buffer: BufferLike}
    attributes: {restrict: UnitAttr, writable: UnitAttr}
    results: {result: TensorLike}
    traits: [MemRead<buffer>, "TensorAndBufferMatch<result, buffer>"]
    format: >-
      $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)

  to_buffer:
    summary: The buffer that a tensor will have.
    examples: ["%buffer = bufferization.to_buffer %t_f32 read_only : tensor<4xf32> to memref<4xf32>"]
    operands: {tensor: TensorLike}
    attributes: {read_only: UnitAttr}
    results: {buffer: BufferLike}
    traits: [Pure, "TensorAndBufferMatch<tensor, buffer>"]
    format: $tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)

  materialize_in_destination:
    summary: Says that a tensor's elements must end up in a given buffer, or in the buffer of a given tensor.
    examples:
      - "%placed = bufferization.materialize_in_destination %a in %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"
      - |
        bufferization.materialize_in_destination %a in restrict writable %buffer
          : (tensor<4xf32>, memref<4xf32>) -> ()
    operands: {source: AnyTensor, dest: AnyShaped}
    attributes: {restrict: UnitAttr, writable: UnitAttr}
    results: {result: Optional<AnyTensor>}
    traits:
      - AllElementTypesMatch<[source, dest]>
      - Destinations<dest>
      - MemWrite<[$value for $value in [$dest] if $value is BaseMemRefType]>
    rules:
      the destination is a tensor or a memref:
        holds: $dest is TensorType | BaseMemRefType
        message: "'dest' must be a tensor or a memref"
      only a memref is restrict:
        holds: not present($restrict) or $dest is BaseMemRefType
        message: "'restrict' is valid only for memref destinations"
      a memref is writable, and a tensor is not:
        holds: present($writable) == ($dest is BaseMemRefType)
        message: "'writable' must be given for a memref destination, and for no other"
      the shapes agree:
        holds: type($source).has_rank == type($dest).has_rank and have_compatible_shapes(type(operands))
        message: expected ${type($source)} and ${type($dest)} to have compatible shapes
    format: >-
      $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
      attr-dict `:` functional-type(operands, results)

  clone:
    summary: A new buffer with the contents of another. Neither may be changed afterwards.
    examples: ["%twin = bufferization.clone %buffer : memref<4xf32> to memref<4xf32>"]
    operands: {input: AnyRankedOrUnrankedMemRef}
    results: {output: AnyRankedOrUnrankedMemRef}
    traits: [MemRead<input>, MemWrite<output>, MemAlloc<output>]
    format: $input attr-dict `:` type($input) `to` type($output)

  dealloc:
    summary: Frees each buffer whose condition is true, once, unless a retained memref shares it.
    description: The results say, for each retained memref, whether its buffer would have been freed.
    examples: ["%owned = bufferization.dealloc (%a : memref<4xf32>) if (%i1) retain (%b : memref<?xf32>)"]
    operands:
      memrefs: Variadic<AnyRankedOrUnrankedMemRef>
      conditions: Variadic<I1>
      retained: Variadic<AnyRankedOrUnrankedMemRef>
    results: {updatedConditions: Variadic<I1>}
    traits: [AttrSizedOperandSegments]
    rules:
      each memref has a condition:
        holds: count($memrefs) == count($conditions)
        message: has ${count($memrefs)} memrefs to free, but ${count($conditions)} conditions
      each retained memref has a result:
        holds: type($updatedConditions) == repeat(I1, count($retained))
        message: retains ${count($retained)} memrefs, but has ${count($updatedConditions)} results
    result_names: {}
    format: >-
      (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
      (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict

runners:
  module: odsgen.hooks.running.bufferization
  ops:
    alloc_tensor: run_alloc_tensor
    to_tensor: run_to_tensor
    clone: run_clone
    materialize_in_destination: run_materialize_in_destination
    dealloc: run_dealloc
    to_buffer: run_clone
    dealloc_tensor: odsgen.hooks.running.ranges.run_nothing
