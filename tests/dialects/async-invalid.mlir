// RUN: opt %s --split-input-file

func.func @execute_argument(%v: !async.value<f32>) {
  %0 = "async.execute"(%v) <{operandSegmentSizes = array<i32: 0, 1>}> ({
^bb0(%x: f64):
    async.yield
  }) : (!async.value<f32>) -> !async.token
  return
}

// -----

func.func @execute_result_count() {
  %0:2 = async.execute -> !async.value<f32> {
    async.yield
  }
  return
}

// -----

func.func @execute_result_type(%x: f64) {
  %0:2 = async.execute -> !async.value<f32> {
    async.yield %x : f64
  }
  return
}

// -----

func.func @execute_plain_result(%x: f32) {
  %0:2 = async.execute -> f32 {
    async.yield %x : f32
  }
  return
}

// -----

func.func @execute_end() {
  %0 = async.execute {
    ub.unreachable
  }
  return
}

// -----

func.func @await_token(%t: !async.token) {
  %0 = "async.await"(%t) : (!async.token) -> f32
  return
}

// -----

func.func @await_value(%v: !async.value<f32>) {
  %0 = "async.await"(%v) : (!async.value<f32>) -> f64
  return
}

// -----

func.func @await_group(%g: !async.group) {
  async.await %g : !async.group
  return
}

// -----

func.func @store(%x: f64, %v: !async.value<f32>) {
  "async.runtime.store"(%x, %v) : (f64, !async.value<f32>) -> ()
  return
}

// -----

func.func @count(%t: !async.token) {
  async.runtime.add_ref %t {count = 0} : !async.token
  return
}

// -----

func.func @call_of_plain_function() {
  async.call @call_of_plain_function() : () -> ()
  return
}

// -----

// A call fits its callee.
async.func private @f(i32) -> !async.token
%0 = async.call @f() : () -> !async.token

// -----

// A function has a result.
async.func private @f()

// -----

// Its results are values.
async.func private @f() -> f32

// -----

// A token comes first.
async.func private @f() -> (!async.value<f32>, !async.token)

// -----

// It returns what the values hold.
async.func @f(%x: f64) -> !async.value<f32> {
  return %x : f64
}

// -----

// Only a task can yield.
async.yield
