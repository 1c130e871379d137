// RUN: opt %s --dialect open.dialect
// RUN: opt %s --dialect open.dialect --emit-bytecode | opt --dialect open.dialect --mlir-print-op-generic
// DIFFERS: mlir-opt loads no definitions
#set = affine_set<(d0) : (d0 >= 0)>
func.func @f(%tool: !yard.spade, %a: !yard.plot<2 x 3>, %b: !yard<plot 7>, %c: !yard.plot<#set>) -> !my.token
    attributes {path = #yard.path<[1, -2] left, right>} {
  %0 = yard.dig %tool, %a <clay> <{depth = [2], side = 1 : i8}> : <2 x 3>
  %1 = yard.dig %tool, %b #yard.soil<sand> : i32 : !yard<plot 7>
  %2 = yard.dig %tool, %c : <#set>
  return %2 : !my.token
}
