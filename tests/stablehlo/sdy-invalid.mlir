// RUN: opt %s --split-input-file

"my.op"() {a = #sdy.mesh<["x"=0]>} : () -> ()
// -----
"my.op"() {a = #sdy.mesh<["x"=2, "x"=2]>} : () -> ()
// -----
"my.op"() {a = #sdy.mesh<[], device_ids=[0, 1]>} : () -> ()
// -----
"my.op"() {a = #sdy.mesh<[], device_ids=[-1]>} : () -> ()
// -----
"my.op"() {a = #sdy.mesh<["x"=2], device_ids=[0, 2, 1]>} : () -> ()
// -----
"my.op"() {a = #sdy.mesh<["x"=2], device_ids=[2, 0]>} : () -> ()
// -----
"my.op"() {a = #sdy.sharding<@m, [{?, "x"}]>} : () -> ()
// -----
"my.op"() {a = #sdy.sharding<@m, [{"x"}p01]>} : () -> ()
// -----
"my.op"() {a = #sdy.sharding<@m, [], replicated={}>} : () -> ()
// -----
"my.op"() {a = #sdy.sharding<@m, [], replicated={"x"}, replicated={"y"}>} : () -> ()
// -----
"my.op"() {a = #sdy.sharding<@m::@n, []>} : () -> ()
// -----
"my.op"() {a = #sdy.op_sharding_rule<([a])->([i])>} : () -> ()
// -----
"my.op"() {a = #sdy.op_sharding_rule<([z_0])->([i])>} : () -> ()
// -----
"my.op"() {a = #sdy.op_sharding_rule<([i])->([i]) {j=2}>} : () -> ()
// -----
"my.op"() {a = #sdy.op_sharding_rule<([i])->([i]) {ij=2}>} : () -> ()
// -----
"my.op"() {a = #sdy.propagation_edges<[{step-0 = [{"x" = result-0 -> [result-0]}]}]>} : () -> ()
// -----
"my.op"() {a = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}, {step-0 = [{"y" = operand-0 -> [result-0]}]}]>} : () -> ()
// -----
func.func @f() {
  sdy.mesh @m = <[]>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@n, [{}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@f, [{}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<*xf32> {sdy.sharding = #sdy.sharding<@m, []>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(!my.token {sdy.sharding = #sdy.sharding<@m, [{}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tuple<i1, i1> {sdy.sharding = #sdy.sharding<@m, []>})
// -----
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<mesh<[], device_ids=[0]>, [{}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"z"}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {"x"}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x":(1)2, "x":(2)2}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x":(1)3}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x":(1)4}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x":(0)2}, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {"x":(2)2}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}p1, {}]>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}, {}], replicated={"y", "x"}>})
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func private @f(tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{}, {}], unreduced={"y", "x"}>})
// -----
func.func private @f() -> (i1 {sdy.sharding = 1})
// -----
"my.op"() {sdy.sharding = #sdy.sharding<@m, []>} : () -> ()
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
"my.op"() {sdy.sharding = #sdy.sharding_per_value<[<@m, [{}]>]>} : () -> ()
// -----
%0 = "my.op"() {sdy.sharding = #sdy.sharding_per_value<[]>} : () -> i1
// -----
"my.op"() {sdy.result_propagation_edges = [1]} : () -> ()
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.reshard %a <@m, [{"z"}, {}]> : tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.propagation_barrier %a allowed_direction=BOTH : tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.data_flow_edge %a : tensor<8x8xf32>
  "my.use"(%a) : (tensor<8x8xf32>) -> ()
  return
}
// -----
%0 = sdy.constant dense<1> : tensor<i8>
%1 = sdy.data_flow_edge %0 : tensor<i8>
// -----
%0 = sdy.constant dense<1> : tensor<i8>
%1 = sdy.func_data_flow_edge %0 : tensor<i8>
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [i])->([i, j]) {i=8, j=8}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i, j]) {i=8, j=8}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, k])->([i, j]) {i=8, j=8}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, i])->([i, j]) {i=8, j=8}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([ik, j])->([i, j]) {i=8, j=8, k=1}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8, k=2}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} permutation={j, i}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} need_replication={i} permutation={i}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=8, j=8} reduction={j}>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i]) {i=8, j=8}>}
    : (tensor<8x8xf32>) -> tensor<?xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = "my.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-1 -> [operand-0]}]}]>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = "my.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"z" = operand-0 -> [result-0]}]}]>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  %0 = "my.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"x" = operand-0 -> [result-0]}]}]>}
    : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} () {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} (%b: tensor<8x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"y", "x"}, {}]>] out_shardings=[] manual_axes={"x"} (%b: tensor<2x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x", "z"} (%b: tensor<2x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<mesh<["x"=3]>, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} (%b: tensor<2x8xf32>) {
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} (%b: tensor<2x8xf32>) {
    %0 = sdy.reshard %b <@m, [{"x"}, {}]> : tensor<2x8xf32>
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[] manual_axes={"x"} (%b: tensor<2x8xf32>) {
    sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={"x"} () {
      sdy.return
    } : () -> ()
    sdy.return
  } : (tensor<8x8xf32>) -> ()
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.manual_computation(%a) in_shardings=[<@m, [{}, {}]>] out_shardings=[<mesh<["x"=8]>, [{}, {}]>]
      manual_axes={"x"} (%b: tensor<8x8xf32>) {
    sdy.return %b : tensor<8x8xf32>
  } : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
// -----
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.named_computation<"g">(%a) (%b: tensor<8x8xf32>) {
    sdy.return %b : tensor<8x8xf32>
  } : (tensor<8x8xf32>) -> tensor<8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.all_gather [{"x"}, {}] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_gather [{"x"}] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_gather [{"x":(1)2}, {}] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_gather [{"x":(2)2}, {}] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_gather [{"x"}, {}] %a out_sharding=<mesh<["x"=8]>, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_slice [{"y"}, {"y"}] %a out_sharding=<@m, [{"x", "y"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.reduce_scatter [{"y"}, {}] %a out_sharding=<@m, [{"y", "x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_to_all [] %a out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_to_all [{"x"}: 0->2] %a out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_to_all [{"x"}: 0->0] %a out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_to_all [{"x"}: 0->1] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_reduce {"y"} %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_reduce {"x":(1)2} %a out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_reduce {"y"} %a out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.all_reduce {"y", "x"} %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
sdy.mesh @n = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.all_reduce {"y"} %a out_sharding=<@n, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.collective_permute %a out_sharding=<@m, [{"y"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
sdy.mesh @n = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.collective_permute %a out_sharding=<@n, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.collective_permute %a out_sharding=<mesh<["x"=4]>, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.sharded_to_unreduced [{"x"}, {}] %a out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.replicated_to_unreduced {} %a out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.replicated_to_unreduced {"x"} %a out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  return
}
// -----
sdy.mesh @m = <["x"=4, "y"=2]>
func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@m, [{"x"}, {}]>}) {
  %0 = sdy.replicated_to_unreduced {"y"} %a out_sharding=<@m, [{"x", ?}, {}], unreduced={"y"}> : tensor<8x8xf32>
  return
}
