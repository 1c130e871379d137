// RUN: opt %s
// DIFFERS: mlir-opt checks no operand in an unreachable block, but bytecode has no number for this one.

"my.f"() ({
  "my.end"() : () -> ()
^unreachable:
  "my.use"(%0) : (i1) -> ()
  "my.holder"() ({
    %0 = "my.value"() : () -> i1
  }) : () -> ()
}) : () -> ()
