// RUN: opt %s --split-input-file

"my.op"() {a = dense<1>} : () -> ()
// -----
"my.op"() {a = dense<1> : i32} : () -> ()
// -----
"my.op"() {a = dense<1> : tensor<?xi32>} : () -> ()
// -----
"my.op"() {a = dense<> : tensor<1xi32>} : () -> ()
// -----
"my.op"() {a = dense<[1, 2]> : tensor<3xi32>} : () -> ()
// -----
"my.op"() {a = dense<[[1], 2]> : tensor<2x1xi32>} : () -> ()
// -----
"my.op"() {a = dense<[[1], [2, 3]]> : tensor<2x1xi32>} : () -> ()
// -----
"my.op"() {a = dense<[1 2]> : tensor<2xi32>} : () -> ()
// -----
"my.op"() {a = dense<[1, 256]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = dense<[1.0, 2.0]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = dense<[1, 2]> : tensor<2xf32>} : () -> ()
// -----
"my.op"() {a = dense<true> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = dense<(1, 2, 3)> : tensor<2xcomplex<i8>>} : () -> ()
// -----
"my.op"() {a = dense<1> : tensor<1xcomplex<i8>>} : () -> ()
// -----
"my.op"() {a = dense<1> : tensor<1x!my.text>} : () -> ()
// -----
"my.op"() {a = dense<"12"> : tensor<1xi8>} : () -> ()
// -----
"my.op"() {a = dense<"0x1G"> : tensor<1xi8>} : () -> ()
// -----
"my.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = dense_resource<key> : i8} : () -> ()
// -----
"my.op"() {a = sparse<[[0]] [1]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = sparse<[[0, 0]], [1]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = sparse<[[0]], [[1]]> : tensor<2xi8>} : () -> ()
// -----
"my.op"() {a = array<none>} : () -> ()
// -----
"my.op"() {a = array<i4: 1>} : () -> ()
// -----
"my.op"() {a = array<i8:>} : () -> ()
