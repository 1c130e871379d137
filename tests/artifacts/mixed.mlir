// Other dialects keep their builtin types and attributes, and the casts to and from VHLO's go on reading.
// RUN: translate --deserialize mixed@1.15.0.mlirbc
// RUN: translate --serialize --target=1.15.0 %s

sdy.mesh @mesh = <["x"=2]>

func.func @main(%x: tensor<8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<8xf32> {
  %0 = sdy.sharding_constraint %x <@mesh, [{}]> : tensor<8xf32>
  %1 = sdy.manual_computation(%0) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"}
      (%part: tensor<4xf32>) {
    %2 = stablehlo.add %part, %part {my.flag, my.sizes = array<i32: 1, 2>} : tensor<4xf32>
    sdy.return %2 : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}
