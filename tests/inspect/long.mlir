// RUN: inspect %s
// RUN: inspect %s --all

func.func private @helper(%x: f32) {
  %0 = math.sin %x : f32
  %1 = math.cos %x : f32
  %2 = math.tan %x : f32
  %3 = math.exp %x : f32
  %4 = math.log %x : f32
  %5 = math.erf %x : f32
  %6 = math.absf %x : f32
  %7 = math.sqrt %x : f32
  %8 = arith.constant dense<[1, 2]> : tensor<2xi8>
  %9 = arith.constant dense<[1, 2]> : tensor<2xi64>
  return
}

module @inner {
  func.func nested @a_name_that_is_far_too_long_for_the_first_column_of_a_table(
    tensor<1x224x224x3xf32>, tensor<7x7x3x64xf32>, tensor<3x3x64x64xf32>, tensor<3x3x64x128xf32>) -> tensor<1x1000xf32>
  func.func @"\1B[31m"() { return }
}
