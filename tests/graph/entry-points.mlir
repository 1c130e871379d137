// A stripped shader, whose functions have names only as entry points.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.EntryPoint "Vertex" @spirv_fn_0 {name = "place"}
  spirv.EntryPoint "Fragment" @spirv_fn_1 {name = "shade"}
  spirv.func @spirv_fn_0() "None" { spirv.Return }
  spirv.func @spirv_fn_1() "None" { spirv.Kill }
  spirv.func @spirv_fn_2() "None" { spirv.Return }
}
