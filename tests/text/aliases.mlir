// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic
// RUN: opt %s --mlir-print-local-scope

// The names in the input are lost. Those in the output go by depth, then by kind, then by when they are first met.
!bit = i1
!signature = () -> !bit
!long = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2xf32, affine_map<(i) -> (i + 1)>>>
#number = 42 : i8
#0 = [#number, !bit]
#unused = affine_map<(i) -> (i + 2)>

%0 = "my.plain"() {a = #0} : !signature
%1 = "my.order"() ({
  "my.inner"() {a = affine_map<(i) -> (i + 3)>} : () -> ()
}) {b = affine_map<(i) -> (i + 4)>, a = affine_set<(i) : (i >= 5)>} : () -> memref<2xf32, affine_map<(i) -> (i + 6)>>
"my.nested"() {a = distinct[0]<[distinct[1]<!long>, distinct[2]<>]>} : () -> ()
// The properties of an unknown op use aliases, but earn none.
"my.properties"() <{a = affine_map<(i) -> (i + 3)>, b = affine_map<(i) -> (i + 7)>}> : () -> ()
// So do the attributes of a function's arguments, if it has a body.
func.func @body(%x: i1 {my.a = affine_map<(i) -> (i + 3)>, my.b = affine_map<(i) -> (i + 10)>}) {
  return
}
func.func private @none(i1 {my.a = affine_map<(i) -> (i + 11)>})
// In custom syntax, the order is that of the text.
module attributes {my.first = affine_map<(i) -> (i + 8)>} {
  "my.second"() {a = affine_map<(i) -> (i + 9)>} : () -> ()
}
