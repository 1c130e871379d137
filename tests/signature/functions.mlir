// RUN: signature %s
// RUN: signature %s --json
// RUN: opt %s --emit-bytecode | signature - --function helper
// RUN: signature %s --function odd
// RUN: signature %s --function inner
// DIFFERS: mlir-opt has no such command
func.func @forward(%batch: tensor<?x784xf32>, %weights: memref<784x10xbf16, 1>, %step: ui32,
                   %context: !rt.kernel_context, %pair: tuple<tensor<*xi8>, !stablehlo.token>) -> !rt.kernel_context {
  return %context : !rt.kernel_context
}
func.func private @helper(!async.token) -> !async.value<memref<*xcomplex<f32>>>
func.func private @odd(i1) -> (i1, tuple<vector<4xf32>>)
module @nested {
  func.func private @inner()
}
