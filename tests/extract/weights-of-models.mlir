// RUN: extract ../examples/model.mlirbc --weights -o %t/w --skeleton - | opt
// RUN: translate --serialize --target=1.0.0 %s | extract - --weights --min-bytes 8 -o %t/w --skeleton %t/artifact
// RUN: opt %t/artifact
// RUN: embed %t/artifact --weights %t/w | translate --deserialize --print-stablehlo-version
// RUN: extract weighted.jaxexport --weights -o %t/w --skeleton %t/export
// RUN: embed %t/export --weights %t/w | diff weighted.jaxexport - --locations
// RUN: extract ../spirv/textured.spv --weights -o %t/w --skeleton %t/shader
// RUN: embed %t/shader --weights %t/w -o %t/shader
// RUN: extract %s --weights -o %t/w

func.func @main() -> tensor<2xf32> {
  %0 = stablehlo.constant dense<[0.5, 1.5]> : tensor<2xf32>
  return %0 : tensor<2xf32>
}
