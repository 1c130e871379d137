// RUN: opt %s
// RUN: opt %s --mlir-elide-resource-strings-if-larger=14
// RUN: opt %s --mlir-elide-resource-strings-if-larger=0
// RUN: opt %s --mlir-print-local-scope

"my.first"() {a = dense_resource<"two words"> : tensor<1xi8>} : () -> ()
"my.second"() {a = dense_resource<weights> : tensor<2xi16>, b = dense_resource<absent> : tensor<2xi16>} : () -> ()

{-#
  external_resources: {
    my_tool: {flag: true, text: "a\0Ab", data: "0x0200000001ab"},
    my_idle_tool: {}
  },
  dialect_resources: {
    builtin: {weights: "0x4000000001000200", unused: "0x0100000000", "two words": "0x0100000007"}
  }
#-}
