// versions: 0 6
"t.scalars"() {v = [i0, i1, si8, ui64, i777, index, none, complex<f32>, tuple<>, tuple<i1, tuple<f16>>]} : () -> ()
"t.floats"() {v = [bf16, f16, f32, f64, f80, f128, tf32, f8E4M3FN, f4E2M1FN]} : () -> ()
"t.functions"() {v = [() -> (), (i32, f32) -> (() -> i1)]} : () -> ()
"t.vectors"() {v = [vector<f32>, vector<2x3xi8>, vector<2x[4]xf16>]} : () -> ()
"t.tensors"() {v = [tensor<f32>, tensor<?x0x4xi8>, tensor<*xf32>, tensor<4xf32, "packed">]} : () -> ()
"t.memrefs"() {v = [memref<f32>, memref<?x4xf32, 3>, memref<*xi8>, memref<*xi8, "shared">]} : () -> ()
"t.layouts"() {v = [memref<2x4xf32, strided<[?, 1], offset: 8>>, memref<2x4xf32, affine_map<(i, j) -> (j, i)>>]} : () -> ()
"t.foreign"() {v = [!t.token, !u<"odd">, tuple<!t.pair<i32, f32>>]} : () -> ()
