func.func @structured(%a: tensor<4x4xf32>, %tiles: tensor<2x2x2x2xf32>, %x: f32) -> tensor<2x2x2x2xf32> {
  %0 = linalg.matmul_transpose_b ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%0, %x : tensor<4x4xf32>, f32) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.map { math.exp } ins(%1 : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>)
  %3 = tensor.pack %2 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return %3 : tensor<2x2x2x2xf32>
}

// Its loops have another order from MLIR 21 on.
func.func @window(%a: tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32> {
  %0 = linalg.conv_3d_ncdhw_fcdhw ins(%a, %a : tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>)
      outs(%a : tensor<1x1x1x1x1xf32>) -> tensor<1x1x1x1x1xf32>
  return %0 : tensor<1x1x1x1x1xf32>
}
