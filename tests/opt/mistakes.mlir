// RUN: opt %s --strip-debug-info
// RUN: opt %s --emit-bytecode-version=5
// RUN: opt %s --emit-bytecode --emit-bytecode-version=7
// RUN: opt %s --mlir-print-elementsattrs-with-hex-if-larger=-2
// RUN: opt %s --verify-each=perhaps
// RUN: opt %s --no-implicit-module
// DIFFERS: a mistake in the flags has a status of its own.

"my.first"() : () -> ()
"my.second"() : () -> ()
