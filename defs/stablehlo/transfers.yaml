# Ops that move data to and from the host and other devices, and the tokens that order them.
odsgen: 1

bases:
  Outgoing:
    operands: {inputs: Variadic<AxisTensor>, token: TokenType}
    results: {result: TokenType}
    traits: [MemRead, MemWrite]
  Incoming:
    operands: {token: TokenType}
    results: {results: Variadic<StaticAxisTensor | TokenType>}
    traits: [MemRead, MemWrite]
    rules:
      there is a result: count($results) > 0
      the results are tensors and then a token: type($results)[-1] is TokenType and type($results)[:-1] is TensorType
  OverChannel:
    attributes:
      channel_handle: ChannelHandleAttr
      is_host_transfer: DefaultValuedOptionalAttr<BoolAttr, false>
      source_target_pairs: OptionalAttr<I64ElementsAttr>

ops:
  create_token:
    summary: A token that waits for nothing.
    examples: ["%start = stablehlo.create_token : !stablehlo.token"]
    results: {output: TokenType}
    traits: [Pure]
    format: attr-dict `:` type($output)

  after_all:
    summary: A token that comes after all of some others.
    examples: ["%both = stablehlo.after_all %a, %b : !stablehlo.token"]
    operands: {inputs: Variadic<TokenType>}
    results: {result: TokenType}
    traits: [Pure]
    format: $inputs attr-dict `:` custom<TokenTypes>(ref($inputs), type($inputs), type($result))

  outfeed:
    extends: Outgoing
    summary: Writes tensors to the host's queue.
    examples: ['%done = "stablehlo.outfeed"(%x, %start) : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token']
    attributes: {outfeed_config: 'DefaultValuedAttr<StrAttr, "">'}

  infeed:
    extends: Incoming
    summary: Reads tensors from the host's queue.
    examples:
      - |
        %x, %done = "stablehlo.infeed"(%start) <{
          layout = [[0]]
        }> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    attributes: {infeed_config: 'DefaultValuedAttr<StrAttr, "">', layout: OptionalAttr<ArrayAttr>}
    rules:
      the layout has an entry for each tensor: count($layout) == count($results) - 1
      each entry is an array of integers: all(($entry as ArrayAttr).elements is IntegerAttr for $entry in $layout)

  send:
    extends: [Outgoing, OverChannel]
    summary: Sends tensors over a channel.
    examples:
      - |
        %done = "stablehlo.send"(%x, %start) <{
          channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true
        }>
          : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    rules:
      the channel is of type 2 to the host, and of type 1 to a device (C5): >-
        $channel_handle.type == (2 if $is_host_transfer else 1)

  recv:
    extends: [Incoming, OverChannel]
    summary: Receives tensors over a channel.
    examples:
      - |
        %x, %done = "stablehlo.recv"(%start) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}>
          : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    rules:
      the channel is of type 3 from the host, and of type 1 from a device (C5): >-
        $channel_handle.type == (3 if $is_host_transfer else 1)
