#distinct = distinct[0]<1 : i8>
#loc = loc(unknown)
#loc2 = loc("mill.py":1:9)
#loc3 = loc("mill.py":1:12)
#loc4 = loc("stop")
#map = affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>
#set = affine_set<(d0) : (d0 - 1 >= 0)>
module @frozen attributes {my.ids = [#distinct, #distinct], my.map = #map, my.misc = [unit, "caf\C3\A9", @a::@b, array<i32: 1, -2>, 170141183460469231731687303715884105727 : i128, 1.000980e-01 : bf16, tuple<complex<f32>, vector<[4]xi1>, memref<?x2xf8E5M2, strided<[2, 1], offset: ?>, 1>, tensor<*xui4>, none>, #my.attr<"kept">, dense<["a", "b"]> : tensor<2x!my.string>, sparse<1, 7> : tensor<3xi32>], my.set = #set} {
  func.func @run(%arg0: f32 loc("mill.py":1:9), %arg1: index loc("mill.py":1:12), %arg2: i1 loc("stop")) -> (f32, tensor<2xi16>) {
    %0 = mill.grind %arg0 grade <fine> care <dry,cool> fastmath <nnan> : f32 loc(#loc5)
    %sack = mill.fill rye %0[%arg0] labelled <origin = "north", years = [1, 2], lot = 7> : f32, f32 -> <f32, 8> loc(#loc15)
    "mill.shift"(%sack, %arg1) <{hours = 8 : i64, night, operandSegmentSizes = array<i32: 1, 1>}> ({
      "my.note"() {bits = dense<[true, false, true]> : tensor<3xi1>} : () -> () loc(#loc14)
      mill.rest loc(#loc)
    }) : (!mill.sack<f32, 8>, index) -> () loc(#loc8)
    cf.br ^bb1(%0 : f32) loc(#loc)
  ^bb1(%1: f32 loc(unknown)):  // 2 preds: ^bb0, ^bb1
    %cst = arith.constant 5.000000e-01 : f32 loc(#loc)
    %2 = arith.mulf %1, %cst : f32 loc(#loc11)
    cf.cond_br %arg2, ^bb2, ^bb1(%2 : f32) loc(#loc)
  ^bb2:  // pred: ^bb1
    %c = stablehlo.constant dense_resource<weights> : tensor<2xi16> loc(#loc)
    %3 = stablehlo.add %c, %c : tensor<2xi16> loc(#loc)
    return %2, %3 : f32, tensor<2xi16> loc(#loc12)
  } loc(#loc1)
} loc(#loc)
#loc1 = loc("mill.py":1:1)
#loc5 = loc("mill.py":2:3 to :20)
#loc6 = loc("mill.py":9:1)
#loc7 = loc("mill.py":3:3)
#loc8 = loc("mill.py":4:3)
#loc9 = loc("a.py":1:1)
#loc10 = loc("b.py":2:2)
#loc11 = loc("mill.py":6:5)
#loc12 = loc("mill.py":7:3)
#loc13 = loc("fill"(#loc6))
#loc14 = loc(fused<"both">[#loc9, #loc10])
#loc15 = loc(callsite(#loc13 at #loc7))

{-#
  dialect_resources: {
    builtin: {
      weights: "0x020000000100FEFF"
    }
  }
#-}

