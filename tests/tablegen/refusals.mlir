// RUN: import-dialect ../examples/shop.json --quiet -o %t/shop.dialect
// RUN: opt --dialect %t/shop.dialect %s --split-input-file
// DIFFERS: mlir-opt has no such dialect.

func.func @constraint(%t: tensor<4xf64>) {
  %0 = shop.mix %t, %t : tensor<4xf64>
  return
}

// -----

func.func @same_types(%a: i8, %b: i16) {
  %0 = "shop.mix"(%a, %b) : (i8, i16) -> i8
  return
}

// -----

func.func @same_elements(%t: tensor<4xf32>) {
  %0:2 = shop.sort %t : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi8>)
  return
}

// -----

func.func @content(%box: !shop.box<i8>) {
  %0 = "shop.take"(%box) : (!shop.box<i8>) -> f32
  return
}

// -----

func.func @kept_type(%n: i32) {
  %0 = shop.stack %n : (i32) -> !shop.key
  return
}

// -----

shop.ship small to [] {parcels = 0 : i32}

// -----

shop.ship medium to []

// -----

func.func @parent() {
  shop.close
}

// -----

shop.weigh 1.5

// -----

shop.steal
