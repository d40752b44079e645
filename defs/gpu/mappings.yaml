# Address spaces, and the attributes that say what runs the iterations of a loop.
odsgen: 1

enums:
  AddressSpace: {cases: {global: 1, workgroup: 2, private: 3}}
  MappingId:
    width: 64
    cases: [x, y, z, linear_dim_0, linear_dim_1, linear_dim_2, linear_dim_3, linear_dim_4, linear_dim_5, linear_dim_6,
      linear_dim_7, linear_dim_8, linear_dim_9]
  Processor: {width: 64, cases: [block_x, block_y, block_z, thread_x, thread_y, thread_z, sequential]}

directives:
  LoopDimensionMap:
    summary: "`processor = ..., map = (d0) -> (d0), bound = (d0) -> (d0)`, in any order."
    parameters: {processor: parameter, map: parameter, bound: parameter}
    module: odsgen.hooks.gpu.attributes

attributes:
  address_space:
    summary: GPU address space
    description: Memory that all threads share, that those of a block share, or that one thread has to itself.
    examples: ["#gpu.address_space<workgroup>"]
    parameters: {value: AddressSpace}

  block:
    class: GPUBlockMappingAttr
    summary: mapping of a loop to the blocks of a grid
    examples: ["#gpu.block<x>"]
    parameters: {block: MappingId}
    traits: [DeviceMappingAttrInterface]
  warpgroup:
    class: GPUWarpgroupMappingAttr
    summary: mapping of a loop to groups of warps
    examples: ["#gpu.warpgroup<y>"]
    parameters: {warpgroup: MappingId}
    traits: [DeviceMappingAttrInterface]
  warp:
    class: GPUWarpMappingAttr
    summary: mapping of a loop to warps
    examples: ["#gpu.warp<z>"]
    parameters: {warp: MappingId}
    traits: [DeviceMappingAttrInterface]
  thread:
    class: GPUThreadMappingAttr
    summary: mapping of a loop to the threads of a block
    examples: ["#gpu.thread<linear_dim_0>"]
    parameters: {thread: MappingId}
    traits: [DeviceMappingAttrInterface]
  lane:
    class: GPULaneMappingAttr
    summary: mapping of a loop to the lanes of a warp
    examples: ["#gpu.lane<linear_dim_1>"]
    parameters: {lane: MappingId}
    traits: [DeviceMappingAttrInterface]
  memory_space:
    class: GPUMemorySpaceMappingAttr
    summary: mapping of a buffer to an address space
    examples: ["#gpu.memory_space<private>"]
    parameters: {address_space: AddressSpace}
    traits: [DeviceMappingAttrInterface]
  mask:
    class: GPUMappingMaskAttr
    summary: mask with a bit for each unit that takes part in a mapped loop
    examples: ["#gpu.mask<51>"]
    parameters: {mask: int}
    rules:
      the mask fits in 64 bits: 0 <= $mask <= 0xFFFFFFFFFFFFFFFF

  loop_dim_map:
    class: ParallelLoopDimMappingAttr
    summary: mapping of one loop of an `scf.parallel` to a processor
    description: The `map` turns the processor's id into the counter, and `bound` the number of iterations into that of ids.
    examples: ["#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>"]
    parameters: {processor: Processor, map: AffineMapAttr, bound: AffineMapAttr}
    format: "`<` custom<LoopDimensionMap>($processor, $map, $bound) `>`"
