// RUN: opt %s --split-input-file

// A module's body and the one block of an unknown op are graphs.
%0 = "my.cycle"(%0, %1) ({
  "my.use"(%0, %2) : (i1, i1) -> ()
  %2 = "my.value"() : () -> i1
}) : (i1, i1) -> i1
%1 = "my.value"() : () -> i1

// -----

// Order in the text does not count, and what cannot be reached is not checked.
"my.f"() ({
  "my.br"()[^first] : () -> ()
^second:
  "my.end"(%0) : (i1) -> ()
^first:
  %0 = "my.value"() : () -> i1
  "my.br"()[^second] : () -> ()
^unreachable:
  %1 = "my.cycle"(%0, %1) : (i1, i1) -> i1
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "use_comes_first"}> ({
  "my.use"(%0) : (i1) -> ()
  %0 = "my.value"() : () -> i1
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "result_inside_its_op"}> ({
  %0 = "my.holder"() ({
    "my.use"(%0) : (i1) -> ()
  }) : () -> i1
}) : () -> ()

// -----

// A loop with two entries: neither of its blocks dominates the other.
"my.f"() ({
^entry(%fine: i1):
  "my.br"()[^left, ^right] : () -> ()
^left(%0: i1):
  "my.br"()[^right] : () -> ()
^right:
  "my.br"(%fine, %0)[^left] : (i1, i1) -> ()
}) : () -> ()

// -----

"my.use"(%0) : (i1) -> ()
"my.holder"() ({
  %0 = "my.value"() : () -> i1
}) : () -> ()

// -----

// Any other fault is reported first.
"my.f"() ({
  "my.use"(%0) : (i1) -> ()
  %0 = "my.br"()[^empty] : () -> i1
^empty:
}) : () -> ()
