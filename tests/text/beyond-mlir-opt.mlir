// RUN: opt %s
// DIFFERS: see docs/compatibility.md.

"my.unknown_parts"() {
  a = vector<2x!my.t>,
  b = memref<2x!my.t, #my.layout, #my.space>,
  c = memref<2xf32, #my.space>
} : () -> ()
"my.comparison"() {a = #my.a<(i >= 0)>} : () -> ()
"my.encoding"() {a = tensor<2xf32, distinct[0]<>>} : () -> ()
"my.plain_meanings"() {a = -0, b = array<i1: 1>, c = @""} : () -> ()
// mlir-opt prints each of these in a way that loses something, or that it cannot read.
"my.scalar_sparse"() {a = sparse<0, 3> : tensor<i8>, b = sparse<[[], []], [1, 2]> : tensor<i8>} : () -> ()
"my.equal_indices"() {a = sparse<0, [1, 2]> : tensor<2xi8>} : () -> ()
"my.twice_fused"() {a = loc(fused<1>["a", fused<1>[]])} : () -> ()
"my.unnormal"() {a = 0x00010000000000000001 : f80} : () -> ()
"my.saturated"() {a = 1.0e999 : f4E2M1FN} : () -> ()
"my.overflow"() {a = affine_map<(i) -> (i * 9223372036854775807 * 2, 9223372036854775807 + 1)>} : () -> ()
// Equal elements are always a splat.
"my.splats"() {a = dense<[0, 0]> : tensor<2xi0>, b = dense<"0x07"> : tensor<2xi1>} : () -> ()
"my.empty_resources"() {
  a = dense_resource<aligned> : tensor<0xi8>,
  b = dense_resource<unaligned> : tensor<0xi8>
} : () -> ()

{-#
  dialect_resources: {
    builtin: {aligned: "0x08000000", unaligned: "0x00000000"},
    my: {kept: "text"}
  }
#-}
