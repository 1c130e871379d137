// RUN: import-dialect ../examples/shop.json --quiet -o %t/shop.dialect
// RUN: inspect %s --dialect %t/shop.dialect
// RUN: signature %s --dialect %t/shop.dialect
// RUN: graph %s --dialect %t/shop.dialect --blocks --output -
// RUN: extract %s --dialect %t/shop.dialect --weights --min-bytes 8 -o %t/w --skeleton %t/skeleton
// RUN: embed %t/skeleton --dialect %t/shop.dialect --weights %t/w | diff %s - --dialect %t/shop.dialect
// RUN: retarget %s --dialect %t/shop.dialect --mlir 22 | diff %s - --dialect %t/shop.dialect
// RUN: diff %s %s --dialect missing.dialect

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %mixed = shop.mix %x, %bias : tensor<2xf32>
  return %mixed : tensor<2xf32>
}
