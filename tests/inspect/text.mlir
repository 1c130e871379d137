// RUN: inspect %s
// RUN: inspect - --json

%0 = "arith.constant"() <{value = dense_resource<weights> : tensor<2xi8>}> : () -> tensor<2xi8>
"acme.use"(%0) {later = dense_resource<absent> : tensor<2xi8>} : (tensor<2xi8>) -> !other.handle
"acme.use"(%0) : (tensor<2xi8>) -> ()
"acme.\1B[31m"() : () -> ()

{-#
  dialect_resources: {builtin: {weights: "0x100000000102"}},
  external_resources: {tool: {pipeline: "cse", verified: true}}
#-}
