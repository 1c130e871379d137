// RUN: opt %s --emit-bytecode | opt
// DIFFERS: Shardy has these reductions only from its version 0.0.2, which is later than jaxlib 0.10.2's.

"my.op"() {
  max = #sdy.sharding<@m, [], unreduced=max{"x"}>,
  min = #sdy.sharding_per_value<[<@m, [], unreduced=min{"x"}>]>,
  sum = #sdy.sharding<@m, [], unreduced=sum{"x"}>
} : () -> ()

func.func @f(%a: tensor<8xf32>) {
  %0 = sdy.all_reduce max {"x"} %a out_sharding=<mesh<["x"=2]>, [{}]> : tensor<8xf32>
  %1 = sdy.reduce_scatter min [{"x"}] %a out_sharding=<mesh<["x"=2]>, [{"x"}]> : tensor<8xf32>
  return
}
