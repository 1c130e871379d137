// RUN: diff %s lines.edited.mlir
// RUN: diff %s lines.edited.mlir --locations -U0

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @slope(%x: f32 {line = #spirv.line<"a.frag", 3, 1>}) -> f32 "None" {
    %0 = spirv.DPdx(%x) {line = #spirv.line<"a.frag", 4, 1>} : (f32) -> f32
    %1 = spirv.DPdy(%0) {line = #spirv.line<"a.frag", 5, 1>} : (f32) -> f32
    spirv.ReturnValue %1 : f32
  }
}
