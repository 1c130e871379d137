// RUN: opt %s --mlir-elide-elementsattrs-if-larger=2
// RUN: opt %s --mlir-elide-resource-strings-if-larger 14
// RUN: opt %s --mlir-print-elementsattrs-with-hex-if-larger=2 --mlir-print-local-scope
// RUN: opt %s --mlir-print-elementsattrs-with-hex-if-larger -1 --mlir-print-local-scope

"my.dense"() {long = dense<[1, 2, 3]> : tensor<3xi8>, short = dense<[1, 2]> : tensor<2xi8>} : () -> ()
"my.resources"() {long = dense_resource<long> : tensor<4xi8>, short = dense_resource<short> : tensor<1xi8>} : () -> ()

{-#
  dialect_resources: {
    builtin: {long: "0x0100000001020304", short: "0x0100000001"}
  }
#-}
