func.func @maps(%m: memref<4x4xf32, strided<[?, 1], offset: 8>>, %t: tensor<4xf32>) -> tensor<4xf32> attributes {
  my.maps = [
    affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>,
    affine_map<(i, j)[n] -> (i * 2 + n, j floordiv 4, i mod 3 - 1, j ceildiv n)>,
    affine_set<(i)[n] : (i - n >= 0, i == 0)>
  ]
} {
  %0 = linalg.elementwise <sin> ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
