// RUN: opt %s --split-input-file

"func.func"() <{function_type = () -> (), sym_name = "terminator_in_the_middle"}> ({
  "func.return"() : () -> ()
  "my.end"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "no_terminator"}> ({
  %0 = "arith.constant"() <{value = true}> : () -> i1
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "empty"}> ({
^entry:
}) : () -> ()

// -----

"memref.alloca_scope"() ({
  "my.br"()[^second] : () -> ()
^second:
  "memref.alloca_scope.return"() : () -> ()
}) : () -> ()

// -----

%0 = "my.condition"() : () -> i1
"scf.if"(%0) ({
^entry(%argument: i1):
  "scf.yield"() : () -> ()
}, {}) : (i1) -> ()
