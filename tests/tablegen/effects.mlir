// RUN: import-dialect ../examples/shop.json --quiet -o %t/shop.dialect
// RUN: opt --dialect %t/shop.dialect %s --cse --canonicalize
// DIFFERS: mlir-opt has no such dialect.

func.func @only_pure_ops_go(%n: i32, %box: !shop.box<i8>) -> (i32, i32) {
  %0 = shop.mix %n, %n : i32
  %1 = shop.mix %n, %n : i32
  %unused = shop.mix %0, %1 : i32
  %taken = shop.take %box : <i8>
  %unknown = shop.stack %n : (i32) -> !shop.rack<1>
  shop.ship small(%n : i32) to []
  return %0, %1 : i32, i32
}
