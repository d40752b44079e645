func.func private @unused()
func.func nested @unused_too()
func.func private @ring_a() {
  call @ring_b() : () -> ()
  return
}
func.func private @ring_b() {
  call @ring_a() : () -> ()
  return
}
func.func private @leaf()
func.func private @called() {
  call @leaf() : () -> ()
  return
}
func.func private @in_attribute()
func.func @main() {
  call @called() : () -> ()
  "test.op"() {deep = [{x = @in_attribute}], path = @library::@wanted} : () -> ()
  return
}
module @library attributes {sym_visibility = "private"} {
  func.func nested @wanted()
  func.func nested @unwanted()
  func.func private @leaf()
}
module @forgotten attributes {sym_visibility = "private"} {
  func.func @public() {
    return
  }
}
