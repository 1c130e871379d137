// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic

sdy.mesh @grid = <["x"=4, "y"=2, "z"=8]>
sdy.mesh @pair = <["x"=2]>
sdy.mesh @swapped = <["x"=2], device_ids=[1, 0]>
sdy.mesh @in_order = <["x"=2], device_ids=[0, 1]> {my.note}
sdy.mesh @one = <[], device_ids=[3]>
sdy.mesh @none = <[]>

func.func @annotations(
    %a: tensor<8x?xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x", "z":(2)2}p0, {?}p3], replicated={"y"}>},
    %b: tensor<8xf32> {sdy.sharding = #sdy.sharding<mesh<["p"=2, "q\n"=2]>, [{}], unreduced={"q\n"}, replicated={"p"}>})
    -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@one, []>}) {
  %0 = sdy.sharding_constraint %a <@grid, [{"y", ?}, {}]> : tensor<8x?xf32>
  %1 = sdy.reshard %b <@pair, [#sdy<dimension_sharding{"x"}>]> {my.note} : tensor<8xf32>
  sdy.sharding_group %1 group_id=7 : tensor<8xf32>
  %2 = sdy.propagation_barrier %1 allowed_direction=BACKWARD : tensor<8xf32>
  %3 = sdy.constant {sdy.sharding = #sdy.sharding_per_value<[<@none, [{?}]>]>} dense<1.5> : tensor<8xf32>
  "my.print"(%0) {sdy.sharding = #sdy.sharding_per_value<[<@one, []>]>} : (tensor<8x?xf32>) -> ()
  %4:2 = "my.pair"() {sdy.sharding = #sdy.sharding_per_value<[<@pair, [{"x"}]>, <@pair, []>]>}
    : () -> (tuple<tensor<8xf32>>, !my.token)
  return %2 : tensor<8xf32>
}

func.func private @two() -> (tensor<8xf32>, tensor<8xf32>)

func.func @edges(%a: tensor<8xf32>) {
  %0 = sdy.func_data_flow_edge %a : tensor<8xf32>
  %1:2 = call @two() : () -> (tensor<8xf32>, tensor<8xf32>)
  %2 = sdy.data_flow_edge %1#0 : tensor<8xf32>
  %3 = sdy.data_flow_edge %1#1 sharding=<@pair, [{"x", ?}]> : tensor<8xf32>
  %4 = "my.copy"(%3) {sdy.propagation_edges = #sdy.propagation_edges<[{step-2 = [{"x" = operand-0 -> [result-0]}]}]>}
    : (tensor<8xf32>) -> tensor<8xf32>
  return
}

func.func @rules(%a: tensor<8x4xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  %0 = "my.product"(%a, %b, %c) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [k], [])->([j, i]) {i=2, j=4, k=4}
    reduction={k} need_replication={i} permutation={j} blocked_propagation={i, k}, custom>}
    : (tensor<8x4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<4x2xf32>
  "my.names"() {late = #sdy.op_sharding_rule<([zz_1, z_12i])->([])>} : () -> ()
  return
}

func.func @computations(%a: tensor<16x8xf32>, %t: !my.token) -> tensor<16x8xf32> {
  %0:2 = sdy.manual_computation(%a, %t) in_shardings=[<@grid, [{"x", "y"}, {"z"}]>, <@grid, []>]
      out_shardings=[<@grid, [{"x"}, {}]>, <@none, []>] manual_axes={"x"} (%b: tensor<4x8xf32>, %u: !my.token) {
    %1 = sdy.all_gather [{"y"}, {"z"}] %b out_sharding=<@grid, [{}, {}]> : tensor<4x8xf32>
    sdy.manual_computation(%1) in_shardings=[<@grid, [{"y"}, {}]>] out_shardings=[] manual_axes={"y"}
        (%c: tensor<2x8xf32>) {
      sdy.return
    } : (tensor<4x8xf32>) -> ()
    sdy.return %1, %u : tensor<4x8xf32>, !my.token
  } {my.note} : (tensor<16x8xf32>, !my.token) -> (tensor<16x8xf32>, !my.token)
  %2 = sdy.named_computation<"plain">(%0#0) (%b: tensor<16x8xf32>) {
    sdy.return %b : tensor<16x8xf32>
  } : (tensor<16x8xf32>) -> tensor<16x8xf32>
  %3 = sdy.named_computation<"sharded">(%2) in_shardings=[<@pair, [{"x"}, {}]>] out_shardings=[<@pair, [{}, {}]>]
      (%b: tensor<16x8xf32>) {
    %4 = sdy.all_gather [{"x"}, {}] %b out_sharding=<@pair, [{}, {}]> : tensor<16x8xf32>
    sdy.return %4 : tensor<16x8xf32>
  } : (tensor<16x8xf32>) -> tensor<16x8xf32>
  return %3 : tensor<16x8xf32>
}

func.func @collectives(%a: tensor<32x32xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x", "z"}, {}]>},
    %b: tensor<8xf32> {sdy.sharding = #sdy.sharding<@pair, [{"x"}]>}, %c: tensor<8xf32>) {
  %0 = sdy.all_gather [{"z":(2)4}, {}] %a out_sharding=<@grid, [{"x", "z":(1)2}, {}]> : tensor<32x32xf32>
  %1 = sdy.all_slice [{"z":(2)4}, {"y"}] %0 out_sharding=<@grid, [{"x", "z"}, {"y"}]> : tensor<32x32xf32>
  %2 = sdy.all_to_all [{"z"}: 0->1] %1 out_sharding=<@grid, [{"x"}, {"y", "z"}]> : tensor<32x32xf32>
  %3 = sdy.sharded_to_unreduced [{}, {"z":(4)2}] %2
    out_sharding=<@grid, [{"x"}, {"y", "z":(1)4}], unreduced={"z":(4)2}> : tensor<32x32xf32>
  %4 = sdy.replicated_to_unreduced {"y"} %a out_sharding=<@grid, [{"x", "z"}, {}], unreduced={"y"}> : tensor<32x32xf32>
  %5 = sdy.all_reduce {"y"} %4 out_sharding=<@grid, [{"x", "z"}, {}]> : tensor<32x32xf32>
  %6 = sdy.reduce_scatter [{"x"}] %c out_sharding=<@pair, [{"x"}]> : tensor<8xf32>
  %7 = sdy.collective_permute %b out_sharding=<@swapped, [{"x"}]> : tensor<8xf32>
  %8 = sdy.reshard %c <@pair, [{}], unreduced={"x"}> {
    my.each = #sdy.sharding_per_value<[<@pair, [{}], unreduced={"x"}>]>} : tensor<8xf32>
  return
}
