emitc.include <"stdio.h">
emitc.include "own.h"
emitc.global extern @outside : !emitc.array<2x3xi32>
emitc.global static const @table : !emitc.array<2xf32> = dense<[1.0, 2.0]>
emitc.global @count : i32 = 4 {note}
emitc.global @name : !emitc.opaque<"char"> = #emitc.opaque<"'a'">
emitc.global @empty : !emitc.array<0x4x!emitc.ptr<i8>>
emitc.class final @Pair {
  emitc.field @left : i32 = 1
  emitc.field @both : !emitc.array<2xi8> = dense<0> {note}
  emitc.field @right : f32
  emitc.func @get() {
    %0 = get_field @left : i32
    return
  }
}
emitc.func private @declared(i32) attributes {specifiers = ["extern"]}
emitc.func @flow(%a: i32, %b: i32 {demo.hint}, %n: index, %c: i1) -> i32 {
  %sum = expression %a, %b : (i32, i32) -> i32 {
    %0 = add %a, %b : (i32, i32) -> i32
    yield %0 : i32
  }
  %twice = expression %sum : (i32) -> i32 {
    %0 = add %sum, %sum : (i32, i32) -> i32
    yield %0 : i32
  }
  for %i = %n to %n step %n {
    for %j = %a to %b step %a : i32 {
    } {note}
  }
  if %c {
    verbatim "first();"
  }
  if %c {
  } else {
    verbatim "second();"
  } {note}
  switch %a : i32
  case 1 {
    verbatim "one();"
    yield
  }
  case -2 {
    yield
  }
  default {
    verbatim "other();"
  }
  switch %a : i32 {note}
  default {
  }
  do {
    verbatim "again();"
  } while {
    %more = expression : () -> i1 {
      %0 = "emitc.constant"() <{value = true}> : () -> i1
      yield %0 : i1
    }
    yield %more : i1
  } attributes {note}
  return %sum : i32
}
// -----
emitc.global @t : !emitc.array<2xindex> = dense<1>
emitc.global @p : !emitc.ptr<i8> = #emitc.opaque<"NULL">
emitc.global @q : index = 3
emitc.global @b : i1 = true
emitc.global @f : f32 = 1.5
