// RUN: opt %s --stablehlo-legalize-to-linalg

// TAKES: [-1.0e+10, -1.9, 255.9, 1.0e+10, 0x7FC00000]
// GIVES: [-2147483648, -1, 255, 2147483647, 0]
// GIVES: [0, 0, 255, 255, 0]
// GIVES: [true, true, true, true, true]
func.func @saturates(%x: tensor<5xf32>) -> (tensor<5xi32>, tensor<5xui8>, tensor<5xi1>) {
  %0 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xi32>
  %1 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xui8>
  %2 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xi1>
  return %0, %1, %2 : tensor<5xi32>, tensor<5xui8>, tensor<5xi1>
}

// TAKES: [0, 200]
// GIVES: [0, 200]
// GIVES: [0, -56]
// GIVES: [0.0, 200.0]
// GIVES: [(0.0, 0.0), (200.0, 0.0)]
func.func @from_unsigned(%x: tensor<2xui8>) -> (tensor<2xi32>, tensor<2xi8>, tensor<2xbf16>, tensor<2xcomplex<f32>>) {
  %0 = stablehlo.convert %x : (tensor<2xui8>) -> tensor<2xi32>
  %1 = stablehlo.convert %x : (tensor<2xui8>) -> tensor<2xi8>
  %2 = stablehlo.convert %x : (tensor<2xui8>) -> tensor<2xbf16>
  %3 = stablehlo.convert %x : (tensor<2xui8>) -> tensor<2xcomplex<f32>>
  return %0, %1, %2, %3 : tensor<2xi32>, tensor<2xi8>, tensor<2xbf16>, tensor<2xcomplex<f32>>
}

// TAKES: [2, -56]
// GIVES: [2, 65480]
// GIVES: [2.0, -56.0]
// GIVES: [true, true]
// GIVES: [2, -8]
func.func @from_signed(%x: tensor<2xi8>) -> (tensor<2xui16>, tensor<2xf16>, tensor<2xi1>, tensor<2xi4>) {
  %0 = stablehlo.convert %x : (tensor<2xi8>) -> tensor<2xui16>
  %1 = stablehlo.convert %x : (tensor<2xi8>) -> tensor<2xf16>
  %2 = stablehlo.convert %x : (tensor<2xi8>) -> tensor<2xi1>
  %3 = stablehlo.convert %x : (tensor<2xi8>) -> tensor<2xi4>
  return %0, %1, %2, %3 : tensor<2xui16>, tensor<2xf16>, tensor<2xi1>, tensor<2xi4>
}

// TAKES: [1.5, 1.048576e+06]
// GIVES: [1.5, 0x7C00]
// GIVES: [16320, 18816]
func.func @between_halves(%x: tensor<2xbf16>) -> (tensor<2xf16>, tensor<2xui16>) {
  %0 = stablehlo.convert %x : (tensor<2xbf16>) -> tensor<2xf16>
  %1 = stablehlo.bitcast_convert %x : (tensor<2xbf16>) -> tensor<2xui16>
  return %0, %1 : tensor<2xf16>, tensor<2xui16>
}

// TAKES: [(2.5, 1.0), (0.0, 3.0)]
// GIVES: [2.5, 0.0]
// GIVES: [(2.5, 1.0), (0.0, 3.0)]
func.func @from_complex(%x: tensor<2xcomplex<f32>>) -> (tensor<2xf64>, tensor<2xcomplex<f64>>) {
  %0 = stablehlo.convert %x : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  %1 = stablehlo.convert %x : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f64>>
  return %0, %1 : tensor<2xf64>, tensor<2xcomplex<f64>>
}

// The lowest bits come first.
// TAKES: [1.0, -2.0]
// GIVES: [[0, 0x3F80], [0, 0xC000]]
// GIVES: 0xC00000003F800000
func.func @other_widths(%x: tensor<2xf32>) -> (tensor<2x2xui16>, tensor<i64>) {
  %0 = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2x2xui16>
  %1 = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<i64>
  return %0, %1 : tensor<2x2xui16>, tensor<i64>
}
