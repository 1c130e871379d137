// RUN: inspect %s
// RUN: inspect ../artifacts/kernels.jaxexport
// RUN: inspect ../artifacts/kernels.mlir
// RUN: inspect ../artifacts/later@1.17.0.mlirbc --json

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.tan %x : tensor<f32>
  %1 = stablehlo.custom_call @lapack_sgetrf(%0) : (tensor<f32>) -> tensor<f32>
  %2 = stablehlo.custom_call @lapack_sgetrf(%1) : (tensor<f32>) -> tensor<f32>
  stablehlo.custom_call @__gpu$xla.gpu.triton() {mhlo.backend_config = {name = "add", ir = "module {}", warps = 4}} : () -> ()
  stablehlo.custom_call @__gpu$xla.gpu.triton() {mhlo.backend_config = {name = "add", ir = "module {}", warps = 8}} : () -> ()
  return %2 : tensor<f32>
}
