// RUN: extract %s --weights --min-bytes 8 -o %t/w --skeleton -
// RUN: extract %s --weights --min-bytes 8 -o %t/w --skeleton - | embed - --weights %t/w
// RUN: opt %s --emit-bytecode | extract - --weights --min-bytes 8 -o %t/w --skeleton %t/skeleton
// RUN: embed %t/skeleton --weights %t/w | diff %s -
// RUN: extract %s --weights --function bias --min-bytes 0 -o %t/w --skeleton -

memref.global "private" constant @table : memref<2xi64> = dense<[1, 2]>

func.func @layer() {
  %small = arith.constant dense<[1, 2]> : tensor<2xi8>
  %splat = arith.constant dense<7.0> : tensor<100xf32>
  %large = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %again = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %blob = arith.constant dense_resource<kernel> : tensor<2xi16>
  %none = arith.constant dense_resource<__elided__> : tensor<2xi16>
  "my.op"() {nested = [{deep = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>>}]} : () -> ()
  return
}

// Verifiers read the pairs and the shape, so those stay.
func.func @bias(%x: tensor<2xf32>) {
  %0 = stablehlo.constant dense<[0.5, 1.5]> : tensor<2xf32>
  %1 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = shape.const_shape [3, 4] : tensor<2xindex>
  %3 = sdy.constant dense<[2.5, 3.5]> : tensor<2xf32>
  return
}

{-# dialect_resources: {builtin: {kernel: "0x2000000001000200"}} #-}
