// RUN: opt %s --canonicalize
// DIFFERS: mlir-opt leaves the first two as they are, and makes poison of the third

func.func @known_condition() {
  %c = arith.constant 6 : index
  affine.if affine_set<(d0) : (d0 - 7 >= 0)>(%c) {
    "my.never"() : () -> ()
  } else {
    "my.always"() : () -> ()
  }
  return
}

func.func @just_inserted(%t: tensor<?xf32>, %x: f32, %i: index) -> f32 {
  %inserted = tensor.insert %x into %t[%i] : tensor<?xf32>
  %0 = tensor.extract %inserted[%i] : tensor<?xf32>
  return %0 : f32
}

func.func @by_zero() -> index {
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<()[s0] -> (7 floordiv s0)>()[%zero]
  return %0 : index
}

// The attribute has bits that the value lacks.
func.func @constant_of_another_type() -> i32 {
  %0 = "llvm.mlir.constant"() <{value = 256 : i64}> : () -> i8
  %1 = arith.extsi %0 : i8 to i32
  return %1 : i32
}
