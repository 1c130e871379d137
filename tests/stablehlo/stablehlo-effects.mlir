// RUN: opt %s --cse
// DIFFERS: the stand-in for mlir-opt runs no passes.

// Only what has effects, or may have, outlives its lack of users.
func.func @unused(%x: tensor<f32>, %flag: tensor<i1>, %token: !stablehlo.token) {
  stablehlo.tanh %x : tensor<f32>
  chlo.erf %x : tensor<f32> -> tensor<f32>
  stablehlo.custom_call @pure(%x) : (tensor<f32>) -> tensor<f32>
  stablehlo.custom_call @print(%x) {has_side_effect = true} : (tensor<f32>) -> ()
  "stablehlo.outfeed"(%x, %token) : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<0> : tensor<1x2xi64>}> : (tensor<f32>) -> tensor<f32>
  "stablehlo.if"(%flag) ({ stablehlo.return }, { stablehlo.return }) : (tensor<i1>) -> ()
  "stablehlo.if"(%flag) ({
    stablehlo.custom_call @print() {has_side_effect = true} : () -> ()
    stablehlo.return
  }, {
    stablehlo.return
  }) : (tensor<i1>) -> ()
  return
}
