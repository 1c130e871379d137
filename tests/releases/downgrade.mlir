// RUN: retarget %s --mlir 16 | opt --mlir-print-local-scope
// RUN: retarget tosa@19.mlirbc --mlir 22 | retarget - --mlir 19 | opt --cse
// RUN: retarget native@19.mlirbc --mlir 22 | retarget - --mlir 19 | opt

func.func @loops(%buffer: memref<?xf32>, %tensor: tensor<?xf32>, %n: index, %x: f32) -> (f32, index) {
  %aligned = memref.assume_alignment %buffer, 16 : memref<?xf32>
  affine.for %i = 0 to %n step 2 {
    %old = memref.atomic_rmw maximumf %x, %aligned[%i] : (f32, memref<?xf32>) -> f32
  }
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %least = arith.minimumf %a, %b : f32
      scf.reduce.return %least : f32
    }
  }
  scf.forall (%i, %j) in (4, %n) {
    bufferization.materialize_in_destination %tensor in writable %buffer : (tensor<?xf32>, memref<?xf32>) -> ()
  }
  %1:2 = affine.delinearize_index %n into (%n, 8) : index, index
  return %0, %1#1 : f32, index
}

func.func @tensors(%a: tensor<4x4xf32>, %flat: tensor<?xf32>, %n: index) -> (tensor<4x4xf32>, tensor<2x?xf32>) {
  %0 = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%0, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.exp ins(%1 : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = tensor.expand_shape %flat [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  return %2, %3 : tensor<4x4xf32>, tensor<2x?xf32>
}

func.func @vectors(%v: vector<2x4xf32>, %scalable: vector<2x[4]xf32>, %i: index) -> (f32, f32) {
  %0 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.extract %0[3] : vector<2xf32> from vector<4x2xf32>
  %2 = vector.extract %1[%i] : f32 from vector<2xf32>
  %3 = vector.multi_reduction <maxnumf>, %v, %2 [0, 1] : vector<2x4xf32> to f32
  return %2, %3 : f32, f32
}

func.func @convolutions(%image: tensor<1x2x2x5x5xf32>, %filter: tensor<2x2x2x3x3xf32>, %out: tensor<1x2x2x2x2xf32>,
    %any: tensor<?x?x?x?x?xf32>) {
  %0 = linalg.conv_2d_ngchw_fgchw {strides = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x2x2x5x5xf32>, tensor<2x2x2x3x3xf32>)
      outs(%out : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  %1 = linalg.conv_2d_ngchw_gfchw ins(%image, %filter : tensor<1x2x2x5x5xf32>, tensor<2x2x2x3x3xf32>)
      outs(%out : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  %2 = linalg.conv_2d_nhwgc_gfhwc ins(%any, %any : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%any : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

func.func @types(%count: i32, %x: f32, %z: complex<f32>, %n: index, %v: vector<2x6xf32>) {
  scf.for %i = %count to %count step %count : i32 {
    %twice = arith.addi %i, %i : i32
  }
  scf.for %i = %n to %n step %n {
  }
  %0 = arith.extf %x fastmath<none> : f32 to f64
  %1 = tensor.splat %x[%n] : tensor<2x?xf32>
  %2 = tensor.splat %z : tensor<4xcomplex<f32>>
  %3 = vector.shape_cast %v : vector<2x6xf32> to vector<3x2x2xf32>
  %4 = vector.shape_cast %v : vector<2x6xf32> to vector<2x3x2xf32>
  return
}
