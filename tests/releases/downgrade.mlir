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
