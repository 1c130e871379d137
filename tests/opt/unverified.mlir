// RUN: opt %s
// RUN: opt %s --mlir-very-unsafe-disable-verifier-on-parsing
// RUN: opt %s --mlir-very-unsafe-disable-verifier-on-parsing --strip-debuginfo --verify-each=false
// RUN: opt %s --mlir-very-unsafe-disable-verifier-on-parsing --strip-debuginfo

module attributes {unprefixed} {
}
