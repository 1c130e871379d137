// RUN: opt %s --emit-bytecode -o %t/good.mlirbc
// RUN: generate --from %t/good.mlirbc --damage 1 -o %t/good.mlirbc
// RUN: generate --from %s --damage 1 -o %t/bad
// RUN: generate --from %t/good.mlirbc --damage 18446744073709551615 -o %t/bad
// RUN: generate --from %t/good.mlirbc --damage 0
// RUN: generate --from %t/good.mlirbc --damage 1 --mlir-print-op-generic
// RUN: generate --ops 18446744073709551615
// RUN: generate --emit-bytecode --emit-bytecode-version 7
// RUN: generate --only func,any --ops 2000 --emit-bytecode --emit-bytecode-version 0 -o %t/old.mlirbc
// DIFFERS: mlir-opt generates nothing.

"my.op"() : () -> ()
