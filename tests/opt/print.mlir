// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic --allow-unregistered-dialect --mlir-disable-threading
// RUN: opt --mlir-print-debuginfo
// RUN: opt - -mlir-print-debuginfo -mlir-print-local-scope
// RUN: opt --mlir-print-op-generic --mlir-print-op-generic=false --mlir-print-local-scope=1 -- %s
// RUN: opt %s --no-implicit-module

"my.op"() {map = affine_map<(i) -> (i + 1)>} : () -> ()
