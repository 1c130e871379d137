// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @tasks(%t: !async.token, %v: !async.value<f32>, %n: index) {
  %0 = async.execute {
    async.yield
  }
  %1:2 = async.execute [%t, %0] (%v as %x: !async.value<f32>) -> !async.value<f32> attributes {note} {
    async.yield %x : f32
  }
  async.await %t : !async.token
  %2 = async.await %1#1 : !async.value<f32>
  %3 = async.create_group %n : !async.group
  %4 = async.add_to_group %v, %3 : !async.value<f32>
  async.await_all %3
  %5:2 = async.call @twice(%2) : (f32) -> (!async.token, !async.value<f32>)
  return
}

async.func private @elsewhere() -> !async.token

async.func @twice(%x: f32 {t.note}) -> (!async.token, !async.value<f32>) {
  %0 = arith.addf %x, %x : f32
  return %0 : f32
}

func.func @coroutine(%t: !async.token) {
  %id = async.coro.id
  %handle = async.coro.begin %id
  %state = async.coro.save %handle
  async.runtime.resume %handle
  async.runtime.await_and_resume %t, %handle : !async.token
  async.coro.suspend %state, ^suspend, ^cleanup, ^cleanup
^cleanup:
  async.coro.free %id, %handle
  cf.br ^suspend
^suspend:
  async.coro.end %handle
  return
}

func.func @runtime(%x: f32, %n: index) {
  %0 = async.runtime.create : !async.value<f32>
  %1 = async.runtime.create_group %n : !async.group
  %2 = async.runtime.add_to_group %0, %1 : !async.value<f32>
  async.runtime.store %x, %0 : !async.value<f32>
  %3 = async.runtime.load %0 : <f32>
  async.runtime.set_available %0 : !async.value<f32>
  async.runtime.set_error %0 : !async.value<f32>
  %4 = async.runtime.is_error %1 : !async.group
  async.runtime.await %1 : !async.group
  async.runtime.add_ref %0 {count = 2} : !async.value<f32>
  async.runtime.drop_ref %1 {count = 1} : !async.group
  %5 = async.runtime.num_worker_threads : index
  return
}
