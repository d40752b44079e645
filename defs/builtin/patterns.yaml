# Casts that change nothing. A replacement is only made where the types agree.
odsgen: 1

patterns:
  CastToSame: {match: unrealized_conversion_cast($inputs), replace: $inputs}
  CastBack: {match: unrealized_conversion_cast(unrealized_conversion_cast($inputs)), replace: $inputs}
