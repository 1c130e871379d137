// RUN: opt %s --strip-debuginfo
// RUN: opt %s --mosaic-retarget=target-version=16
// RUN: opt kernels.jaxexport --mosaic-retarget=target-version=9 --keep-format | inspect - --json
// RUN: extract %s --kernels -o never
// RUN: extract kernels.jaxexport --kernels -o -

func.func @main() {
  // The kernel is the text `module {} loc("secret.py":1:2)`, and only its base64 may change.
  stablehlo.custom_call @tpu_custom_call() {
    backend_config = "{\"body\":1,  \"custom_call_config\":{\"body\":\"bW9kdWxlIHt9IGxvYygic2VjcmV0LnB5IjoxOjIp\" , \"z\":1.0}}"
  } : () -> ()
  stablehlo.custom_call @mosaic_gpu_v2() {mhlo.backend_config = {module = "module {} loc(\"secret.py\":1:2)", other}} : () -> ()
  stablehlo.custom_call @tpu_custom_call() {kernel_name = "empty"} : () -> ()
  return
}
