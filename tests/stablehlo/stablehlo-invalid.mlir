// RUN: opt %s --split-input-file

// Types and attributes
"my.op"() {a = tensor<4xf32, #stablehlo.bounds<4>>} : () -> ()
// -----
"my.op"() {a = tensor<?x?xf32, #stablehlo.bounds<4>>} : () -> ()
// -----
"my.op"() {a = !stablehlo.future<f32>} : () -> ()
// -----
"my.op"() {a = #stablehlo.dot<lhs_batching_dimensions = [0], lhs_batching_dimensions = [0]>} : () -> ()
// -----
"my.op"() {a = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>} : () -> ()
// -----
"my.op"() {a = #stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>} : () -> ()
// -----
"my.op"() {a = #stablehlo.conv<[b, f]x[b, o]->[b, f]>} : () -> ()
// -----
"my.op"() {a = #stablehlo.conv<raw stride = 1>} : () -> ()
// -----
"my.op"() {a = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : () -> ()
// -----
"my.op"() {a = #stablehlo.result_accuracy<atol = -1.0, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : () -> ()
// -----
"my.op"() {a = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes = [<name = "x", size = 2>]>, axes = [#stablehlo.axis_ref<name = "y">]>} : () -> ()
// -----
%a = "my.values"() : () -> tensor<2xsi32>
stablehlo.negate %a : (tensor<2xsi32>) -> tensor<2xsi32>
// -----
%a = "my.values"() : () -> tensor<2xtf32>
stablehlo.negate %a : (tensor<2xtf32>) -> tensor<2xtf32>
// -----
%a = "my.values"() : () -> tensor<*xf32>
stablehlo.negate %a : (tensor<*xf32>) -> tensor<*xf32>
// -----
%a = "my.values"() : () -> tensor<2xui8>
stablehlo.abs %a : (tensor<2xui8>) -> tensor<2xui8>
// -----
%a = "my.values"() : () -> tensor<2x!quant.uniform<i8<-7:7>:f32, 0.5:9>>
stablehlo.negate %a : (tensor<2x!quant.uniform<i8<-7:7>:f32, 0.5:9>>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
stablehlo.reshape %a : (tensor<3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
// -----
%a = "my.values"() : () -> tuple<f32>
stablehlo.tuple %a : tuple<tuple<f32>>
// -----
// Elements
"stablehlo.constant"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi32>
// -----
"stablehlo.constant"() <{value = dense<1> : tensor<2xi16>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<3xf32>)
stablehlo.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf64>)
stablehlo.add %a, %b : (tensor<2xf32>, tensor<2xf64>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
stablehlo.multiply %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf64>
// -----
%a, %b = "my.values"() : () -> (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>)
stablehlo.multiply %a, %b : (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<3xf32>
stablehlo.sine %a : (tensor<3xf32>) -> tensor<?xf32, #stablehlo.bounds<2>>
// -----
%a = "my.values"() : () -> tensor<2xcomplex<f32>>
stablehlo.real %a : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
stablehlo.complex %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xcomplex<f64>>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.complex %a, %a : tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xi32>)
stablehlo.compare EQ, %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>)
stablehlo.select %a, %b, %c : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<f32>, tensor<2xf32>, tensor<1xf32>)
stablehlo.clamp %a, %b, %c : (tensor<f32>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.reduce_precision %a, format = e0m2 : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.reduce_precision %a, format = f16 : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf64>
stablehlo.bitcast_convert %a : (tensor<2xf64>) -> tensor<2xcomplex<f32>>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<2x3xi8>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<3xi32>
// -----
// Quantization
%a = "my.values"() : () -> tensor<2xf16>
stablehlo.uniform_quantize %a : (tensor<2xf16>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
// -----
%a = "my.values"() : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
stablehlo.uniform_dequantize %a : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf16>
// -----
%a, %b = "my.values"() : () -> (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i16:f32, 0.5>>)
stablehlo.add %a, %b : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x!quant.uniform<i16:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
// -----
%a, %b = "my.values"() : () -> (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>, tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>)
stablehlo.add %a, %b : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>, tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>) -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
// -----
%a = "my.values"() : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
stablehlo.reshape %a : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
// -----
%a = "my.values"() : () -> tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
stablehlo.reshape %a : (tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
// -----
%a = "my.values"() : () -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
stablehlo.transpose %a, dims = [1, 0] : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
// -----
%a = "my.values"() : () -> tensor<2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
// -----
%a = "my.values"() : () -> tensor<1x!quant.uniform<i8:f32:0, {0.5}>>
stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
// -----
%a, %b = "my.values"() : () -> (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2xf32>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
// -----
%a, %b = "my.values"() : () -> (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i16:f32, 0.5>>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i16:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
// -----
%a, %b = "my.values"() : () -> (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf16>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xf16>, tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf16>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.5:1>>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<1x2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>)
stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>) -> tensor<1x2xf32>
// -----
// Shapes
stablehlo.iota dim = 1 : tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.broadcast %a, sizes = [3] : (tensor<2xf32>) -> tensor<2x3xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.broadcast_in_dim %a, dims = [] : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2x2xf32>
stablehlo.broadcast_in_dim %a, dims = [0, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.broadcast_in_dim %a, dims = [1] : (tensor<2xf32>) -> tensor<2x3xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2xf32>) -> tensor<2xi32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2xf32>) -> tensor<2x?xf32>
// -----
%a = "my.values"() : () -> tensor<2x3xf32>
stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<5xf32>
// -----
%a = "my.values"() : () -> tensor<2x3xf32>
stablehlo.transpose %a, dims = [1, 2] : (tensor<2x3xf32>) -> tensor<3x2xf32>
// -----
%a = "my.values"() : () -> tensor<2x3xf32>
stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.reverse %a, dims = [-1] : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.concatenate %a, dim = 1 : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x3xf32>, tensor<2x4xf32>)
stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>)
stablehlo.concatenate %a, %b, dim = 0 : (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>) -> tensor<6xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
stablehlo.get_dimension_size %a, dim = 1 : (tensor<2xf32>) -> tensor<i32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<i32>)
stablehlo.set_dimension_size %a, %b, dim = 0 : (tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
%k = stablehlo.constant dense<4> : tensor<i32>
stablehlo.set_dimension_size %a, %k, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.slice %a [0:5] : (tensor<4xf32>) -> tensor<5xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.slice %a [3:2] : (tensor<4xf32>) -> tensor<0xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.slice %a [0:4:0] : (tensor<4xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.slice %a [0:4:3] : (tensor<4xf32>) -> tensor<1xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<f32>)
stablehlo.pad %a, %b, low = [-3], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<0xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<f32>)
stablehlo.pad %a, %b, low = [0], high = [], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<i32>)
stablehlo.dynamic_slice %a, %b, sizes = [3] : (tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2x2xf32>, tensor<i32>, tensor<i64>)
stablehlo.dynamic_slice %a, %b, %c, sizes = [1, 1] : (tensor<2x2xf32>, tensor<i32>, tensor<i64>) -> tensor<1x1xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<1xf32>)
stablehlo.dynamic_update_slice %a, %b : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
// -----
%a, %b, %c, %d = "my.values"() : () -> (tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
stablehlo.real_dynamic_slice %a, %b, %c, %d : (tensor<2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32>
// -----
// Shapes that are values
%k = stablehlo.constant dense<3> : tensor<1xi32>
stablehlo.dynamic_iota %k, dim = 0 : (tensor<1xi32>) -> tensor<2xf32>
// -----
%k = stablehlo.constant dense<-1> : tensor<1xi32>
stablehlo.dynamic_iota %k, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
%k = stablehlo.constant dense<3> : tensor<1xi32>
stablehlo.dynamic_reshape %a, %k : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
%k = stablehlo.constant dense<3> : tensor<1xi32>
stablehlo.dynamic_broadcast_in_dim %a, %k, dims = [0] : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<?xf32>, tensor<1xi32>)
stablehlo.dynamic_broadcast_in_dim %a, %b, dims = [0] {known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>} : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<f32>)
%k = stablehlo.constant dense<1> : tensor<1xi32>
stablehlo.dynamic_pad %a, %b, %k, %k, %k : (tensor<2xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<f32>)
%k = stablehlo.constant dense<-1> : tensor<1xi32>
stablehlo.dynamic_pad %a, %b, %k, %k, %k : (tensor<2xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<f32>)
%k = stablehlo.constant dense<0> : tensor<1xi32>
stablehlo.dynamic_pad %a, %b, %k, %k, %k : (tensor<2xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x1xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<i32>, tensor<i32>, tensor<1xi64>)
stablehlo.rng %a, %b, %c, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<?xi32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<f32>, tensor<f32>, tensor<2xi64>)
stablehlo.rng %a, %b, %c, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<?xf32>
// -----
%a = "my.values"() : () -> tensor<2xui64>
stablehlo.rng_bit_generator %a, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<3xui64>, tensor<2xui32>)
// -----
// Gathers and scatters
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 3>, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [1, 0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1, operand_batching_dims = [1], start_indices_batching_dims = [0]>, slice_sizes = array<i64: 1, 1>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<8x4xf32>, tensor<3x1xi32>) -> tensor<4x3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>)
%k = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
"stablehlo.dynamic_gather"(%a, %b, %k) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<8x4xf32>, tensor<3x1xi32>, tensor<2xi32>) -> tensor<3x4xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>, tensor<2x4xf32>)
"stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<8x4xf32>, tensor<3x1xi32>, tensor<2x4xf32>) -> tensor<8x4xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>, tensor<3x5xf32>)
"stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<8x4xf32>, tensor<3x1xi32>, tensor<3x5xf32>) -> tensor<8x4xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<8x4xf32>, tensor<3x1xi32>, tensor<3x4xi32>)
"stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<8x4xf32>, tensor<3x1xi32>, tensor<3x4xi32>) -> tensor<8x4xf32>
// -----
// Reductions
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f64>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0, %p1 : tensor<f32>, tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<i32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xi32>, tensor<i8>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<i8>, %p1: tensor<i8>): stablehlo.return %p0 : tensor<i8> }) : (tensor<4xi32>, tensor<i8>) -> tensor<i8>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<2xf32>)
"stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<2xf32>, %p1: tensor<2xf32>): stablehlo.return %p0 : tensor<2xf32> }) : (tensor<4xf32>, tensor<2xf32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
stablehlo.reduce(%a init: %b) applies stablehlo.subtract across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2, 2>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>, base_dilations = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<4xf32>, tensor<f32>)
"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2>, padding = dense<0> : tensor<2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<4xf32>, tensor<2xf32>, tensor<f32>)
"stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): %t = stablehlo.constant dense<true> : tensor<i1> stablehlo.return %t : tensor<i1> }, { ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<4xf32>, tensor<3xf32>, tensor<f32>)
"stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }, { ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>, tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<4xi32>, tensor<3xi32>, tensor<i32>)
"stablehlo.select_and_scatter"(%a, %b, %c) <{window_dimensions = array<i64: 2>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): %t = stablehlo.constant dense<true> : tensor<i1> stablehlo.return %t : tensor<i1> }, { ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
// -----
// Products
%a, %b = "my.values"() : () -> (tensor<2x3xf32>, tensor<2xf32>)
stablehlo.dot %a, %b : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<1x1x2xf32>, tensor<2xf32>)
stablehlo.dot %a, %b : (tensor<1x1x2xf32>, tensor<2xf32>) -> tensor<1x1xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
stablehlo.dot %a, %b, precision = [HIGH, HIGH, HIGH] : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<3xf32>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<3xf32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>)
stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [] x [] : (tensor<?xf32, #stablehlo.bounds<2>>, tensor<3xf32>) -> tensor<3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<3xf32>)
stablehlo.dot_general %a, %b, contracting_dims = [] x [] : (tensor<2xf32>, tensor<3xf32>) -> tensor<3x2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
stablehlo.dot_general %a, %b, contracting_dims = [0] x [0], precision = [HIGH, HIGH], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1, 1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], stride = [1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1]]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 2, feature_group_count = 2} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 3, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<4x6xf32>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<4x6xf32>) -> tensor<2x6x6xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x8x4xf32>, tensor<3x4x6xf16>)
stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x8x4xf32>, tensor<3x4x6xf16>) -> tensor<2x6x6xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x2xi32>)
"stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[b, f]>, batch_group_count = 1, feature_group_count = 1}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1x2xi32>) -> tensor<2x2xf32>
// -----
// Numerics
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.fft %a, type = FFT, length = [4] : (tensor<4xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.fft %a, type = RFFT, length = [4, 4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
// -----
%a = "my.values"() : () -> tensor<4xf32>
stablehlo.fft %a, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<4xcomplex<f32>>
// -----
%a = "my.values"() : () -> tensor<4xcomplex<f32>>
stablehlo.fft %a, type = IRFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2x3xf32>
stablehlo.cholesky %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x2xf32>, tensor<3x2xf32>)
"stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2x2xf32>, tensor<2x3xf32>)
"stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose TRANSPOSE_INVALID>}> : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
"stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
"stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.5 : f32, feature_index = 2}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
// -----
%a, %b, %c = "my.values"() : () -> (tensor<2x3xf32>, tensor<2xf32>, tensor<3xf32>)
"stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>)
// -----
// Control
%a = "my.values"() : () -> tensor<i1>
"stablehlo.if"(%a) ({ stablehlo.return %a : tensor<i1> }, { stablehlo.return }) : (tensor<i1>) -> tensor<i1>
// -----
%a = "my.values"() : () -> tensor<i1>
%k = stablehlo.constant dense<1> : tensor<i32>
"stablehlo.if"(%a) ({ stablehlo.return %a : tensor<i1> }, { stablehlo.return %k : tensor<i32> }) : (tensor<i1>) -> tensor<i1>
// -----
%a = "my.values"() : () -> tensor<i32>
"stablehlo.case"(%a) ({ stablehlo.return %a : tensor<i32> }) : (tensor<i32>) -> tensor<1xi32>
// -----
%a = "my.values"() : () -> tensor<i32>
"stablehlo.case"(%a) : (tensor<i32>) -> ()
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.while"(%a) ({ ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }, { ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<i1>
"stablehlo.while"(%a) ({ ^bb0(%p0: tensor<i1>): stablehlo.return %p0 : tensor<i1> }, { ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<i1>) -> tensor<i1>
// -----
%a = "my.values"() : () -> tensor<2x2xf32>
"stablehlo.map"(%a) <{dimensions = array<i64: 1, 0>}> ({ ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<2x2xf32>) -> tensor<2x2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.map"(%a) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<i32>): stablehlo.return %p0 : tensor<i32> }) : (tensor<2xf32>) -> tensor<2xi32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.map"(%a) <{dimensions = array<i64: 0>}> ({ ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<2xf32>) -> tensor<2xi32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.sort"(%a) <{dimension = 1}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): %t = stablehlo.constant dense<true> : tensor<i1> stablehlo.return %t : tensor<i1> }) : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a, %b = "my.values"() : () -> (tensor<2xf32>, tensor<3xf32>)
"stablehlo.sort"(%a, %b) ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): %t = stablehlo.constant dense<true> : tensor<i1> stablehlo.return %t : tensor<i1> }) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xf32>, tensor<3xf32>)
// -----
%a = "my.values"() : () -> tuple<tensor<f32>>
stablehlo.get_tuple_element %a[1] : (tuple<tensor<f32>>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.optimization_barrier"(%a) : (tensor<2xf32>) -> tensor<?xf32>
// -----
// Calls
%a = "my.values"() : () -> tensor<f32>
func.func private @f(tensor<f32>)
stablehlo.composite "plain" %a {decomposition = @f} : (tensor<f32>) -> ()
// -----
%a = "my.values"() : () -> tensor<f32>
func.func private @f(tensor<f32>)
stablehlo.composite "my.op" %a {decomposition = @g} : (tensor<f32>) -> ()
// -----
%a = "my.values"() : () -> tensor<i32>
func.func private @f(tensor<f32>)
stablehlo.composite "my.op" %a {decomposition = @f} : (tensor<i32>) -> ()
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {backend_config = {}} : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {api_version = 4 : i32, backend_config = ""} : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {operand_layouts = []} : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {operand_layouts = [], result_layouts = []} : (tensor<f32>) -> ()
// -----
%a = "my.values"() : () -> tensor<2x2xf32>
stablehlo.custom_call @f(%a) {operand_layouts = [dense<1> : tensor<2xindex>], result_layouts = []} : (tensor<2x2xf32>) -> ()
// -----
%a = "my.values"() : () -> tuple<>
stablehlo.custom_call @f(%a) {operand_layouts = [dense<> : tensor<0xindex>], result_layouts = []} : (tuple<>) -> ()
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]} : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<f32>) -> tensor<i32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @f(%a) : (tensor<f32>) -> tuple<memref<2xf32>>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @CreateBuffer(%a) : (tensor<f32>) -> memref<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @Pin(%a) : (tensor<f32>) -> memref<i32>
// -----
%a = "my.values"() : () -> tensor<f32>
stablehlo.custom_call @Unpin(%a) : (tensor<f32>) -> tensor<f32>
// -----
// Transfers
%a = "my.values"() : () -> !stablehlo.token
"stablehlo.infeed"(%a) : (!stablehlo.token) -> tensor<f32>
// -----
%a = "my.values"() : () -> !stablehlo.token
"stablehlo.infeed"(%a) <{layout = []}> : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)
// -----
%a = "my.values"() : () -> !stablehlo.token
"stablehlo.send"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>}> : (!stablehlo.token) -> !stablehlo.token
// -----
%a = "my.values"() : () -> !stablehlo.token
"stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true}> : (!stablehlo.token) -> !stablehlo.token
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.async_start"(%a) ({ ^bb0(%p0: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<f32>) -> !stablehlo.future<tensor<f32>>
// -----
%a = "my.values"() : () -> tensor<i32>
"stablehlo.async_start"(%a) ({ ^bb0(%p0: tensor<f32>): stablehlo.slice %p0 [] : (tensor<f32>) -> tensor<f32> stablehlo.return %p0 : tensor<f32> }) : (tensor<i32>) -> !stablehlo.future<tensor<f32>>
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.async_start"(%a) ({ ^bb0(%p0: tensor<f32>): stablehlo.slice %p0 [] : (tensor<f32>) -> tensor<f32> stablehlo.return %p0 : tensor<f32> }) : (tensor<f32>) -> !stablehlo.future<tensor<i32>>
// -----
%a = "my.values"() : () -> !stablehlo.future<tensor<f32>, tensor<f32>>
"stablehlo.async_done"(%a) : (!stablehlo.future<tensor<f32>, tensor<f32>>) -> tensor<f32>
// -----
// Collectives
stablehlo.replica_id : tensor<1xui32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<5xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf64>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> ()
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[0, 1]> : tensor<2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<0> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<> : tensor<0x0xi64>, use_global_device_ids}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = []>}> : (tensor<2xf32>) -> tensor<4xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<2xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<2xf32>
"stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<2xf32>) -> tensor<2xf64>
// -----
%a = "my.values"() : () -> tensor<4xf32>
"stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
"stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>) -> tensor<2x1xf32>
// -----
%a = "my.values"() : () -> tensor<4xf32>
"stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<4xf32>) -> tensor<2xf64>
// -----
%a = "my.values"() : () -> tensor<0xf32>
"stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({ ^bb0(%p0: tensor<f32>, %p1: tensor<f32>): stablehlo.return %p0 : tensor<f32> }) : (tensor<0xf32>) -> tensor<2xf32>
// -----
%a = "my.values"() : () -> tensor<3xf32>
"stablehlo.all_to_all"(%a) <{split_dimension = 0, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<3xf32>
"stablehlo.all_to_all"(%a) <{split_dimension = 0, concat_dimension = 0, split_count = 3, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.collective_permute"(%a) <{source_target_pairs = dense<0> : tensor<1x3xi64>}> : (tensor<f32>) -> tensor<f32>
// -----
%a = "my.values"() : () -> tensor<f32>
"stablehlo.collective_broadcast"(%a) <{replica_groups = dense<1> : tensor<1x2xi64>}> : (tensor<f32>) -> tensor<f32>
