func.func @shapes(%x: tensor<2x6xf32>) -> tensor<8x2xf32> {
  %order = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %padding = "tosa.const"() {value = dense<[[1, 1], [0, 0]]> : tensor<2x2xi64>} : () -> tensor<2x2xi64>
  %0 = tosa.reshape %x {new_shape = array<i64: 3, 4>} : (tensor<2x6xf32>) -> tensor<3x4xf32>
  %1 = tosa.slice %0 {start = array<i64: 1, 1>, size = array<i64: 2, 3>} : (tensor<3x4xf32>) -> tensor<2x3xf32>
  %2 = tosa.transpose %1, %order : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %3 = tosa.tile %2 {multiples = array<i64: 2, 1>} : (tensor<3x2xf32>) -> tensor<6x2xf32>
  %4 = tosa.pad %3, %padding : (tensor<6x2xf32>, tensor<2x2xi64>) -> tensor<8x2xf32>
  %5 = tosa.mul %4, %4 {shift = 0 : i8} : (tensor<8x2xf32>, tensor<8x2xf32>) -> tensor<8x2xf32>
  %6 = tosa.clamp %5 {min_int = 0, max_int = 6, min_fp = 0.0 : f32, max_fp = 6.0 : f32} : (tensor<8x2xf32>) -> tensor<8x2xf32>
  %7 = tosa.negate %6 : (tensor<8x2xf32>) -> tensor<8x2xf32>
  return %7 : tensor<8x2xf32>
}

func.func @quantized(%x: tensor<1x4x4x2xi8>, %w: tensor<3x1x1x2xi8>, %b: tensor<3xi32>) -> tensor<1x4x4x3xi8> {
  %0 = tosa.conv2d %x, %w, %b {
    dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>,
    quantization_info = #tosa.conv_quant<input_zp = -3, weight_zp = 5>
  } : (tensor<1x4x4x2xi8>, tensor<3x1x1x2xi8>, tensor<3xi32>) -> tensor<1x4x4x3xi32>
  %1 = tosa.int_div %0, %0 : (tensor<1x4x4x3xi32>, tensor<1x4x4x3xi32>) -> tensor<1x4x4x3xi32>
  %2 = tosa.rescale %1 {
    input_zp = 0 : i32, output_zp = -7 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 33>,
    scale32 = true, double_round = true, per_channel = false
  } : (tensor<1x4x4x3xi32>) -> tensor<1x4x4x3xi8>
  return %2 : tensor<1x4x4x3xi8>
}
