// versions: 5 6
// Upstream's test dialect, which mirlo does not know, has a version and encodings of its own.
func.func private @hidden() {
  return
}
func.func private @unused() {
  return
}
func.func @main(%x: !test.i32) -> (i32, i32) {
  "test.conversion_call_op"() <{callee = @hidden}> : () -> ()
  "test.versionedA"() <{dims = 3 : i64, modifier = true}> : () -> ()
  "test.any_attr_of_i32_str"() <{attr = "only here"}> : () -> () loc(#test.custom_location<"secret" * 7>)
  "test.any_attr_of_i32_str"() <{attr = "also here"}> : () -> () loc(callsite(#test.custom_location<"secret" * 7> at "caller"))
  "t.weights"() {weights = dense_resource<weights> : tensor<2xi32>} : () -> ()
  %0 = arith.constant {note = #test.attr_params<1, 2>} 1 : i32
  %1 = arith.constant {note = #test.attr_params<1, 2>} 1 : i32
  return %0, %1 : i32, i32
}

{-#
  dialect_resources: { builtin: { weights: "0x040000000100000002000000" } }
#-}
