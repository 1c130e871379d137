// RUN: import-dialect ../examples/shop.json --quiet -o %t/shop.dialect
// RUN: opt --dialect %t/shop.dialect %s
// RUN: opt --dialect %t/shop.dialect %s --emit-bytecode | opt --dialect %t/shop.dialect --mlir-print-op-generic
// DIFFERS: mlir-opt has no such dialect.

func.func private @items(!shop.key, !shop.box<f32, 1>, !shop.box<!shop.key, 12>, !shop.rack<2x3>) attributes {
  enums = [#shop.speed<fast>, #shop<care cold|dry>, #shop<care none>],
  label = #shop.label<size = "2xl", text = "a \"b\"", route = <[4, -1] by [slow, fast]>>,
  plan = #shop.plan<(d0) -> (d0)>,
  prices = [#shop.price<250> : i32, #shop.price<0>]
}

func.func @ops(%n: i32, %t: tensor<4xf32>, %box: !shop.box<i8, 2>, %key: !shop.key, %at: index) {
  %0 = shop.mix %n, %n : i32
  %1 = shop.mix %t, %t fastmath<nnan, ninf> {note} : tensor<4xf32>
  %2:2 = shop.sort %1 {stable = false} : (tensor<4xf32>) -> (tensor<?xf32>, tensor<*xf32>)
  %3 = shop.take %box : <i8, 2>
  %4 = shop.take %box with %key gently : !shop.box<i8, 2>
  shop.ship small(%3, %0 : i8, i32) to [] speed <slow> {parcels = 1 : i32}
  shop.ship "2xl"(%1 : tensor<4xf32>) to [%at, %at] speed <fast> care cold | dry label <text = "", size = large>
  %5 = shop.stack %n : (i32) -> !shop.rack<2x3>
  %6 = shop.stack %n rows 7 locked : (i32) -> !shop.rack<7>
  %7 = shop.count %5 : <2x3>
  %8 = shop.count %6 by <(d0) -> (d0)> : !shop.rack<7>
  "shop.weigh"() <{grams = 1.5 : f32}> : () -> ()
  %9 = "shop.wrap"(%n) : (i32) -> !shop.box<i32>
  return
}

shop.shift @night attributes {note} {
}
