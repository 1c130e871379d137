// RUN: opt %s --stablehlo-legalize-to-linalg

sdy.mesh @mesh = <["x"=2]>

// TAKES: [1, 2]
// GIVES: [2, 4]
func.func @main(%x: tensor<2xui8> {my.name = "x", sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<2xui8> {
  %0 = sdy.sharding_constraint %x <@mesh, [{}]> : tensor<2xui8>
  sdy.sharding_group %0 group_id=0 : tensor<2xui8>
  %1 = sdy.named_computation<"twice">(%0) (%y: tensor<2xui8>) {
    %2 = stablehlo.add %y, %y {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"x"}]>]>} : tensor<2xui8>
    sdy.return %2 : tensor<2xui8>
  } : (tensor<2xui8>) -> tensor<2xui8>
  return %1 : tensor<2xui8>
}
