// RUN: opt %s --emit-bytecode | diff %s -
// RUN: diff %s data.edited.mlir

"my.table"() {value = dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0, 16.0, 17.0, 18.0, 19.0, 20.0, 21.0, 22.0, 23.0, 24.0, 25.0, 26.0, 27.0, 28.0, 29.0, 30.0, 31.0, 32.0, 33.0, 34.0, 35.0, 36.0, 37.0, 38.0, 39.0]> : tensor<40xf32>} : () -> ()
"my.weight"() {value = dense_resource<old> : tensor<2x2xi16>} : () -> ()
"my.bias"() {value = dense_resource<old_bias> : tensor<2xi8>} : () -> ()
"my.source"() {text = "a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text a long text ends here"} : () -> ()
"my.first"() {id = distinct[0]<>} : () -> ()
"my.second"() {id = distinct[0]<>} : () -> ()

{-#
  dialect_resources: {builtin: {old: "0x020000000100020003000400", old_bias: "0x010000000102"}},
  external_resources: {tool: {note: "first"}}
#-}
