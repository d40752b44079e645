async.func private @declared(i32) -> !async.value<i32>
async.func @wrap(%x: i32 {demo.hint}) -> (!async.token, !async.value<i32>) attributes {note} {
  return %x : i32
}
func.func @run(%ready: !async.token, %boxed: !async.value<f32>) {
  %a = async.execute {
    async.yield
  }
  %b, %one = async.execute [%ready, %a] (%boxed as %x: !async.value<f32>) -> !async.value<f32> attributes {note} {
    async.yield %x : f32
  }
  %c, %two:2 = async.execute (%boxed as %x: !async.value<f32>, %boxed as %y: !async.value<f32>) -> (!async.value<f32>, !async.value<f32>) {
    async.yield %x, %x : f32, f32
  }
  %d = async.execute [] () {
    async.yield
  }
  async.await %c : !async.token
  %got = async.await %one : !async.value<f32> {note}
  async.runtime.store %got, %boxed : !async.value<f32>
  %back = async.runtime.load %boxed : <f32>
  return
}
