odsgen: 1
amends: mixer
directives:
  Range: {parameters: [low, high], format: $low `to` $high}
functions:
  is_below: {parameters: [a, b], is: $a < $b}
ops:
  sweep:
    summary: Goes through the frequencies.
    traits: [Pure]
    rules:
      it can be heard: $high <= 20000
