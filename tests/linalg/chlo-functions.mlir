// RUN: opt %s --chlo-legalize-to-stablehlo | inspect - --all
// RUN: opt %s --stablehlo-legalize-to-linalg | inspect - --all
// The series are long, so only the numbers of ops are pinned. The results are those of NumPy, SciPy and mpmath.

// TAKES: [-1.0, 1.0e-20, 0.999, 2.0]
// GIVES: [-1.5707963267948966, 1.0e-20, 1.526071239626163, 0x7FF8000000000000]
// WITHIN: 1e-13
func.func @real_asin(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.asin %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [-1.0, 0.0, 0.999, 1.0]
// GIVES: [3.141592653589793, 1.5707963267948966, 0.04472508716873345, 0.0]
// WITHIN: 1e-13
func.func @real_acos(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.acos %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [0xFFF0000000000000, 1.0e-20, 3.0]
// GIVES: [-1.5707963267948966, 1.0e-20, 1.2490457723982544]
// WITHIN: 1e-13
func.func @real_atan(%x: tensor<3xf64>) -> tensor<3xf64> {
  %0 = chlo.atan %x : tensor<3xf64> -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// TAKES: [-1.0e+300, 1.0e-20, 3.0]
// GIVES: [-691.4686750787737, 1.0e-20, 1.8184464592320668]
// WITHIN: 1e-13
func.func @real_asinh(%x: tensor<3xf64>) -> tensor<3xf64> {
  %0 = chlo.asinh %x : tensor<3xf64> -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// TAKES: [-1.0e+300, 1.0, 1.001, 1.0e+300]
// GIVES: [0x7FF8000000000000, 0.0, 0.04471763360830685, 691.4686750787737]
// WITHIN: 1e-13
func.func @real_acosh(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.acosh %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [-1.0, 1.0e-20, 0.9, 2.0]
// GIVES: [0xFFF0000000000000, 1.0e-20, 1.4722194895832204, 0x7FF8000000000000]
// WITHIN: 1e-13
func.func @real_atanh(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.atanh %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [-710.0, 1.0e-20, 3.0, 0x7FF0000000000000]
// GIVES: [-1.1169973830808555e+308, 1.0e-20, 10.017874927409903, 0x7FF0000000000000]
// WITHIN: 1e-13
func.func @real_sinh(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.sinh %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [-710.0, 0.0, 3.0, 0x7FF0000000000000]
// GIVES: [1.1169973830808555e+308, 1.0, 10.067661995777765, 0x7FF0000000000000]
// WITHIN: 1e-13
func.func @real_cosh(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.cosh %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// The sign of a zero picks the side of a cut.
// TAKES: [(1.0e-09, -2.0e-09), (-1.5, 0.25), (1.0e+100, 3.0e+100), (2.0, 0.0), (2.0, -0.0)]
// GIVES: [(1.0000000000000003e-09, -2.0e-09), (-1.3546256105463583, 0.9937304660372428), (0.3217505543966422, 232.10294902646154), (1.5707963267948966, 1.3169578969248166), (1.5707963267948966, -1.3169578969248166)]
// GIVES: [(1.5707963257948967, 2.0e-09), (2.925421937341255, -0.9937304660372428), (1.2490457723982544, -232.10294902646154), (0.0, -1.3169578969248166), (0.0, 1.3169578969248166)]
// GIVES: [(2.0e-09, -1.5707963257948967), (0.9937304660372428, 2.925421937341255), (232.10294902646154, 1.2490457723982544), (1.3169578969248166, 0.0), (1.3169578969248166, -0.0)]
// GIVES: [(9.999999999999999e-10, -2.0000000000000005e-09), (-0.7514206511017898, 1.3888068485400746), (1.0e-101, 1.5707963267948966), (0.5493061443340549, 1.5707963267948966), (0.5493061443340549, -1.5707963267948966)]
// WITHIN: 1e-13
func.func @complex_inverses(%x: tensor<5xcomplex<f64>>) -> (tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>) {
  %0 = chlo.asin %x : tensor<5xcomplex<f64>> -> tensor<5xcomplex<f64>>
  %1 = chlo.acos %x : tensor<5xcomplex<f64>> -> tensor<5xcomplex<f64>>
  %2 = chlo.acosh %x : tensor<5xcomplex<f64>> -> tensor<5xcomplex<f64>>
  %3 = chlo.atanh %x : tensor<5xcomplex<f64>> -> tensor<5xcomplex<f64>>
  return %0, %1, %2, %3 : tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>, tensor<5xcomplex<f64>>
}

// TAKES: [(1.0e-09, -2.0e-09), (-1.5, 0.25)]
// GIVES: [(9.999999999999999e-10, -2.0e-09), (-1.202745551643968, 0.13819517113326382)]
// GIVES: [(1.0000000000000003e-09, -2.0000000000000005e-09), (-0.9916033841961419, 0.07605284360074788)]
// GIVES: [(1.0e-09, -2.0e-09), (-2.0630853133346414, 0.5819954525995883)]
// GIVES: [(1.0, -2.0e-18), (2.2792788971607405, -0.526792167549771)]
// GIVES: [(-3.0000000000000002e-18, -4.0e-18), (2.1875, -0.75)]
// GIVES: [(1.0e-09, 2.0e-09), (-1.5, -0.25)]
// WITHIN: 1e-13
func.func @complex_others(%x: tensor<2xcomplex<f64>>) -> (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) {
  %0 = chlo.asinh %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %1 = chlo.atan %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %2 = chlo.sinh %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %3 = chlo.cosh %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %4 = chlo.square %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  %5 = chlo.conj %x : tensor<2xcomplex<f64>> -> tensor<2xcomplex<f64>>
  return %0, %1, %2, %3, %4, %5 : tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>
}

// TAKES: [0xFFF0000000000000, -1.5, 1.0e-20, 0.7]
// GIVES: [-1.0, -0.9661051464753108, 1.1283791670955125e-20, 0.6778011938374183]
// WITHIN: 1e-13
func.func @real_erf(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.erf %x : tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [0xFFF0000000000000, -0.5, 3.0, 26.0, 0x7FF0000000000000]
// GIVES: [2.0, 1.5204998778130465, 2.209049699858544e-05, 5.663192408856143e-296, 0.0]
// WITHIN: 1e-13
func.func @real_erfc(%x: tensor<5xf64>) -> tensor<5xf64> {
  %0 = chlo.erfc %x : tensor<5xf64> -> tensor<5xf64>
  return %0 : tensor<5xf64>
}

// TAKES: [-2.0, 0.5]
// GIVES: [-0.9953223, 0.5204999]
// WITHIN: 1e-3
func.func @real_erf_f16(%x: tensor<2xf16>) -> tensor<2xf16> {
  %0 = chlo.erf %x : tensor<2xf16> -> tensor<2xf16>
  return %0 : tensor<2xf16>
}

// TAKES: [-1.0, 1.0e-20, 0.9, 0.9999, 0.9999999999999999, 2.0]
// GIVES: [0xFFF0000000000000, 8.86226925452758e-21, 1.1630871536766743, 2.7510639057120803, 5.8635847487551676, 0x7FF8000000000000]
// WITHIN: 1e-13
func.func @real_erf_inv(%x: tensor<6xf64>) -> tensor<6xf64> {
  %0 = chlo.erf_inv %x : tensor<6xf64> -> tensor<6xf64>
  return %0 : tensor<6xf64>
}

// TAKES: [-0.3, 0.999, 0.99999994]
// GIVES: [-0.27246273, 2.3267562, 3.832507]
// WITHIN: 1e-6
func.func @real_erf_inv_f32(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = chlo.erf_inv %x : tensor<3xf32> -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// TAKES: [-20.0, 1.0e-20, 7.5, 1000000.0, 0x7FF0000000000000]
// GIVES: [-0.08750622218328867, 5.0000000000000005e-21, 0.13804121154855414, 0.0003989421307980308, 0.0]
// WITHIN: 1e-13
func.func @real_bessel_i1e(%x: tensor<5xf64>) -> tensor<5xf64> {
  %0 = chlo.bessel_i1e %x : tensor<5xf64> -> tensor<5xf64>
  return %0 : tensor<5xf64>
}

// TAKES: [0xFFF0000000000000, -3.0, -2.25, 1.0e-20, 1.0, 2.001, 1.0e+300]
// GIVES: [0x7FF0000000000000, 0x7FF0000000000000, 0.5555015450206474, 46.051701859880914, 0.0, 0.000423106734800117, 6.897755278982137e+302]
// WITHIN: 1e-13
func.func @real_lgamma(%x: tensor<7xf64>) -> tensor<7xf64> {
  %0 = chlo.lgamma %x : tensor<7xf64> -> tensor<7xf64>
  return %0 : tensor<7xf64>
}

// TAKES: [-3.0, -2.25, 1.0e-20, 4.0, 1.0e+300]
// GIVES: [0x7FF8000000000000, 4.158583564657972, -1.0e+20, 1.2561176684318003, 690.7755278982137]
// WITHIN: 1e-13
func.func @real_digamma(%x: tensor<5xf64>) -> tensor<5xf64> {
  %0 = chlo.digamma %x : tensor<5xf64> -> tensor<5xf64>
  return %0 : tensor<5xf64>
}

// TAKES: [2.0, 3.0, 1.5, 40.0, 1.0, 0.5]
// TAKES: [1.0, -2.5, 10000.0, 25.0, 2.0, 2.0]
// GIVES: [1.6449340668482264, 0.0541020258208637, 0.0200005000125, 1.5336966067945483e-56, 0x7FF0000000000000, 0x7FF8000000000000]
// WITHIN: 1e-13
func.func @zeta(%x: tensor<6xf64>, %y: tensor<6xf64>) -> tensor<6xf64> {
  %0 = chlo.zeta %x, %y : tensor<6xf64>, tensor<6xf64> -> tensor<6xf64>
  return %0 : tensor<6xf64>
}

// TAKES: [0.0, 1.0, 2.0, 0.5]
// TAKES: [3.0, 0.25, 7.0, 1.0]
// GIVES: [0.9227843350984671, 17.19732915450711, -0.023530472985855238, 0x7FF8000000000000]
// WITHIN: 1e-13
func.func @polygamma(%x: tensor<4xf64>, %y: tensor<4xf64>) -> tensor<4xf64> {
  %0 = chlo.polygamma %x, %y : tensor<4xf64>, tensor<4xf64> -> tensor<4xf64>
  return %0 : tensor<4xf64>
}

// TAKES: [1.0, -1.0, 0.0, 2.0, 0x7F800000, 0x7FC00000]
// TAKES: [2.0, 2.0, -1.0, 2.0, 0.0, 1.0]
// GIVES: [1.0000001, -0.99999994, -1.0e-45, 2.0, 3.4028235e+38, 0x7FC00000]
func.func @next_after(%x: tensor<6xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %0 = chlo.next_after %x, %y : tensor<6xf32>, tensor<6xf32> -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// TAKES: [0xFC00, 1.0, 0x7C00, 0x7E00]
// GIVES: [true, false, true, false]
// GIVES: [false, false, true, false]
// GIVES: [true, false, false, false]
func.func @infinities(%x: tensor<4xf16>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = chlo.is_inf %x : tensor<4xf16> -> tensor<4xi1>
  %1 = chlo.is_pos_inf %x : tensor<4xf16> -> tensor<4xi1>
  %2 = chlo.is_neg_inf %x : tensor<4xf16> -> tensor<4xi1>
  return %0, %1, %2 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// TAKES: [-128, 100]
// TAKES: [-128, -3]
// GIVES: [64, -2]
func.func @mulhi_i8(%x: tensor<2xi8>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %0 = chlo.mulhi %x, %y : tensor<2xi8>, tensor<2xi8> -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// TAKES: [-9223372036854775808, 123456789012345678]
// TAKES: [9223372036854775807, -987654321098765432]
// GIVES: [-4611686018427387904, -6609981178781635]
func.func @mulhi_i64(%x: tensor<2xi64>, %y: tensor<2xi64>) -> tensor<2xi64> {
  %0 = chlo.mulhi %x, %y : tensor<2xi64>, tensor<2xi64> -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// TAKES: [18446744073709551615, 1099511627776]
// TAKES: [18446744073709551615, 1073741824]
// GIVES: [18446744073709551614, 64]
func.func @mulhi_ui64(%x: tensor<2xui64>, %y: tensor<2xui64>) -> tensor<2xui64> {
  %0 = chlo.mulhi %x, %y : tensor<2xui64>, tensor<2xui64> -> tensor<2xui64>
  return %0 : tensor<2xui64>
}
