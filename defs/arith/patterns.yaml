# Simplifications. New ops get no overflow flags, which regrouping could make untrue.
odsgen: 1

# Constants fold by what the ops compute. These are for what one operand decides.
folds: {module: odsgen.hooks.folds.arith, ops: [cmpi, cmpf, select, maximumf, minimumf, maxnumf, minnumf]}

functions:
  stored_width:
    summary: The width of an integer, or of an index as constants hold it.
    parameters: [value]
    is: 64 if element_type($value) is Index else bit_width($value)
  is_lowest:
    summary: Whether the number is the lowest that the value can be, read as signed.
    parameters: [number, value]
    is: 2 * unsigned($number, $value) == pow(2, stored_width($value))

patterns:
  AddZero: {match: "addi($x, 0)", replace: $x, benefit: 2}
  AddBack: {match: "addi(subi($x, $y), $y)", replace: $x, benefit: 2}
  AddConstants: {match: "addi(addi($x, int($a)), int($b))", replace: "addi($x, $a + $b)"}
  AddToDifference: {match: "addi(subi($x, int($a)), int($b))", replace: "addi($x, $b - $a)"}
  AddToComplement: {match: "addi(subi(int($a), $x), int($b))", replace: "subi($a + $b, $x)"}
  AddNegated: {match: "addi($x, muli($y, -1))", replace: "subi($x, $y)"}

  SubZero: {match: "subi($x, 0)", replace: $x, benefit: 2}
  SubSelf: {match: "subi($x, $x)", replace: 0, benefit: 2}
  SubAddend: {match: "subi(addi($x, $y), $y)", replace: $x, benefit: 2}
  SubDifference: {match: "subi($x, subi($x, $y))", replace: $y, benefit: 2}
  SubMinuend: {match: "subi(subi($x, $y), $x)", replace: "subi(0, $y)"}
  SubFromSum: {match: "subi(addi($x, int($a)), int($b))", replace: "addi($x, $a - $b)"}
  SubConstants: {match: "subi(subi($x, int($a)), int($b))", replace: "subi($x, $a + $b)"}
  SubFromComplement: {match: "subi(subi(int($a), $x), int($b))", replace: "subi($a - $b, $x)"}
  ComplementOfSum: {match: "subi(int($a), addi($x, int($b)))", replace: "subi($a - $b, $x)"}
  ComplementOfDifference: {match: "subi(int($a), subi($x, int($b)))", replace: "subi($a + $b, $x)"}
  ComplementTwice: {match: "subi(int($a), subi(int($b), $x))", replace: "addi($x, $a - $b)"}

  MulZero: {match: "muli(_, 0 as $zero)", replace: $zero, benefit: 2}
  MulOne: {match: "muli($x, 1)", replace: $x, benefit: 2}
  MulConstants: {match: "muli(muli($x, int($a)), int($b))", replace: "muli($x, $a * $b)"}

  DivSIOne: {match: "divsi($x, 1)", replace: $x}
  DivUIOne: {match: "divui($x, 1)", replace: $x}
  CeilDivSIOne: {match: "ceildivsi($x, 1)", replace: $x}
  CeilDivUIOne: {match: "ceildivui($x, 1)", replace: $x}
  FloorDivSIOne: {match: "floordivsi($x, 1)", replace: $x}
  RemSIOne: {match: "remsi(_, 1)", replace: 0}
  RemUIOne: {match: "remui(_, 1)", replace: 0}
  DivSIProduct: {match: "divsi(muli($x, $y, $flags), $y)", where: nsw in $flags, replace: $x}
  DivUIProduct: {match: "divui(muli($x, $y, $flags), $y)", where: nuw in $flags, replace: $x}

  AndZero: {match: "andi(_, 0 as $zero)", replace: $zero}
  AndOnes: {match: "andi($x, -1)", replace: $x}
  AndOpposite: {match: "andi($x, xori($x, -1))", replace: 0}
  AndAgain: {match: "andi($x, andi($x, _) as $both)", replace: $both}
  OrZero: {match: "ori($x, 0)", replace: $x}
  OrOnes: {match: "ori(_, -1 as $ones)", replace: $ones}
  OrOpposite: {match: "ori($x, xori($x, -1))", replace: -1}
  XOrZero: {match: "xori($x, 0)", replace: $x}
  XOrSelf: {match: "xori($x, $x)", replace: 0}
  XOrBack: {match: "xori(xori($x, $y), $y)", replace: $x}
  NotCompare:
    match: xori(cmpi($p, $x, $y), true)
    replace: >-
      cmpi(ne if $p == eq else eq if $p == ne
      else sge if $p == slt else sgt if $p == sle else sle if $p == sgt else slt if $p == sge
      else uge if $p == ult else ugt if $p == ule else ule if $p == ugt else ult, $x, $y)
  ShLIZero: {match: "shli($x, 0)", replace: $x}
  ShRSIZero: {match: "shrsi($x, 0)", replace: $x}
  ShRUIZero: {match: "shrui($x, 0)", replace: $x}

  MaxSISelf: {match: "maxsi($x, $x)", replace: $x}
  MaxUISelf: {match: "maxui($x, $x)", replace: $x}
  MinSISelf: {match: "minsi($x, $x)", replace: $x}
  MinUISelf: {match: "minui($x, $x)", replace: $x}
  MaxSILowest: {match: "maxsi($x, int($n))", where: "is_lowest($n, $x)", replace: $x}
  MaxSIHighest: {match: "maxsi(_, int($n) as $top)", where: "is_lowest($n + 1, $top)", replace: $top}
  MinSILowest: {match: "minsi(_, int($n) as $bottom)", where: "is_lowest($n, $bottom)", replace: $bottom}
  MinSIHighest: {match: "minsi($x, int($n))", where: "is_lowest($n + 1, $x)", replace: $x}
  MaxUIZero: {match: "maxui($x, 0)", replace: $x}
  MaxUIOnes: {match: "maxui(_, -1 as $ones)", replace: $ones}
  MinUIZero: {match: "minui(_, 0 as $zero)", replace: $zero}
  MinUIOnes: {match: "minui($x, -1)", replace: $x}

  AddExtendedZero: {match: "addui_extended($x, 0)", replace: [$x, "false"], benefit: 2}
  AddWithoutCarry:
    match: addui_extended($x, $y, overflow=$carry)
    where: not $carry.has_uses
    replace: ["addi($x, $y)", "false"]
  MulSIExtendedZero: {match: "mulsi_extended(_, 0 as $zero)", replace: [$zero, $zero], benefit: 2}
  MulUIExtendedZero: {match: "mului_extended(_, 0 as $zero)", replace: [$zero, $zero], benefit: 2}
  MulUIExtendedOne: {match: "mului_extended($x, 1)", replace: [$x, 0], benefit: 2}
  MulSILowOnly: {match: "mulsi_extended($x, $y, high=$high)", where: not $high.has_uses, replace: ["muli($x, $y)", $x]}
  MulUILowOnly: {match: "mului_extended($x, $y, high=$high)", where: not $high.has_uses, replace: ["muli($x, $y)", $x]}

  IsTrue: {match: "cmpi(eq, $x, true)", where: element_type($x) is I1, replace: $x}
  IsNotFalse: {match: "cmpi(ne, $x, false)", where: element_type($x) is I1, replace: $x}
  WidenedIsNotZero: {match: "cmpi(ne, extui($x), 0)", where: element_type($x) is I1, replace: $x}
  SignExtendedIsNotZero: {match: "cmpi(ne, extsi($x), 0)", where: element_type($x) is I1, replace: $x}
  CompareSignExtended: {match: "cmpi($p, extsi($x), extsi($y))", where: "$p in [eq, ne]", replace: "cmpi($p, $x, $y)"}
  CompareWidened: {match: "cmpi($p, extui($x), extui($y))", where: "$p in [eq, ne]", replace: "cmpi($p, $x, $y)"}

  SelectTrue: {match: "select(true, $x, _)", replace: $x, benefit: 2}
  SelectFalse: {match: "select(false, _, $y)", replace: $y, benefit: 2}
  SelectSame: {match: "select(_, $x, $x)", replace: $x, benefit: 2}
  SelectCondition: {match: "select($c, true, false as $no)", where: type($c) == type($no), replace: $c}
  SelectNegation: {match: "select($c, false, true as $yes)", where: type($c) == type($yes), replace: "xori($c, $yes)"}
  SelectBit:
    match: select($c, 1 as $one, 0)
    where: element_type($one) is IntegerType and bit_width($one) > 1
    replace: extui($c)
  SelectByNegation: {match: "select(xori($c, true), $x, $y)", replace: "select($c, $y, $x)"}
  SelectIfEqual:
    match: select(cmpi(eq, $a, $b), $x, $y)
    where: &are_compared ($a == $x and $b == $y) or ($a == $y and $b == $x)
    replace: $y
  SelectIfUnequal: {match: "select(cmpi(ne, $a, $b), $x, $y)", where: *are_compared, replace: $x}
  SelectTwiceIfTrue: {match: "select($c, select($c, $x, _), $y)", replace: "select($c, $x, $y)"}
  SelectTwiceIfFalse: {match: "select($c, $x, select($c, _, $y))", replace: "select($c, $x, $y)"}

  AddNegativeZero: {match: "addf($x, -0.0)", replace: $x}
  SubPositiveZero: {match: "subf($x, 0.0)", replace: $x}
  MulFOne: {match: "mulf($x, 1.0)", replace: $x}
  MulFZero:
    match: mulf(_, float($f) as $zero, $flags)
    where: [$f == 0.0, nnan in $flags, nsz in $flags]
    replace: $zero
  DivFOne: {match: "divf($x, 1.0)", replace: $x}
  MaximumFSelf: {match: "maximumf($x, $x)", replace: $x}
  MinimumFSelf: {match: "minimumf($x, $x)", replace: $x}
  MaxNumFSelf: {match: "maxnumf($x, $x)", replace: $x}
  MinNumFSelf: {match: "minnumf($x, $x)", replace: $x}
  NegateTwice: {match: "negf(negf($x))", replace: $x}
  MulNegated: {match: "mulf(negf($x), negf($y), $flags)", replace: "mulf($x, $y, $flags)"}
  DivNegated: {match: "divf(negf($x), negf($y), $flags)", replace: "divf($x, $y, $flags)"}

  ExtSITwice: {match: "extsi(extsi($x))", replace: extsi($x)}
  ExtUITwice: {match: "extui(extui($x))", replace: extui($x)}
  ExtSIOfExtUI: {match: "extsi(extui($x))", replace: extui($x)}
  TruncTwice: {match: "trunci(trunci($x))", replace: trunci($x)}
  # Of each three, the one that suits the widths applies: the others would not verify.
  TruncBackSigned: {match: "trunci(extsi($x))", replace: $x}
  TruncBelowSigned: {match: "trunci(extsi($x))", replace: trunci($x)}
  TruncAboveSigned: {match: "trunci(extsi($x))", replace: extsi($x)}
  TruncBackUnsigned: {match: "trunci(extui($x))", replace: $x}
  TruncBelowUnsigned: {match: "trunci(extui($x))", replace: trunci($x)}
  TruncAboveUnsigned: {match: "trunci(extui($x))", replace: extui($x)}
  TruncFBack:
    match: truncf(extf($x) as $between)
    where: element_type($between) is F32 | F64 | F80 | F128
    replace: $x
  AndSignExtended: {match: "andi(extsi($x), extsi($y))", replace: "extsi(andi($x, $y))"}
  AndWidened: {match: "andi(extui($x), extui($y))", replace: "extui(andi($x, $y))"}
  OrSignExtended: {match: "ori(extsi($x), extsi($y))", replace: "extsi(ori($x, $y))"}
  OrWidened: {match: "ori(extui($x), extui($y))", replace: "extui(ori($x, $y))"}
  XOrSignExtended: {match: "xori(extsi($x), extsi($y))", replace: "extsi(xori($x, $y))"}
  XOrWidened: {match: "xori(extui($x), extui($y))", replace: "extui(xori($x, $y))"}
  BitcastTwice: {match: "bitcast(bitcast($x))", replace: bitcast($x)}
  IndexCastOfExtSI: {match: "index_cast(extsi($x))", replace: index_cast($x)}
  IndexCastOfExtUI: {match: "index_castui(extui($x))", replace: index_castui($x)}
  IndexCastBack:
    match: index_cast(index_cast($x) as $between)
    where: stored_width($between) >= stored_width($x)
    replace: $x
  IndexCastUIBack:
    match: index_castui(index_castui($x) as $between)
    where: stored_width($between) >= stored_width($x)
    replace: $x
