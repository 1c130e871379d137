// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt refuses these without a location, or crashes, or loses something when it prints them

func.func @f(%a: f32, %b: f16, %c: memref<f32>) {
  linalg.add ins(%a, %b : f32, f16) outs(%c : memref<f32>)
  return
}

// -----

func.func @f(%a: f16, %b: memref<f32>) {
  linalg.add ins(%a, %a : f16, f16) outs(%b : memref<f32>)
  return
}

// -----

func.func @f(%a: f32, %b: memref<f32>) {
  linalg.add ins(%a : f32) outs(%b, %b : memref<f32>, memref<f32>)
  return
}

// -----

func.func @f(%a: memref<f16>, %b: memref<bf16>) {
  linalg.copy ins(%a : memref<f16>) outs(%b : memref<bf16>)
  return
}

// -----

func.func @f(%a: i8, %b: memref<i8>) {
  linalg.select ins(%a, %a, %a : i8, i8, i8) outs(%b : memref<i8>)
  return
}

// -----

func.func @f(%a: i8, %b: memref<i8>) {
  "linalg.exp"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^body(%x: i8, %y: i8):
    linalg.yield %x : i8
  }) : (i8, memref<i8>) -> ()
  return
}

// -----

func.func @f(%a: memref<?x?xf32>, %b: memref<?xf32>) {
  linalg.matvec {linalg.memoized_indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>,
      affine_map<(i, j) -> (i)>]} ins(%a, %b : memref<?x?xf32>, memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// -----

func.func @f(%a: memref<3xf32>, %b: memref<2xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 0)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<2xf32>) {
  ^body(%x: f32, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f() {
  linalg.map { arith.negf }
  return
}

// -----

func.func @f() {
  linalg.reduce dimensions = [] () {
    linalg.yield
  }
  return
}

// -----

func.func @f(%a: tensor<8xf32>, %b: index, %c: tensor<0x?xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%b] into %c : tensor<8xf32> -> tensor<0x?xf32>
  return
}

// -----

func.func @f(%a: tensor<4x?xf32>, %b: tensor<8xf32>) {
  %0 = "linalg.unpack"(%a, %b) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}>
      : (tensor<4x?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>) {
  linalg.map ins(%a : memref<2xf32>) outs(%a : memref<2xf32>) (%x: f32, %y: f32) {
    %0 = "my.op"(%x) ({
      "my.inner"() : () -> ()
    }) : (f32) -> f32
    linalg.yield %0 : f32
  }
  return
}
