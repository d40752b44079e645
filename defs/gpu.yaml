odsgen: 1
dialect: gpu
summary: Kernels that run on a grid of blocks of threads, and what a host does to launch them.
hooks: odsgen.hooks.gpu.kernels
include:
  - gpu/mappings.yaml
  - gpu/kernels.yaml
  - gpu/binaries.yaml
  - gpu/ids.yaml
  - gpu/threads.yaml
  - gpu/memory.yaml
  - gpu/matrices.yaml
  - gpu/sparse.yaml

types:
  async.token:
    class: AsyncTokenType
    summary: async token type
    description: Stands for the end of an op that runs while the host goes on.
    examples: ["!gpu.async.token"]

directives:
  AsyncDependencies:
    summary: "`async` if the op gives a token, and `[%token, ...]` if it waits for any."
    parameters: {token: optional type, dependencies: operands}
    starts: [async, "["]
    local: true
    module: odsgen.hooks.gpu.syntax

bases:
  # An op lists `asyncToken` itself, as that is its last result.
  Async:
    operands: {asyncDependencies: Variadic<AsyncTokenType>}
    traits: [AsyncOpInterface]
    methods: {awaited_tokens: $asyncDependencies}
  AsyncWithoutResults:
    extends: Async
    results: {asyncToken: Optional<AsyncTokenType>}

interfaces:
  AsyncOpInterface:
    summary: An op that starts once some tokens are ready. If it gives a token, the host does not wait for it.
    methods:
      awaited_tokens: {returns: Values}

ops:
  wait:
    extends: AsyncWithoutResults
    summary: Waits for the ops of some tokens. With `async` it waits for nothing, and joins them into one token.
    examples: ["%both = gpu.wait async [%first, %second]", "gpu.wait [%token]"]
    format: custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) attr-dict

  set_default_device:
    summary: Chooses the device for the ops that follow on this thread of the host.
    examples: ["gpu.set_default_device %device"]
    operands: {devIndex: I32}
    traits: [MemWrite]
    format: attr-dict $devIndex
