// RUN: translate --serialize-spirv %s | opt
// DIFFERS: mlir-opt does not open SPIR-V

// A large constant is printed once, however many functions use it.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f() -> !spirv.array<64 x i32> "None" {
    %table = spirv.Constant dense<7> : tensor<64xi32> : !spirv.array<64 x i32>
    spirv.ReturnValue %table : !spirv.array<64 x i32>
  }
  spirv.func @g() -> !spirv.array<64 x i32> "None" {
    %table = spirv.Constant dense<7> : tensor<64xi32> : !spirv.array<64 x i32>
    spirv.ReturnValue %table : !spirv.array<64 x i32>
  }
}
