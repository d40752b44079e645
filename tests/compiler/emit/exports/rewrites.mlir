func.func @numbers(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %zero = "rewrites.number"() {value = 0 : i8} : () -> i8
  %three = "rewrites.number"() {value = 3 : i8} : () -> i8
  %0 = rewrites.add %x, %zero : i8
  %1 = rewrites.add %x, %three : i8
  %2 = rewrites.add %1, %three : i8
  %3 = rewrites.sub %y, %y : i8
  %4 = rewrites.sub %x, %y : i8
  %5 = rewrites.sub %4, %y : i8
  %6 = rewrites.sub %4, %x : i8
  return %0, %2, %3, %5, %6 : i8, i8, i8, i8, i8
}
func.func @attributes(%x: i8) -> (i8, i8, i8, i16, i8, i8, i8) {
  %0 = "rewrites.scale"(%x) {factor = 2 : i32} : (i8) -> i8
  %1 = "rewrites.scale"(%x) {factor = 2 : i32, mode = 1 : i32, exact} : (i8) -> i8
  %2 = "rewrites.scale"(%x, %x) {factor = 2 : i32} : (i8, i8) -> i8
  %3 = "rewrites.scale"(%x) {factor = 2 : i32} : (i8) -> i16
  %4 = "rewrites.shift"(%x) {by = 0, mode = 1 : i32} : (i8) -> i8
  %5 = "rewrites.shift"(%x) {by = 0} : (i8) -> i8
  %6 = "rewrites.shift"(%x) {by = 1} : (i8) -> i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i16, i8, i8, i8
}
func.func @lists(%x: i8, %w: i16) -> (i8, i32, i8, i8, i1, i2, i8, i16, i1) {
  %c = "rewrites.cast"(%x) : (i8) -> i16
  %0 = "rewrites.cast"(%c) : (i16) -> i8
  %1 = "rewrites.cast"(%c) : (i16) -> i32
  %2 = "rewrites.sum"(%x, %c) : (i8, i16) -> i8
  %3 = "rewrites.sum"(%w, %c) : (i16, i16) -> i8
  %4:2 = "rewrites.swapped"(%w) : (i16) -> (i1, i2)
  %5:2 = "rewrites.same"(%x, %w) : (i8, i16) -> (i8, i16)
  %6 = "rewrites.same"(%x) : (i8) -> i1
  "rewrites.note"(%c) : (i16) -> ()
  "rewrites.note"(%x) : (i8) -> ()
  return %0, %1, %2, %3, %4#0, %4#1, %5#0, %5#1, %6 : i8, i32, i8, i8, i1, i2, i8, i16, i1
}
func.func @effects() -> (i8, i8, i8) {
  %0 = "rewrites.get"() : () -> i8
  %1 = "rewrites.get"() : () -> i8
  "rewrites.put"() : () -> ()
  %2 = "rewrites.get"() : () -> i8
  return %0, %1, %2 : i8, i8, i8
}
