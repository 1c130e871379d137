// lines.mlir with two lines moved and one gone.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @slope(%x: f32 {line = #spirv.line<"a.frag", 13, 1>}) -> f32 "None" {
    %0 = spirv.DPdx(%x) {line = #spirv.line<"a.frag", 14, 1>} : (f32) -> f32
    %1 = spirv.DPdy(%0) : (f32) -> f32
    spirv.ReturnValue %1 : f32
  }
}
