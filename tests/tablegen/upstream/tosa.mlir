// Each op of tosa that has a declarative format, and its types and attributes. `cargo xtask import` uses this.

func.func @elementwise(%f: tensor<2x3xf32>, %i: tensor<2x3xi32>, %b: tensor<2x3xi1>, %z: tensor<1xf32>, %s: tensor<1xi8>, %t: tensor<256xi8>, %q: tensor<2x!quant.uniform<i8:f32, 0.5>>, %u: tensor<*xbf16>) {
  %0 = tosa.abs %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tosa.ceil %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = tosa.cos %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = tosa.erf %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tosa.exp %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = tosa.floor %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = tosa.identity %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %7 = tosa.log %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = tosa.reciprocal %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %9 = tosa.rsqrt %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %10 = tosa.sigmoid %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %11 = tosa.sin %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %12 = tosa.tanh %f : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %13 = tosa.add %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %14 = tosa.pow %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %15 = tosa.sub %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %16 = tosa.equal %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %17 = tosa.greater %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %18 = tosa.greater_equal %f, %f : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %19 = tosa.bitwise_not %i : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %20 = tosa.clz %i : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %21 = tosa.bitwise_and %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %22 = tosa.bitwise_or %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %23 = tosa.bitwise_xor %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %24 = tosa.intdiv %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %25 = tosa.logical_left_shift %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %26 = tosa.logical_right_shift %i, %i : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %27 = tosa.logical_and %b, %b : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %28 = tosa.logical_or %b, %b : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %29 = tosa.logical_xor %b, %b : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  %30 = tosa.logical_not %b : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %31 = tosa.arithmetic_right_shift %i, %i {round = true} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %32 = tosa.cast %f : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %33 = tosa.mul %f, %f, %s : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %34 = tosa.negate %f, %z, %z : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  %35 = tosa.select %b, %f, %f : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %36 = tosa.table %s, %t : (tensor<1xi8>, tensor<256xi8>) -> tensor<1xi8>
  %37 = tosa.identity %q {note = "quantized"} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %38 = tosa.abs %u : (tensor<*xbf16>) -> tensor<*xbf16>
  return
}

func.func @windows(%x: tensor<1x4x4x1xf32>, %w: tensor<1x1x1x1xf32>, %v: tensor<1x1x1x1x1xf32>, %z: tensor<1xf32>, %c: tensor<1x4x4xf32>) {
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = f32, kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %1 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %2 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, local_bound = false} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %3 = tosa.depthwise_conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, local_bound = true} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %4 = tosa.conv3d %v, %v, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x1x1x1x1xf32>, tensor<1x1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %5 = tosa.transpose_conv2d %x, %w, %z, %z, %z {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %6:2 = tosa.fft2d %c, %c {inverse = false} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
  %7:2 = tosa.rfft2d %c : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  %8 = tosa.matmul %c, %c, %z, %z : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  return
}

func.func @layouts(%f: tensor<2x3xf32>, %b: tensor<2x3xi1>, %z: tensor<1xf32>, %c: tensor<1x4x4xf32>, %k: tensor<1x4xi32>) {
  %s = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = tosa.const_shape {values = dense<0> : tensor<4xindex>} : () -> !tosa.shape<4>
  %n = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %at = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.reduce_all %b {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %1 = tosa.reduce_any %b {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  %2 = tosa.reduce_product %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %3 = tosa.reduce_sum %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %4 = tosa.concat %f, %f {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %5 = tosa.pad %f, %p, %z : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x3xf32>
  %6 = tosa.reshape %f, %n : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %7 = tosa.reverse %f {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %8 = tosa.slice %f, %s, %s : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xf32>
  %9 = tosa.tile %f, %s : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %10 = tosa.transpose %f {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %11 = tosa.gather %c, %k : (tensor<1x4x4xf32>, tensor<1x4xi32>) -> tensor<1x4x4xf32>
  %12 = tosa.scatter %c, %k, %c : (tensor<1x4x4xf32>, tensor<1x4xi32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %13 = tosa.dim %f {axis = 0 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  %14 = tosa.concat_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>
  %15 = tosa.slice_shape %s, %at, %at : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %16 = tosa.add_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %17 = tosa.div_ceil_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %18 = tosa.div_floor_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %19 = tosa.max_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %20 = tosa.min_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %21 = tosa.mod_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %22 = tosa.mul_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %23 = tosa.sub_shape %s, %n : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %24 = tosa.exp2_shape %n : (!tosa.shape<2>) -> !tosa.shape<2>
  %25 = tosa.log2_ceil_shape %n : (!tosa.shape<2>) -> !tosa.shape<2>
  %26 = tosa.log2_floor_shape %n : (!tosa.shape<2>) -> !tosa.shape<2>
  %27:2 = tosa.custom %f, %b {domain_name = "my", implementation_attrs = "", operator_name = "split"} : (tensor<2x3xf32>, tensor<2x3xi1>) -> (tensor<2x3xf32>, tensor<2x3xi1>)
  return
}

func.func private @types(tensor<4x!tosa.mxint8>, !tosa.shape<0>) attributes {
  a = #tosa.conv_quant<weight_zp = -2, input_zp = 1>, b = #tosa.matmul_quant<a_zp = 1, b_zp = 2>,
  c = #tosa.pad_quant<input_zp = 3>, d = #tosa.unary_quant<input_zp = 0, output_zp = 127>,
  e = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [fft]>,
  f = [#tosa.prof<pro_fp>, #tosa.ext<int4>, #tosa.level<none>, #tosa.resize_mode<BILINEAR>, #tosa.nan_mode<IGNORE>],
  g = [#tosa.rounding_mode<DOUBLE_ROUND>, #tosa.block_size<BLOCK_SIZE_32>]
}

// -----

// The ops that have their syntax in C++ are generic, and get their defaults.
"tosa.variable"() <{sym_name = "state", type = f32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
func.func @update(%c: tensor<i1>) {
  %0 = tosa.variable_read @state : tensor<2xf32>
  %1 = "tosa.maximum"(%0, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = "tosa.cond_if"(%c) ({
    tosa.yield %0 : tensor<2xf32>
  }, {
    tosa.yield %1 : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<2xf32>
  tosa.variable_write @state, %2 : tensor<2xf32>
  return
}
