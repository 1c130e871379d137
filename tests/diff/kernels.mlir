// RUN: diff %s kernels.edited.mlir

func.func @main() {
  stablehlo.custom_call @mosaic_gpu_v2() {kernel_name = "same", mhlo.backend_config = {module = "%a = \22my.one\22() : () -> i8"}} : () -> ()
  stablehlo.custom_call @mosaic_gpu_v2() {kernel_name = "wider", mhlo.backend_config = {module = "%a = \22my.two\22() : () -> i8"}} : () -> ()
  return
}
