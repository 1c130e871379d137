func.func @groups(%image: tensor<1x2x2x4x4xf32>, %filter: tensor<2x2x2x3x3xf32>, %out: tensor<1x2x2x2x2xf32>, %x: f64) {
  %0 = linalg.fill ins(%x : f64) outs(%out : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  %1 = linalg.conv_2d_ngchw_fgchw ins(%image, %filter : tensor<1x2x2x4x4xf32>, tensor<2x2x2x3x3xf32>)
      outs(%0 : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return
}

func.func @views(%buffer: memref<8xf32>, %n: index) -> (memref<4xf32>, memref<?xf32, strided<[2]>>, memref<?x?xf32>) {
  %0 = memref.reinterpret_cast %buffer to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<4xf32>
  %1 = memref.reinterpret_cast %buffer to offset: [%n], sizes: [%n], strides: [2]
      : memref<8xf32> to memref<?xf32, strided<[2]>>
  %2 = memref.reinterpret_cast %buffer to offset: [0], sizes: [%n, %n], strides: [%n, 1]
      : memref<8xf32> to memref<?x?xf32>
  return %0, %1, %2 : memref<4xf32>, memref<?xf32, strided<[2]>>, memref<?x?xf32>
}

func.func @element(%one: vector<f32>, %all: vector<4xf32>) {
  %0 = vector.insert %one, %all[1] : vector<f32> into vector<4xf32>
  return
}
