// RUN: opt %s --stablehlo-legalize-to-linalg

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

func.func @stored_entries(%x: tensor<?x4xi32, #csr>) -> (tensor<?x4xi32, #csr>, tensor<?x4xi32>) {
  %0 = stablehlo.abs %x : tensor<?x4xi32, #csr>
  %1 = stablehlo.negate %0 : (tensor<?x4xi32, #csr>) -> tensor<?x4xi32>
  return %0, %1 : tensor<?x4xi32, #csr>, tensor<?x4xi32>
}

// The sparsifier knows that `math.absf` and `math.expm1` keep zeros.
func.func @floats(%x: tensor<2x4xf32, #csr>) -> tensor<2x4xf32, #csr> {
  %0 = stablehlo.abs %x : tensor<2x4xf32, #csr>
  %1 = stablehlo.exponential_minus_one %0 : tensor<2x4xf32, #csr>
  %2 = stablehlo.sign %1 : tensor<2x4xf32, #csr>
  return %2 : tensor<2x4xf32, #csr>
}
