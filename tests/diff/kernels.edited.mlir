// kernels.mlir with one kernel respelled and the other changed.
func.func @main() {
  stablehlo.custom_call @mosaic_gpu_v2() {kernel_name = "same", mhlo.backend_config = {module = "%b = \22my.one\22() : () -> i8"}} : () -> ()
  stablehlo.custom_call @mosaic_gpu_v2() {kernel_name = "wider", mhlo.backend_config = {module = "%b = \22my.two\22() : () -> i16"}} : () -> ()
  return
}
