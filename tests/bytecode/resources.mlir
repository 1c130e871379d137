// versions: 0 6
"t.a"() {v = dense_resource<small> : tensor<3xi8>} : () -> ()
"t.a"() {v = [dense_resource<"odd key"> : tensor<2xf32>, dense_resource<declared> : tensor<4xi1>]} : () -> ()
{-#
  dialect_resources: {
    builtin: {
      small: "0x01000000010203",
      "odd key": "0x100000000000803F00000040"
    }
  },
  external_resources: {
    tool: {
      data: "0x080000002A",
      flag: true,
      note: "text"
    }
  }
#-}
