// RUN: opt %s
// RUN: opt %s --mlir-print-local-scope
// DIFFERS: mlir-opt leaves these aliases undefined in its output.

#map = affine_map<(i) -> (i + 1)>
#inner = #my.inner<#map>
#id = distinct[5]<>
!int = i32
"my.replaced"() {a = #my.a<#inner, "#map">, b = !my.t<4x!int>} : () -> ()
"my.embedded"() {a = #my.a<#id, distinct[9]<>, affine_set<(i) : (i >= 1)>>, b = #id} : () -> ()
"my.resource"() {a = #my.a<dense_resource<data> : tensor<1xi8>>} : () -> ()
"my.set_apart"() {a = #my.a<4x#id>, b = #my.a<affine_set<(i) : (i >= 1)>x>, c = #my<#id>} : () -> ()
"my.look_alikes"() {a = #my.a<distinct[a], indistinct[9]<>, #map<1>>} : () -> ()
// No alias gets the name of one that was not defined.
"my.undefined"() {a = #my.a<#map1>, b = #map, c = affine_map<(i) -> (i + 2)>} : () -> ()

{-# dialect_resources: {builtin: {data: "0x0100000007"}} #-}
