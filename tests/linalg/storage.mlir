// RUN: opt %s --stablehlo-legalize-to-linalg --cse

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

func.func @sparse_product(%a: tensor<4x4xf32, #rows>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.dot %a, %x : (tensor<4x4xf32, #rows>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @sparse_slice(%a: tensor<4x4xf32, #rows>) -> tensor<2x4xf32, #rows> {
  %0 = stablehlo.slice %a [0:2, 0:4] : (tensor<4x4xf32, #rows>) -> tensor<2x4xf32, #rows>
  return %0 : tensor<2x4xf32, #rows>
}

func.func @constants() -> (tensor<2xui8>, tensor<4xui8>) {
  %0 = stablehlo.constant dense_resource<weights> : tensor<2xui8>
  %1 = stablehlo.constant sparse<[[1], [3]], [200, 7]> : tensor<4xui8>
  return %0, %1 : tensor<2xui8>, tensor<4xui8>
}

{-# dialect_resources: { builtin: { weights: "0x01000000C801" } } #-}
