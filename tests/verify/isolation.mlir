// RUN: opt %s --split-input-file

module {
  %0 = "my.value"() : () -> i1
  "my.holder"() ({
    "my.use"(%0) : (i1) -> ()
  }) : () -> ()
}

// -----

%0 = "my.value"() : () -> i1
"builtin.module"() ({
  "my.holder"() ({
    "my.use"(%0) : (i1) -> ()
  }) : () -> ()
}) : () -> ()

// -----

%0 = "my.value"() : () -> i1
"func.func"() <{function_type = () -> (), sym_name = "even_if_unreachable"}> ({
  "func.return"() : () -> ()
^unreachable:
  "my.end"(%0) : (i1) -> ()
}) : () -> ()
