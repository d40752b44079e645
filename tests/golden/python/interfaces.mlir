func.func @all(%arg0: !interfaces.packet<4>, %arg1: !interfaces.pair<!interfaces.packet<1>, !interfaces.packet<2>>) {
  interfaces.send %arg0, %arg1 {mapping = [#interfaces.thread<0>, #interfaces.thread<1, 0>]} : !interfaces.packet<4>, !interfaces.pair<!interfaces.packet<1>, !interfaces.packet<2>>
  interfaces.scope 2 {
    interfaces.send %arg0 {interfaces.inline, interfaces.target = @all} : !interfaces.packet<4>
  }
  interfaces.copy %arg0 : !interfaces.packet<4>
  return
}
module attributes {interfaces.lanes = 4 : i32} {
}
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{must be variadic of Sized instance}}
  interfaces.send %a : i32
  return
}
// -----
func.func @f(%a: !interfaces.packet<5>) {
  // expected-error @+1 {{each fits in a frame}}
  interfaces.send %a : !interfaces.packet<5>
  return
}
// -----
// The first half has no size, so the pair gives no answer.
func.func @f(%a: !interfaces.pair<i8, !interfaces.packet<1>>) {
  // expected-error @+1 {{each fits in a frame}}
  interfaces.send %a : !interfaces.pair<i8, !interfaces.packet<1>>
  return
}
// -----
// expected-error @+1 {{the axes differ}}
"interfaces.send"() <{mapping = [#interfaces.thread<0>, #interfaces.thread<0, 1>]}> : () -> ()
// -----
// expected-error @+1 {{the axes differ}}
"interfaces.send"() <{mapping = [1]}> : () -> ()
// -----
interfaces.scope 3 {
  // expected-error @+1 {{the parent is cheap}}
  "interfaces.send"() : () -> ()
}
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{it is plain}}
  interfaces.copy %a : i32
  return
}
// -----
// expected-error @+1 {{attribute 'interfaces.inline' failed to satisfy constraint: unit attribute}}
module attributes {interfaces.inline = 1} {}
// -----
// expected-error @+1 {{it is positive}}
module attributes {interfaces.lanes = 0 : i32} {}
// -----
// expected-error @+1 {{it is on a symbol table}}
%0 = arith.constant {interfaces.lanes = 1 : i32} 0 : i32
// -----
// Alike lines share no verdict on such an attribute.
func.func private @here()
%0 = arith.constant {interfaces.target = @here} 0 : i32
%1 = arith.constant {interfaces.target = @here} 0 : i32
%2 = arith.constant 1 : i32
module {
  // expected-error @+1 {{it names something}}
  %3 = arith.constant {interfaces.target = @here} 0 : i32
  %4 = arith.constant 1 : i32
}
// -----
// expected-error @+1 {{has the unknown attribute interfaces.other}}
module attributes {interfaces.other} {}
