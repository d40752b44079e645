# Ops with which a thread asks where it stands. An `upper_bound` promises that no size is greater, and no id as great.
odsgen: 1

enums:
  Dimension: {cases: [x, y, z]}

attributes:
  dim:
    class: DimensionAttr
    summary: a dimension, either 'x', 'y', or 'z'
    examples: ["#gpu<dim x>"]
    parameters: {value: Dimension}
    format: $value

bases:
  Bounded:
    attributes: {upper_bound: OptionalAttr<IndexAttr>}
    results: {result: Index}
    traits: [Pure]
    format: "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)"
  AlongDimension:
    extends: Bounded
    attributes: {dimension: DimensionAttr}
    result_names: {result: "${$stem}_${$dimension.value}"}
    format: $dimension (`upper_bound` $upper_bound^)? attr-dict

ops:
  thread_id:
    extends: AlongDimension
    summary: The thread's position in its block.
    examples: ["%id = gpu.thread_id x upper_bound 256"]
    let: {stem: '"thread_id"'}
  block_id:
    extends: AlongDimension
    summary: The block's position in the grid.
    examples: ["%id = gpu.block_id y"]
    let: {stem: '"block_id"'}
  global_id:
    extends: AlongDimension
    summary: The thread's position in the whole grid.
    examples: ["%id = gpu.global_id x"]
    let: {stem: '"global_id"'}
  cluster_id:
    extends: AlongDimension
    summary: The cluster's position in the grid.
    examples: ["%id = gpu.cluster_id z"]
    let: {stem: '"cluster_id"'}
  cluster_block_id:
    extends: AlongDimension
    summary: The block's position in its cluster.
    examples: ["%id = gpu.cluster_block_id x"]
    let: {stem: '"cluster_block_id"'}
  block_dim:
    extends: AlongDimension
    summary: How many threads a block has along a dimension.
    examples: ["%size = gpu.block_dim x"]
    let: {stem: '"block_dim"'}
  grid_dim:
    extends: AlongDimension
    summary: How many blocks the grid has along a dimension.
    examples: ["%size = gpu.grid_dim y"]
    let: {stem: '"grid_dim"'}
  cluster_dim:
    extends: AlongDimension
    summary: How many clusters the grid has along a dimension.
    examples: ["%size = gpu.cluster_dim x"]
    let: {stem: '"cluster_dim"'}
  cluster_dim_blocks:
    extends: AlongDimension
    summary: How many blocks a cluster has along a dimension.
    examples: ["%size = gpu.cluster_dim_blocks z"]
    let: {stem: '"cluster_dim_blocks"'}

  lane_id:
    extends: Bounded
    summary: The thread's position in its subgroup.
    examples: ["%id = gpu.lane_id upper_bound 32"]
    format: (`upper_bound` $upper_bound^)? attr-dict
  subgroup_id:
    extends: Bounded
    summary: The subgroup's position in its block.
    examples: ["%id = gpu.subgroup_id : index"]
  num_subgroups:
    extends: Bounded
    summary: How many subgroups a block has.
    examples: ["%count = gpu.num_subgroups : index"]
  subgroup_size:
    extends: Bounded
    summary: How many threads a subgroup has.
    examples: ["%size = gpu.subgroup_size upper_bound 64 : index"]
