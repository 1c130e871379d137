// RUN: opt %s --split-input-file
// DIFFERS: most of these are about ops, types and attributes that upstream lacks

"spirv.DPdx"() : () -> f32
// -----
%0 = spirv.Undef : f32
%1 = "spirv.FAdd"(%0, %0, %0) : (f32, f32, f32) -> f32
// -----
%0 = spirv.Undef : !spirv.ptr<f32, Function>
%1 = spirv.Load "Function" %0 ["Aligned"] : f32
// -----
%0 = spirv.Undef : !spirv.ptr<f32, Function>
"spirv.CopyMemory"(%0, %0) <{source_memory_access = #spirv.memory_access<Volatile>}> : (!spirv.ptr<f32, Function>, !spirv.ptr<f32, Function>) -> ()
// -----
"spirv.MemoryBarrier"() <{memory_scope = #spirv.dim<Cube>, memory_semantics = #spirv.memory_semantics<None>}> : () -> ()
// -----
"spirv.MemoryBarrier"() <{memory_scope = #spirv.operand, memory_semantics = #spirv.memory_semantics<None>}> : () -> ()
// -----
"spirv.Nop"() <{colour = 1}> : () -> ()
// -----
spirv.String {string = "no symbol"}
// -----
spirv.ModuleProcessed {process = "a\00b"}
// -----
spirv.EntryPoint "Vertex" @missing
// -----
spirv.EntryPoint "Vortex" @main
// -----
spirv.SpecConstant @n = 1 : i32
%0 = spirv.mlir.referenceof @n : f32
// -----
spirv.func @f() -> (i32, i32) "None"
// -----
spirv.func @f(%x: i32) "None" {
  spirv.Branch ^next(%x : i32)
^next(%y: f32):
  spirv.Return
}
// -----
spirv.func @f() "None" {
  %0 = spirv.mlir.selection -> i32 {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
// -----
spirv.func @f() "None" {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
// -----
spirv.mlir.type !spirv.image<f32, Dim2D>
// -----
spirv.mlir.type !spirv.sampler<stride=4>
// -----
spirv.mlir.type !spirv.struct<(f32 [MatrixStride])>
// -----
spirv.mlir.type !spirv.array<4294967296 x f32>
// -----
%0 = spirv.Constant #spirv.null
