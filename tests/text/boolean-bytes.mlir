// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt 22 takes only packed bits, and MLIR 23 prints a byte for each.

"my.bytes"() {
  mixed = dense<"0x010000010101000001"> : tensor<3x3xi1>,
  pair = dense<"0x0001"> : vector<2xi1>,
  single = dense<"0x01"> : tensor<i1>,
  splat = dense<"0x010101"> : tensor<3xi1>
} : () -> ()
"my.bits"() {mixed = dense<"0x3901"> : tensor<3x3xi1>, pair = dense<"0x01"> : vector<2xi1>} : () -> ()

// -----

"my.neither"() {a = dense<"0x0102"> : tensor<2xi1>} : () -> ()
