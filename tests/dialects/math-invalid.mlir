// RUN: opt %s --split-input-file

func.func @integer_for_float(%i: i32) {
  %0 = math.sqrt %i : i32
  return
}

// -----

func.func @float_for_integer(%x: f32) {
  %0 = math.ctpop %x : f32
  return
}

// -----

func.func @signed(%i: si32) {
  %0 = math.absi %i : si32
  return
}

// -----

func.func @memref(%m: memref<4xf32>) {
  %0 = math.exp %m : memref<4xf32>
  return
}

// -----

func.func @two_types(%x: f32, %y: f64) {
  %0 = "math.powf"(%x, %y) : (f32, f64) -> f32
  return
}

// -----

func.func @float_power(%x: f32) {
  %0 = math.fpowi %x, %x : f32, f32
  return
}

// -----

func.func @scalar_power(%v: vector<4xf32>, %i: i32) {
  %0 = math.fpowi %v, %i : vector<4xf32>, i32
  return
}

// -----

func.func @other_shape(%v: vector<4xf32>, %i: vector<2xi32>) {
  %0 = math.fpowi %v, %i : vector<4xf32>, vector<2xi32>
  return
}

// -----

func.func @cosine_type(%x: f32) {
  %0:2 = "math.sincos"(%x) : (f32) -> (f32, f64)
  return
}

// -----

func.func @class_shape(%v: vector<4xf32>) {
  %0 = "math.isnan"(%v) : (vector<4xf32>) -> i1
  return
}
