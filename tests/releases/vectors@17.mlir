func.func @shapes(%t: tensor<?xf32>, %m: memref<?xf32>) -> tensor<2x?xf32> {
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<2x?xf32>
  memref.assume_alignment %m, 16 : memref<?xf32>
  memref.tensor_store %t, %m : memref<?xf32>
  return %0 : tensor<2x?xf32>
}

func.func @vectors(%m: memref<?xf32>, %i: index, %j: i32, %x: f32) -> (f32, f32, vector<4xi1>) {
  %0 = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
  %1 = vector.splat %x : vector<2x4xf32>
  %2 = vector.insert %0, %1[1] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.transpose %2, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.extract %3[3] : vector<4x2xf32>
  %5 = vector.shuffle %4, %4 [3, 0] : vector<2xf32>, vector<2xf32>
  %6 = vector.extractelement %5[%j : i32] : vector<2xf32>
  %7 = vector.reduction <maxf>, %5 : vector<2xf32> into f32
  %8 = vector.constant_mask [3] : vector<4xi1>
  return %6, %7, %8 : f32, f32, vector<4xi1>
}

func.func @lanes(%m: memref<?xf32>, %i: index, %mask: vector<[4]xi1>, %v: vector<[4]xf32>) {
  %0 = vector.expandload %m[%i], %mask, %v : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  vector.compressstore %m[%i], %mask, %0 : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  return
}
