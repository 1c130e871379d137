// RUN: opt %s --mlir-print-op-generic --mlir-print-debuginfo --mlir-print-local-scope
// DIFFERS: the stand-in for mlir-opt prints no locations.

// The body that `applies` implies stands where its op does, even if an alias tells that later.
%x, %zero = "my.values"() : () -> (tensor<4xf32>, tensor<f32>) loc(unknown)
stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32> loc(#sum)
#sum = loc("model.py":3:4)
