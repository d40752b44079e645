# Kernels, and the ops that launch them.
odsgen: 1

constraints:
  LaunchSize: AnyTypeOf<[Index, I32, I64]>
  KnownSize:
    summary: i32 dense array attribute with 3 elements (if present)
    is: DenseI32ArrayAttr
    rules: [count($self) == 3]

discardable_attributes:
  container_module: {hooks: [verify]}
  known_block_size: KnownSize
  known_grid_size: KnownSize
  known_cluster_size: KnownSize

directives:
  LaunchSizeType:
    summary: "`: i32` for all sizes of a launch, or nothing for `index`."
    parameters:
      type: type
      cluster: ref optional operand
      cluster_x: optional type
      cluster_y: optional type
      cluster_z: optional type
    starts: [":"]
    local: true
    module: &syntax odsgen.hooks.gpu.syntax

functions:
  workgroup_count:
    summary: How many buffers the op's threads share with their block.
    parameters: {op: Operation}
    is: >-
      (attribute($op, "workgroup_attributions") as IntegerAttr).signed
      if present(attribute($op, "workgroup_attributions") as IntegerAttr) else 0
  ancestor_named:
    summary: The nearest op of that name around this one.
    parameters: {op: Operation, name: str}
    returns: Optional<Operation>
  branches:
    summary: Whether the op has successors.
    parameters: {op: Operation}
    returns: bool
  may_be_in:
    summary: Whether the type is a memref, and names no other of this dialect's address spaces.
    parameters: {type: Type, space: AddressSpace}
    is: >-
      $type is MemRefType and (not present(($type as MemRefType).memory_space as AddressSpaceAttr)
      or (($type as MemRefType).memory_space as AddressSpaceAttr).value == $space)

traits:
  Attributions:
    summary: >-
      After the `first` arguments of `body` come the buffers that a block shares, as many as `workgroup_attributions`
      says, and then those that each thread has to itself.
    parameters: [body, first]
    rules:
      the body takes the shared buffers:
        holds: 0 <= workgroup_count($self) <= count(arguments($body)) - $first
        message: expected at least ${$first + workgroup_count($self)} arguments to body region
      the shared buffers are in workgroup memory:
        each: $buffer in arguments($body)[$first:$first + workgroup_count($self)]
        holds: may_be_in(type($buffer), workgroup)
        message: expected a memref in the memory space workgroup in attribution, but got ${type($buffer)}
      the other buffers are private:
        each: $buffer in arguments($body)[$first + workgroup_count($self):]
        holds: may_be_in(type($buffer), private)
        message: expected a memref in the memory space private in attribution, but got ${type($buffer)}

ops:
  func:
    class: GPUFuncOp
    summary: A function that runs on the device. The host can launch one that is a `kernel`.
    description: >-
      Its name is the discardable attribute `sym_name`, and the unit attribute `gpu.kernel` marks a kernel. The body's
      arguments are the function's, then as many buffers in workgroup memory as `workgroup_attributions` says, and then
      private ones.
    examples: &func
      - |
        gpu.module @kernels {
          gpu.func @fill(%x: f32) workgroup(%tile : memref<32xf32, #gpu.address_space<workgroup>>) kernel {
            gpu.return
          }
        }
    attributes:
      function_type: TypeAttrOf<FunctionType>
      arg_attrs: OptionalAttr<DictArrayAttr>
      res_attrs: OptionalAttr<DictArrayAttr>
      workgroup_attrib_attrs: OptionalAttr<DictArrayAttr>
      private_attrib_attrs: OptionalAttr<DictArrayAttr>
      known_block_size: OptionalAttr<KnownSize>
      known_grid_size: OptionalAttr<KnownSize>
      known_cluster_size: OptionalAttr<KnownSize>
    regions: {body: AnyRegion}
    let: {inputs: $function_type.value.inputs}
    traits:
      - HasParent<module>
      - AffineScope
      - AutomaticAllocationScope
      - IsolatedFromAbove
      - FunctionWithSignature<body>
      - Attributions<body, count($inputs)>
    rules:
      a kernel returns nothing:
        holds: count($function_type.value.results) == 0 or not present(attribute($self, "gpu.kernel") as UnitAttr)
        message: expected void return type for kernel function
      it has a body:
        holds: count($body.blocks) > 0
        message: expected body with at least one block
      the body's first arguments are the function's:
        holds: type(arguments($body)[:count($inputs)]) == $inputs
        message: has an entry block with the arguments (${type(arguments($body))}), but its signature says (${$inputs})
    hooks: [parse, print]

  return:
    summary: Ends a `gpu.func` with its results.
    examples: *func
    operands: {operands: Variadic<AnyType>}
    traits: [HasParent<func>, Pure, Terminator]
    rules:
      it returns what the function does:
        holds: type($operands) == signature(parent).results
        message: returns (${type($operands)}), but the function's results are (${signature(parent).results})
    format: attr-dict ($operands^ `:` type($operands))?

  launch:
    extends: AsyncWithoutResults
    summary: Runs its region on each thread of a grid of blocks, which may be grouped in clusters.
    description: >-
      The body's arguments are three each for the block's id, the thread's id, the grid's size and the block's size; with
      clusters, for the cluster's id and size too. Buffers follow as in `gpu.func`. The constructor makes the block, without
      buffers. The caller ends it with a `gpu.terminator`.
    examples: &launch
      - |
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %one, %gz = %one)
                   threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %one, %sz = %one)
                   private(%own : memref<4xf32, #gpu.address_space<private>>) {
          gpu.terminator
        }
    operands:
      gridSizeX: Index
      gridSizeY: Index
      gridSizeZ: Index
      blockSizeX: Index
      blockSizeY: Index
      blockSizeZ: Index
      clusterSizeX: Optional<Index>
      clusterSizeY: Optional<Index>
      clusterSizeZ: Optional<Index>
      dynamicSharedMemorySize: Optional<I32>
    attributes: {module: OptionalAttr<FlatSymbolRefAttr>, function: OptionalAttr<FlatSymbolRefAttr>}
    regions: {body: AnyRegion}
    let:
      cluster: "[$clusterSizeX, $clusterSizeY, $clusterSizeZ]"
      indices: 12 + 2 * count($cluster)
    traits:
      - AffineScope
      - AutomaticAllocationScope
      - AttrSizedOperandSegments
      - RecursiveMemoryEffects
      - Attributions<body, $indices>
    rules:
      a cluster has three sizes:
        holds: count($cluster) in [0, 3]
        message: cluster size must be all present
      it has a body:
        holds: count($body.blocks) > 0
        message: expected body with at least one block
      the body is left by a terminator:
        each: $block in $body.blocks
        holds: $block.last_op is TerminatorOp or branches($block.last_op)
        at: $block.last_op
        message: expected 'gpu.terminator' or a terminator with successors
        stage: regions
      the ids and sizes are indices:
        holds: type(arguments($body)[:$indices]) == repeat(Index, $indices)
        stage: printing
      it waits only if it gives a token:
        holds: present($asyncToken) or count($asyncDependencies) == 0
        stage: printing
    hooks: [parse, print, build]

  terminator:
    summary: Ends the body of a `gpu.launch`.
    examples: *launch
    traits: [HasParent<launch>, Pure, Terminator]
    format: attr-dict

  launch_func:
    extends: AsyncWithoutResults
    summary: Runs a kernel of a `gpu.module` or `gpu.binary` on each thread of a grid of blocks.
    description: The module around it needs the attribute `gpu.container_module`, which checks that it fits its kernel.
    examples:
      - |
        module attributes {gpu.container_module} {
          gpu.module @kernels {
            gpu.func @fill(%x: f32) kernel {
              gpu.return
            }
          }
          func.func @main(%n: index, %x: f32) {
            gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
            return
          }
        }
    operands:
      gridSizeX: LaunchSize
      gridSizeY: LaunchSize
      gridSizeZ: LaunchSize
      blockSizeX: LaunchSize
      blockSizeY: LaunchSize
      blockSizeZ: LaunchSize
      clusterSizeX: Optional<LaunchSize>
      clusterSizeY: Optional<LaunchSize>
      clusterSizeZ: Optional<LaunchSize>
      dynamicSharedMemorySize: Optional<I32>
      kernelOperands: Variadic<AnyType>
      asyncObject: Optional<AnyType>
    attributes: {kernel: SymbolRefAttr}
    let: {cluster: "[$clusterSizeX, $clusterSizeY, $clusterSizeZ]"}
    traits:
      - AttrSizedOperandSegments
      - AllTypesMatch<[gridSizeX, gridSizeY, gridSizeZ, blockSizeX, blockSizeY, blockSizeZ]>
    rules:
      its module holds kernels:
        holds: attribute(ancestor_named($self, "builtin.module"), "gpu.container_module") is UnitAttr
        message: expected the closest surrounding module to have the 'gpu.container_module' attribute
      the sizes of a cluster have one type:
        holds: count($cluster) < 3 or same(type($cluster))
        message: expects types of the cluster dimensions must be the same
      a cluster's sizes are like the others:
        holds: count($cluster) in [0, 3] and type($cluster) == type($gridSizeX)
        stage: printing
    argument_order: [kernel]
    format: >-
      custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) (`<` $asyncObject^ `:` type($asyncObject) `>`)?
      $kernel (`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?
      `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
      `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
      custom<LaunchSizeType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY),
      type($clusterSizeZ)) (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
      ` ` (`args` `(` custom<Each>($kernelOperands, ` : `, type($kernelOperands))^ `)`)? attr-dict
