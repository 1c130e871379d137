// RUN: opt %s --split-input-file

"my.op"() {a = affine_map<(i, i) -> ()>} : () -> ()
// -----
"my.op"() {a = affine_map<(1) -> ()>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) (i)>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> (j)>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> (i +)>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> ((i, i))>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()
// -----
"my.op"() {a = affine_map<(i) -> (9223372036854775808)>} : () -> ()
// -----
"my.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()
// -----
"my.op"() {a = affine_set<(i) -> (i)>} : () -> ()
