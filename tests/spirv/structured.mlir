// RUN: translate --serialize-spirv %s | translate --deserialize-spirv
// RUN: opt %s --mlir-print-op-generic | translate --serialize-spirv | opt --spirv-upstream-form

// Upstream's text as people write it: entry points last, a Block that goes without saying, variables and constants
// anywhere, blocks out of order, a branch that reaches one block twice, and a struct that points to itself.
!node = !spirv.struct<Node, (f32 [0], !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [8]), Block>
!data = !spirv.ptr<!spirv.struct<(ui32 [0], !spirv.ptr<!node, PhysicalStorageBuffer> [8])>, StorageBuffer>
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, PhysicalStorageBufferAddresses], []> {
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : ui32
    %limit = spirv.mlir.referenceof @limit : ui32
    %twice = spirv.SpecConstantOperation wraps "spirv.IAdd"(%limit, %limit) : (ui32, ui32) -> ui32
    %count = spirv.mlir.loop control(Unroll) -> ui32 {
      spirv.Branch ^head(%zero : ui32)
    ^head(%i: ui32):
      %more = spirv.ULessThan %i, %twice : ui32
      spirv.BranchConditional %more, ^first, ^merge
    ^second:
      spirv.Branch ^next
    ^first:
      %table = spirv.Constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> : !spirv.array<2 x !spirv.array<2 x f32>>
      %copy = spirv.Variable init(%table) : !spirv.ptr<!spirv.array<2 x !spirv.array<2 x f32>>, Function>
      %step = spirv.mlir.selection -> ui32 {
        spirv.BranchConditional %more, ^merge(%limit : ui32), ^merge(%twice : ui32)
      ^merge(%chosen: ui32):
        spirv.mlir.merge %chosen : ui32
      }
      spirv.Branch ^second
    ^next:
      %j = spirv.IAdd %i, %step : ui32
      spirv.Branch ^head(%j : ui32)
    ^merge:
      spirv.mlir.merge %i : ui32
    }
    %data = spirv.mlir.addressof @data : !data
    %cell = spirv.AccessChain %data[%zero] : !data, ui32 -> !spirv.ptr<ui32, StorageBuffer>
    spirv.Store "StorageBuffer" %cell, %count : ui32
    spirv.Return
  }
  spirv.GlobalVariable @data bind(0, 1) : !data
  spirv.SpecConstant @limit spec_id(4) = 10 : ui32
  spirv.EntryPoint "GLCompute" @main, @data
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
