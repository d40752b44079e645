"""The two functions that LLVM calls to round to `bfloat`, which the libraries of many systems lack."""

# A double goes through a float whose last bit is set if it is inexact, so that rounding twice does no harm.
ROUNDING = """
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %half = add i32 %odd, 32767
  %sum = add i32 %bits, %half
  %nearest = lshr i32 %sum, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %x, %x
  %wide = select i1 %is_nan, i32 %quiet, i32 %nearest
  %narrow = trunc i32 %wide to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

define bfloat @__truncdfbf2(double %x) {
  %single = fptrunc double %x to float
  %back = fpext float %single to double
  %size = call double @llvm.fabs(double %x)
  %size_back = call double @llvm.fabs(double %back)
  %is_beyond = fcmp ogt double %size_back, %size
  %is_inexact = fcmp one double %back, %x
  %step = zext i1 %is_beyond to i32
  %sticky = zext i1 %is_inexact to i32
  %bits = bitcast float %single to i32
  %toward_zero = sub i32 %bits, %step
  %odd = or i32 %toward_zero, %sticky
  %near = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %near)
  ret bfloat %result
}
"""
