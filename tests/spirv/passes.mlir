// RUN: opt %s --cse --canonicalize --symbol-dce --inline | translate --serialize-spirv | opt
// DIFFERS: upstream lacks the faithful form

// The merge block stays though nothing leads to it, and so does the second shuffle, which other invocations take part in.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, GroupNonUniformShuffle], []> {
  spirv.func @f(%odd: i1, %x: i32) -> i32 "None" {
    %unused = spirv.IMul %x, %x : i32
    %a = spirv.GroupNonUniformShuffle <Subgroup> %x, %x : i32, i32
    %sum = spirv.IAdd %a, %x : i32
    spirv.SelectionMerge {merge_block = "end", selection_control = #spirv.selection_control<None>}
    spirv.BranchConditional %odd, ^then, ^else
  ^then:
    %b = spirv.GroupNonUniformShuffle <Subgroup> %x, %x : i32, i32
    spirv.ReturnValue %b : i32
  ^else:
    %same = spirv.IAdd %x, %a : i32
    spirv.ReturnValue %same : i32
  ^end:
    spirv.Label "end"
    spirv.Unreachable
  }
}
