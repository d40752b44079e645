odsgen: 1
dialect: audio
summary: Streams of samples, and arithmetic on samples.
description: The ops on single samples are in `samples.yaml`.
imports: [arith, func]
include: [samples.yaml]
hooks: hooks
constants: [arith.constant]

resources:
  Speaker: {summary: What has been played so far.}

signature_attributes:
  live: {holds: $self is UnitAttr and $type is StreamType, summary: it is a flag on a stream, on_results: false}
  label: $self is StringAttr

discardable_attributes:
  priority:
    is: I32Attr
    rules:
      it is positive: $self > 0
    hooks: [verify]
  "*":
    rules:
      it is known: {holds: "false", message: "has the unknown attribute ${$name}"}

constraints:
  WideInteger:
    summary: integer of at least $least bits
    optional: {least: 8}
    is: AnySignlessInteger
    rules: [bit_width($self) >= $least]
  MonoOf:
    summary: mono stream of $sample
    parameters: [sample]
    is: StreamType
    rules: [$self.sample is $sample, $self.channels == 1]
    buildable: StreamType($sample, 1)
  Counter: {summary: counter, is: AnySignlessInteger, usual: I64}
  Percent:
    summary: percentage
    is: IntegerAttr
    rules: [$self.type == I8, 0 <= $self <= 100]
    from: {int: "IntegerAttr(I8, $value)"}
  DeviceName: {summary: name of a device, is: StrAttr, syntax: symbol}

enums:
  Curve:
    cases: [linear, smooth]
    width: 8
    synonyms: {straight: linear}
  Side:
    bits: true
    cases: {none: 0, left: 1, right: 2, both: 3, rear: 4}
    separator: ", "
    print_groups: true

interfaces:
  Sized:
    for: types
    methods:
      bits: {returns: int}
      fits: {parameters: {limit: int}, returns: bool, default: $self.bits() <= $limit}
  Timed:
    for: attributes
    partial: true
    methods:
      per_second: {returns: int}
      drift: {returns: int}
  Delaying:
    methods:
      latency: {returns: int}

traits:
  Interleaved: {summary: Its channels take turns in memory.}
  Buffered:
    parameters: [stream]
    optional: {frames: 64}
    traits: [Delaying]
    rules:
      $stream is interleaved: has_trait($stream, "Interleaved")
    methods: {latency: $frames}
  Emits:
    parameters: [values]
    traits: [MemoryEffectOpInterface]
    methods: {written_values: $values}
    lists_resource: written_resources
    bare: [ChangesMemory]

functions:
  channels_of: {parameters: [value], is: (type($value) as StreamType).channels}
  doubled: {parameters: {number: int}, is: 2 * $number}
  is_common_rate: {parameters: {hertz: int}, returns: bool, module: rates}

directives:
  Span: {parameters: [low, high], format: "`from` $low (`to` $high^)?"}
  Times:
    parameters: {count: optional operand}
    module: rates
    optional: true
    starts: [times]
    local: true

types:
  stream:
    summary: stream
    parameters:
      sample: WideInteger
      channels: {is: int, default: "1", summary: How many samples make a frame.}
    traits: [Sized, Interleaved]
    methods: {bits: bit_width($sample) * $channels}
    rules:
      it has a channel: $channels > 0
    format: "`<` $sample (`,` $channels^)? `>`"
    alias: ${"stereo" if $channels == 2 else ""}
    builders:
      stereo:
        parameters: {sample: Type}
        sets: {channels: "2"}
    examples: ["!audio.stream<i16, 2>"]

attributes:
  rate:
    class: SampleRateAttr
    parameters:
      hertz: int
      clock: {is: str, optional: true}
    traits: [Timed, MnemonicAlias]
    rules:
      devices have it: is_common_rate($hertz)
    format: "`<` struct(params) `>`"
    hooks: [per_second]
  sides:
    parameters: {value: Side}

ops:
  record:
    summary: What a device hears.
    attributes:
      device: {is: DeviceName, summary: Which device.}
      rate: SampleRateAttr
    results: {result: MonoOf<I16>}
    traits: [MemRead]
    rules:
      it is fast enough: $rate.per_second() >= 8000
    format: $device `at` qualified($rate) attr-dict
    result_names: {result: heard}
    examples: ["%heard = audio.record @microphone at #audio.rate<hertz = 8000>"]

  join:
    class: JoinChannelsOp
    operands: {inputs: Variadic<StreamType>}
    results: {result: StreamType}
    let:
      total: sum(type($inputs).channels)
    traits: [Pure, Buffered<result>]
    rules:
      there is an input: count($inputs) > 0
      it has all their channels: type($result) == StreamType(type($inputs)[0].sample, $total)
      each input is narrow:
        each: $input in $inputs
        holds: $input.fits(doubled(32))
        message: ${type($input)} is too wide to join
    format: $inputs attr-dict `:` type($inputs)
    builders:
      pair:
        parameters: {left: Value, right: Value}
        sets: {inputs: "[$left, $right]"}
      twice:
        parameters: {input: Value}
        requires:
          the input is mono: channels_of($input) == 1
        calls: pair($input, $input)

  fade:
    operands: {input: StreamType}
    attributes:
      curve: Curve
      start: Percent
      stop: OptionalAttr<Percent>
    results: {result: StreamType}
    traits: [Pure, "Buffered<input, 16>"]
    rules:
      it usually keeps the type: {holds: type($result) == type($input), stage: building}
    argument_order: [start, input]
    format: $curve $input custom<Span>($start, $stop) attr-dict `:` type($input)

  play:
    operands: {input: Sized, count: Optional<Counter>}
    attributes: {sides: SidesAttr}
    traits: ["Emits<[input], Speaker>"]
    format: $input `on` $sides custom<Times>($count) attr-dict `:` type($input)
    hooks: [verify]
    local: [verify]

  repeat:
    operands: {count: Index, start: WideInteger<16>}
    results: {result: WideInteger<16>}
    regions: {body: SizedRegion<1>}
    traits: ["AllTypesMatch<[start, result]>"]
    rules:
      its body gives the next sample: {holds: type(terminator($body).operands) == type($result), at: terminator($body), stage: regions}
    format: $count `,` $start `:` type($start) $body attr-dict

  next:
    operands: {value: AnyType}
    traits: [Pure, Terminator, HasParent<repeat>]
    format: $value attr-dict `:` type($value)

  skip:
    successors: {target: AnySuccessor}
    traits: [Terminator]
    format: $target attr-dict

  mark:
    operands: {samples: Variadic<I16>}
    format: attr-dict $samples
    accept: [trailing-list]

runners: {ops: [repeat]}
