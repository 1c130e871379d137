// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic

func.func @functions(%x: tensor<4xf32>, %z: tensor<*xcomplex<f64>>, %n: tensor<4xi8>) {
  chlo.constant {my.note} dense<1.5> : tensor<2xf32>
  "chlo.constant_like"(%z) <{value = 2.0 : f16}> : (tensor<*xcomplex<f64>>) -> tensor<*xf16>
  chlo.acos %x : tensor<4xf32> -> tensor<4xf32>
  chlo.acosh %x : tensor<4xf32> -> tensor<4xf32>
  chlo.asin %x : tensor<4xf32> -> tensor<4xf32>
  chlo.asinh %x : tensor<4xf32> -> tensor<4xf32>
  chlo.atan %x : tensor<4xf32> -> tensor<4xf32>
  chlo.atanh %x : tensor<4xf32> -> tensor<4xf32>
  chlo.bessel_i1e %x : tensor<4xf32> -> tensor<4xf32>
  chlo.cosh %x : tensor<4xf32> -> tensor<4xf32>
  chlo.sinh %x : tensor<4xf32> -> tensor<4xf32>
  chlo.square %x : tensor<4xf32> -> tensor<4xf32>
  chlo.tan %x : tensor<4xf32> -> tensor<4xf32>
  chlo.digamma %x : tensor<4xf32> -> tensor<4xf32>
  chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
  chlo.erf_inv %x : tensor<4xf32> -> tensor<4xf32>
  chlo.erfc %x : tensor<4xf32> -> tensor<4xf32>
  chlo.lgamma %x : tensor<4xf32> -> tensor<4xf32>
  chlo.conj %z : tensor<*xcomplex<f64>> -> tensor<*xcomplex<f64>>
  chlo._asin_acos_kernel %z : tensor<*xcomplex<f64>> -> tensor<*xcomplex<f64>>
  chlo.is_inf %x : tensor<4xf32> -> tensor<4xi1>
  chlo.is_neg_inf %x : tensor<4xf32> -> tensor<4xi1>
  chlo.is_pos_inf %x : tensor<4xf32> -> tensor<4xi1>
  chlo.next_after %x, %x : tensor<4xf32>, tensor<4xf32> -> tensor<?xf32>
  chlo.polygamma %x, %x : tensor<4xf32>, tensor<4xf32> -> tensor<?xf32>
  chlo.zeta %x, %x : tensor<4xf32>, tensor<4xf32> -> tensor<?xf32>
  chlo.mulhi %n, %n : tensor<4xi8>, tensor<4xi8> -> tensor<4xi8>
  return
}

func.func @broadcasts(%column: tensor<3x1xf32>, %row: tensor<4xf32>, %some: tensor<?xf32>, %n: tensor<2xi8>, %one: tensor<i8>, %flag: tensor<i1>) {
  chlo.broadcast_add %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_maximum %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_minimum %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_multiply %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_subtract %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_divide %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_remainder %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_power %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_atan2 %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_next_after %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_polygamma %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_zeta %column, %row : (tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  chlo.broadcast_shift_left %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_shift_right_arithmetic %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_shift_right_logical %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_and %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_or %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_xor %n, %one : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  chlo.broadcast_complex %some, %column {broadcast_dimensions = array<i64: 0>} : (tensor<?xf32>, tensor<3x1xf32>) -> tensor<3x1xcomplex<f32>>
  chlo.broadcast_compare %some, %row {comparison_direction = #chlo<comparison_direction NE>, compare_type = #chlo<comparison_type FLOAT>}
    : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xi1>
  chlo.broadcast_select %flag, %column, %row : (tensor<i1>, tensor<3x1xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return
}

func.func @steps(%x: tensor<6x4xf32>, %weights: tensor<3x4x5xf32>, %sizes: tensor<3xi32>, %row: tensor<4xf32>) {
  chlo.top_k(%x, k = 2) : tensor<6x4xf32> -> (tensor<6x2xf32>, tensor<6x2xi32>)
  "chlo.ragged_dot"(%x, %weights, %sizes) <{
    ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>,
    precision_config = [#chlo<precision HIGH>, #chlo<precision DEFAULT>]
  }> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<6x5xf32>
  "chlo.ragged_dot"(%x, %x, %sizes) <{
    ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>
  }> : (tensor<6x4xf32>, tensor<6x4xf32>, tensor<3xi32>) -> tensor<3x4x4xf32>
  chlo.scan(%x) inits (%row) dimension=0 attributes {is_reverse = true, scan_dim_size = 6} {
  ^bb0(%slice: tensor<4xf32>, %sum: tensor<4xf32>):
    %next = stablehlo.add %slice, %sum : tensor<4xf32>
    stablehlo.return %next, %next : tensor<4xf32>, tensor<4xf32>
  } : (tensor<6x4xf32>, tensor<4xf32>) -> (tensor<6x4xf32>, tensor<4xf32>)
  return
}
