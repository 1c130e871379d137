// mirlo does not know mpmd, whose ops have properties. The artifact opens, and is written again only as what it is.
// RUN: opt foreign@1.15.0.mlirbc --mlir-elide-elementsattrs-if-larger=4
// RUN: opt foreign@1.15.0.mlirbc --cse --keep-format | translate --deserialize
// RUN: opt foreign@1.15.0.mlirbc --emit-bytecode
// DIFFERS: the undecoded properties.

func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %weights = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<8xf32>
  %0 = stablehlo.multiply %x, %weights : tensor<8xf32>
  %1 = stablehlo.multiply %x, %weights : tensor<8xf32>
  %2 = mpmd.named_computation<"stage"> (%0, %1) (%a: tensor<8xf32>, %b: tensor<8xf32>) {
    %3 = stablehlo.add %a, %b : tensor<8xf32>
    mpmd.return %3 : tensor<8xf32>
  } : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}
