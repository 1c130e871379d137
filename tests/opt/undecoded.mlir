// RUN: opt ../bytecode/undecodable.v6.mlirbc --mlir-print-debuginfo --mlir-print-local-scope
// RUN: opt ../bytecode/undecodable.v6.mlirbc --cse --canonicalize --inline --symbol-dce
// RUN: opt ../bytecode/undecodable.v5.mlirbc --strip-debuginfo --emit-bytecode | opt --mlir-print-debuginfo
// RUN: opt ../bytecode/undecodable.v5.mlirbc --emit-bytecode --emit-bytecode-version=6
// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt refuses what it cannot decode.

"test.versionedA"() <undecoded<test properties 5: "0x2527">> : () -> ()
// -----
func.func private @f(tensor<4xundecoded<test type 6: "0xC7">>)
// -----
"my.op"() : () -> () loc(fused<undecoded<test location 39: 36 bytes>>[unknown])
// -----
"my.op"() {a = #llvm.di_label<scope = undecoded<llvm attribute 48: "0x23">>} : () -> ()
// -----
"my.op"() {a = #my.own<undecoded<1>, undecoded<a b c>>} : () -> ()
