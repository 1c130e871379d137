// RUN: opt %s --split-input-file

%a = "my.values"() : () -> tensor<2xi32>
chlo.erf %a : tensor<2xi32> -> tensor<2xi32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<3xf32>)
chlo.zeta %a, %b : tensor<2xf32>, tensor<3xf32> -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
chlo.is_inf %a : tensor<2xf32> -> tensor<3xi1>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"chlo.constant_like"(%a) <{value = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf64>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"chlo.constant_like"(%a) <{value = 1.0 : f32}> : (tensor<2xf32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xi32>)
chlo.broadcast_add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<3x1xf32>, tensor<?xf32>)
chlo.broadcast_add %a, %b : (tensor<3x1xf32>, tensor<?xf32>) -> tensor<2x2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<?xf32, #stablehlo.bounds<4>>, tensor<1xf32>)
chlo.broadcast_add %a, %b : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<1xf32>) -> tensor<5xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<1x1xf32>, tensor<3xf32>)
chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<1x1xf32>, tensor<3xf32>) -> tensor<1x3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<f32>, tensor<f32>)
chlo.broadcast_complex %a, %b : (tensor<f32>, tensor<f32>) -> tensor<complex<f64>>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2xi1>, tensor<f32>, tensor<f32>)
chlo.broadcast_select %a, %b, %c : (tensor<2xi1>, tensor<f32>, tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
chlo.top_k(%a, k = 3) : tensor<2xf32> -> (tensor<3xf32>, tensor<3xi32>)
// -----
%a = "my.values"() : () -> tensor<2xf32>
chlo.top_k(%a, k = 1) : tensor<2xf32> -> (tensor<1xf32>, tensor<1xi64>)
// -----
%a, %b, %c = "my.values"() : () -> (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>)
"chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<6x5xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<2xi32>)
"chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<2xi32>) -> tensor<6x5xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<2x3xi32>)
"chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<2x3xi32>) -> tensor<6x5xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>)
"chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<3x6x5xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>)
"chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x5xf32>, tensor<3xi32>) -> tensor<3x6x5xf32>
// -----
%a = "my.values"() : () -> tensor<4x2xf32>
chlo.scan(%a) inits () dimension=2 { ^bb0(%p0: tensor<2xf32>): stablehlo.return %p0 : tensor<2xf32> } : (tensor<4x2xf32>) -> tensor<4x2xf32>
// -----
%a = "my.values"() : () -> tensor<4x2xf32>
chlo.scan(%a) inits () dimension=0 attributes {scan_dim_size = 3} { ^bb0(%p0: tensor<2xf32>): stablehlo.return %p0 : tensor<2xf32> } : (tensor<4x2xf32>) -> tensor<4x2xf32>
// -----
%a = "my.values"() : () -> tensor<4x2xf32>
chlo.scan(%a) inits () dimension=0 { ^bb0(%p0: tensor<4xf32>): stablehlo.return %p0 : tensor<4xf32> } : (tensor<4x2xf32>) -> tensor<4x4xf32>
// -----
%a = "my.values"() : () -> tensor<4x2xf32>
chlo.scan(%a) inits () dimension=0 { ^bb0(%p0: tensor<2xf32>): stablehlo.return %p0 : tensor<2xf32> } : (tensor<4x2xf32>) -> tensor<3x2xf32>
