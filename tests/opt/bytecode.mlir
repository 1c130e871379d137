// RUN: opt %s --emit-bytecode | opt --mlir-print-debuginfo
// RUN: opt %s --emit-bytecode --emit-bytecode-version=0 | opt
// RUN: opt %s --emit-bytecode --no-implicit-module | opt --no-implicit-module
// RUN: opt ../examples/model.mlirbc --strip-debuginfo --emit-bytecode | opt --mlir-print-op-generic --mlir-print-debuginfo

"my.op"() {a = [1, "two"]} : () -> ()
