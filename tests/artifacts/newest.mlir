// What came after StableHLO 1.17.0. In an earlier version, `result_tilings` is an attribute like any other.
// RUN: translate --serialize --target=1.20.0 %s | translate --deserialize --mlir-print-op-generic
// RUN: translate --serialize --target=1.20.0 %s | translate --serialize --target=1.19.0

func.func @main(%x: tensor<4xf32>) {
  %0:2 = "stablehlo.collective_broadcast"(%x, %x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}>
    : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  %1 = "stablehlo.collective_reduce"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = stablehlo.custom_call @tiled(%x) {
    operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>],
    result_tilings = [[dense<2> : tensor<1xindex>]]
  } : (tensor<4xf32>) -> tensor<4xf32>
  return
}
