# Functions on integers and floats, for what ops compute. `odsgen prove` understands them all.
odsgen: 1

functions:
  bit_xor:
    summary: The bits that are set in just one of two integers.
    parameters: {first: int, second: int}
    returns: int
    module: &module odsgen.hooks.prelude.numbers
  count_ones:
    summary: How many bits are set in an integer that is not negative.
    parameters: {number: int}
    returns: Optional<int>
    module: *module
  is_nan: {summary: Whether a float is NaN., parameters: [number], is: $number != $number}
  is_infinite: {summary: Whether a float is infinite., parameters: {number: float}, returns: bool, module: *module}
  is_normal:
    summary: Whether a float is finite, and neither zero nor subnormal.
    parameters: {number: float}
    returns: bool
    module: *module
  is_negative:
    summary: Whether a float's sign is set, as that of `-0.0` is.
    parameters: {number: float}
    returns: bool
    module: *module
  with_sign:
    summary: A float with its sign set or cleared.
    parameters: {number: float, negative: bool}
    returns: Optional<float>
    module: *module
  truncated:
    summary: The whole part of a finite float, as an integer.
    parameters: {number: float}
    returns: Optional<int>
    module: *module
  rounded:
    summary: The number of a float type that is nearest to an integer or float, ties to even.
    parameters: {number: float, type: Type}
    returns: Optional<float>
    module: *module
  rounded_in_mode:
    summary: Like `rounded`. The modes are `to_nearest_even`, `to_nearest_away`, `downward`, `upward` and `toward_zero`.
    parameters: {number: float, type: Type, mode: str}
    returns: Optional<float>
    module: *module
  integral:
    summary: A float rounded to a whole number, in one of those modes.
    parameters: {number: float, mode: str}
    returns: Optional<float>
    module: *module
  square_root:
    summary: The square root, in the float's format.
    parameters: {number: float}
    returns: Optional<float>
    module: *module
  multiply_add:
    summary: "`first * second + addend`, rounded once."
    parameters: {first: float, second: float, addend: float}
    returns: Optional<float>
    module: *module
