// A dense layer and a ReLU, as an exporter might write them. `remake.sh` turns this into `model.mlirbc`.
#loc2 = loc("classifier.py":11:23)
#loc4 = loc("layers.py":41:16)
#loc5 = loc("classifier.py":12:13)
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#loc8 = loc("x"(#loc2))
#loc11 = loc(callsite(#loc4 at #loc5))
"builtin.module"() <{sym_name = "classifier"}> ({
  "func.func"() <{function_type = (tensor<1x4xf32>) -> tensor<1x2xf32>, sym_name = "forward"}> ({
  ^bb0(%arg0: tensor<1x4xf32> loc("x"(#loc2))):
    %0 = "arith.constant"() <{value = dense_resource<dense_weight> : tensor<4x2xf32>}> : () -> tensor<4x2xf32> loc(#loc9)
    %1 = "arith.constant"() <{value = dense<[[2.500000e-01, -5.000000e-01]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc(#loc10)
    %2 = "linalg.generic"(%arg0, %0, %1) <{indexing_maps = [#map, #map1, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg1: f32 loc(callsite(#loc4 at #loc5)), %arg2: f32 loc(callsite(#loc4 at #loc5)), %arg3: f32 loc(callsite(#loc4 at #loc5))):
      %5 = "arith.mulf"(%arg1, %arg2) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32 loc(#loc11)
      %6 = "arith.addf"(%arg3, %5) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32 loc(#loc11)
      "linalg.yield"(%6) : (f32) -> () loc(#loc11)
    }) : (tensor<1x4xf32>, tensor<4x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32> loc(#loc11)
    %3 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc(#loc12)
    %4 = "arith.maximumf"(%2, %3) <{fastmath = #arith.fastmath<none>}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32> loc(#loc12)
    "func.return"(%4) : (tensor<1x2xf32>) -> () loc(#loc7)
  }) : () -> () loc(#loc1)
}) : () -> () loc(#loc)
#loc = loc("classifier.py":5:1)
#loc1 = loc("classifier.py":11:5)
#loc3 = loc("classifier.py":8:22)
#loc6 = loc("classifier.py":13:16)
#loc7 = loc("classifier.py":13:9)
#loc9 = loc("dense.weight"(#loc3))
#loc10 = loc("dense.bias"(#loc3))
#loc12 = loc("relu"(#loc6))

{-#
  dialect_resources: {
    builtin: {
      dense_weight: "0x040000000000003F000080BE0000403F0000003E000080BF0000C03E0000803E0000A03F"
    }
  }
#-}
