// RUN: translate --serialize --target=1.0.0 %s | extract - --function outer | translate --deserialize --print-stablehlo-version
// RUN: extract ../examples/model.jaxexport --function main | signature -
// RUN: extract ../spirv/traced.spv --function main | opt
// RUN: extract ../spirv/kernel.spv --function spirv_fn_0 | opt

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @outer(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @outer(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @sort(%x) {called_computations = [@inner]} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @inner(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
