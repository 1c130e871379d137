// RUN: opt %s --emit-bytecode | opt
// DIFFERS: Shardy has these reductions only from its version 0.0.2, which is later than jaxlib 0.10.2's.

"my.op"() {
  max = #sdy.sharding<@m, [], unreduced=max{"x"}>,
  min = #sdy.sharding_per_value<[<@m, [], unreduced=min{"x"}>]>,
  sum = #sdy.sharding<@m, [], unreduced=sum{"x"}>
} : () -> ()
