// RUN: opt %s --split-input-file --mlir-print-debuginfo --mlir-print-local-scope
// RUN: opt %s --split-input-file='// '"CUT" --output-split-marker='// then'
// RUN: opt %s --emit-bytecode | opt --split-input-file

"my.first"() : () -> ()
// -----
"my.second"() : () -> () // ----- "my.third"() : () -> ()
// CUT
"my.fourth"() : () -> ()
// -----0 is no marker
