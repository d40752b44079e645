# Ops that the processes of a group carry out together.
odsgen: 1

bases:
  Collective:
    attributes:
      replica_groups: I64ElementsAttr | ReplicaGroupMeshAxesAttr
      channel_handle: OptionalAttr<ChannelHandleAttr>
    let:
      is_table: $replica_groups is ElementsAttr
      table: shape(($replica_groups as ElementsAttr).type)
      members: integers($replica_groups)
      mesh: ($replica_groups as ReplicaGroupMeshAxesAttr).mesh
    rules:
      the replica groups are the rows of a matrix: not $is_table or count($table) == 2
      the mesh that the groups name is there: not present($mesh as SymbolRefAttr) or present(lookup($mesh))
  AmongAll:
    extends: Collective
    rules:
      the replicas in the groups are those from 0 up, each once: >-
        not $is_table or sorted($members) == range(count($members))
  GlobalCollective:
    extends: AmongAll
    attributes: {use_global_device_ids: UnitAttr}
    let:
      channel: $channel_handle.handle if present($channel_handle) else 0
    rules:
      with global device ids, there are groups: not ($use_global_device_ids and $is_table) or product($table) > 0
      with global device ids, there is a channel: not $use_global_device_ids or $channel > 0
  Exchange:
    operands: {operand: Tensor}
    results: {result: Tensor}
    traits: [SameOperandsAndResultElementType, "Gives<result, type($operand)>"]

ops:
  all_gather:
    extends: GlobalCollective
    summary: The operands of all processes in a group, joined along one dimension.
    examples:
      - |
        %all = "stablehlo.all_gather"(%x) <{
          all_gather_dim = 0, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>
        }> : (tensor<3x5xf32>) -> tensor<6x5xf32>
    operands: {operands: Variadic<Tensor>}
    attributes: {all_gather_dim: Dimension}
    results: {results: Variadic<Tensor>}
    rules:
      with global device ids, there is a channel: not $use_global_device_ids or $channel >= 0
      each operand has a result with its elements (C6): element_type($operands) == element_type($results)
      the operands have that dimension, and are not empty along it (C1): sizes_at(type($operands), $all_gather_dim) != 0
      each result is some copies of its operand along that dimension (C6): >-
        all(is_multiple(shape($whole), shape($part), $all_gather_dim)
        for $part, $whole in zip(type($operands), type($results)))

  all_reduce:
    extends: GlobalCollective
    summary: The operands of all processes in a group, combined element by element by a region.
    description: A group that is smaller than the others is filled up with -1.
    examples:
      - |
        %sum = "stablehlo.all_reduce"(%x) <{replica_groups = dense<[[0, 1], [2, -1]]> : tensor<2x2xi64>}> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %c : tensor<f32>
        }) : (tensor<4xf32>) -> tensor<4xf32>
    operands: {operands: Variadic<Tensor>}
    results: {results: Variadic<Tensor>}
    regions: {computation: SizedRegion<1>}
    let:
      members: "[$id for $id in integers($replica_groups) if $id != -1]"
      sums: type(arguments($computation))[0]
    traits:
      - SingleBlockImplicitTerminator<return>
      - Reduces<computation, [scalar(type($operands[0]))], [scalar(type($operands[0]))], []>
      - GivesEach<$results, [unbounded(shape($type), $sums) for $type in type($operands)]>
    rules:
      there is an operand: count($operands) > 0
      the region can accumulate each operand (C5):
        holds: all(is_promotable($type, $sums) for $type in type($operands))
        stage: op

  reduce_scatter:
    extends: GlobalCollective
    summary: As `all_reduce`, but each process gets only its own part along one dimension.
    examples:
      - |
        %part = "stablehlo.reduce_scatter"(%x) <{
          scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
        }> ({
        ^bb0(%a: tensor<f32>, %b: tensor<f32>):
          %c = stablehlo.add %a, %b : tensor<f32>
          stablehlo.return %c : tensor<f32>
        }) : (tensor<4xf32>) -> tensor<2xf32>
    operands: {operand: Tensor}
    attributes: {scatter_dimension: Dimension}
    results: {result: Tensor}
    regions: {computation: SizedRegion<1>}
    traits: ["Reduces<computation, [scalar($operand)], [scalar($operand)], []>"]
    rules:
      both sides have that dimension, and are not empty along it (C2): >-
        sizes_at(type([$operand, $result]), $scatter_dimension) != 0
      the result is one of some equal parts of the operand along it (C1, C8): >-
        is_multiple(shape($operand), shape($result), $scatter_dimension)
      the result has the elements in which the region accumulates (C9):
        holds: element_type($result) == element_type(arguments($computation)[0])
        stage: op

  all_to_all:
    extends: AmongAll
    summary: >-
      Splits the operands along one dimension, sends each part to a process of the group, and joins those that arrive.
    examples:
      - |
        %mixed = "stablehlo.all_to_all"(%x) <{
          split_dimension = 1, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
        }> : (tensor<3x4xf32>) -> tensor<6x2xf32>
    operands: {operands: Variadic<Tensor>}
    attributes: {split_dimension: Dimension, concat_dimension: Dimension, split_count: Count}
    results: {results: Variadic<Tensor>}
    traits:
      - >-
        GivesEach<$results, [bounded(exchanged(shape($type), $split_dimension, $concat_dimension, $split_count),
        exchanged(limits($type), $split_dimension, $concat_dimension, $split_count), $type)
        for $type in type($operands)]>
    rules:
      each operand has a result with its elements (C9): element_type($operands) == element_type($results)
      each group has a process for each part (C8): not $is_table or $table[0] == 0 or $table[1] == $split_count
      the operands have both dimensions (C1, C3): max($split_dimension, $concat_dimension) < rank($operands)
      they can be split into equal parts (C2): >-
        all(divides($split_count, $size) for $size in sizes_at(type($operands), $split_dimension))

  collective_broadcast:
    extends: [Collective, Exchange]
    summary: The operand of the first process in the group. A process in no group gets zeros.
    examples:
      - |
        %first = "stablehlo.collective_broadcast"(%x) <{
          replica_groups = dense<[[2, 1]]> : tensor<1x2xi64>
        }> : (tensor<4xf32>) -> tensor<4xf32>
    rules:
      no replica is negative, or there twice (C1, C2): not $is_table or distinct($members) and $members >= 0

  collective_permute:
    extends: Exchange
    summary: >-
      The operand of the process that is paired with this one as its source. A process without a source gets zeros.
    examples:
      - |
        %next = "stablehlo.collective_permute"(%x) <{
          source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>
        }> : (tensor<4xf32>) -> tensor<4xf32>
    attributes: {source_target_pairs: I64ElementsAttr, channel_handle: OptionalAttr<ChannelHandleAttr>}
    let:
      pairs: integers($source_target_pairs)
    rules:
      the pairs are the rows of a matrix (C1): shape($source_target_pairs)[1:] == [2]
      no replica is negative (C4): $pairs >= 0
      no source and no target is there twice (C2, C3): distinct(column($pairs, 0)) and distinct(column($pairs, 1))

  cross-replica-sum:
    summary: The sum of the operands of all replicas in a group.
    examples:
      - |
        %sum = "stablehlo.cross-replica-sum"(%x) <{
          replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>
        }> : (tensor<4xf32>) -> tensor<4xf32>
    operands: {operand: Tensor}
    attributes: {replica_groups: I64ElementsAttr}
    results: {result: Tensor}
    traits: [Pure, AgreeingTypes<result>]

  async_start:
    summary: Starts the one op in its region, and gives the future of its result.
    description: The constructor needs the finished region as `body=`, or else `results=`.
    examples: &async
      - |
        %soon = "stablehlo.async_start"(%x) ({
        ^bb0(%whole: tensor<8xf32>):
          %part = stablehlo.slice %whole [0:2] : (tensor<8xf32>) -> tensor<2xf32>
          stablehlo.return %part : tensor<2xf32>
        }) : (tensor<8xf32>) -> !stablehlo.future<tensor<2xf32>>
        %now = "stablehlo.async_done"(%soon) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
    operands: {operands: Variadic<Tensor>}
    results: {result: FutureType}
    regions: {body: SizedRegion<1>}
    let:
      ops: $body.blocks[0].operations
    traits: [SingleBlockImplicitTerminator<return>, IsolatedFromAbove, "Gives<result, FutureType(returned($body))>"]
    rules:
      the region takes the operands (C3): {holds: type(arguments($body)) == type($operands), stage: regions}
      it has one op and a return (C1): {holds: count($ops) == 2, stage: regions}
      that op is a collective or a slice (C2):
        holds: >-
          $ops[0].name in op_name([all_gather, all_reduce, all_to_all, collective_broadcast, collective_permute,
          reduce_scatter, slice, dynamic_slice, dynamic_update_slice])
        stage: regions

  async_done:
    summary: Waits for a future, and gives its tensor.
    examples: *async
    operands: {operand: FutureType}
    results: {result: Tensor}
    traits: ["Gives<result, type($operand).types[0]>"]
    rules:
      the future has one tensor (C1): count(type($operand).types) == 1

functions:
  is_multiple:
    summary: Whether a shape could be that of some copies of another, joined along one dimension.
    parameters: {whole: List<int>, part: List<int>, at: int}
    is: divides($part[$at], $whole[$at]) and shapes_agree(without($whole, [$at]), without($part, [$at]))
  exchanged:
    summary: The sizes after one is split into parts, and as many are joined along another.
    parameters: {sizes: List<int>, split: int, joined: int, parts: int}
    is: >-
      [scaled($sizes[$at], $parts if $at == $joined else 1, $parts if $at == $split else 1)
      for $at in range(count($sizes))]
