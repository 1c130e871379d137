// RUN: opt %s --dialect own.dialect --inline --cse
// DIFFERS: the passes work on a dialect that mlir-opt lacks, by its traits alone

"own.function"() <{sym_name = "inlined", sym_visibility = "private", function_type = (i8, i8) -> i8}> ({
^entry(%x: i8, %y: i8):
  %0 = "own.join"(%x, %y) : (i8, i8) -> i8
  "own.leave"(%0) : (i8) -> ()
}) : () -> ()

// It stays, as the dialect has no hook to build a branch.
"own.function"() <{sym_name = "blocks", sym_visibility = "private", function_type = (i8) -> ()}> ({
^entry(%x: i8):
  "own.goto"(%x)[^next] : (i8) -> ()
^next(%unused: i8):
  "own.leave"() : () -> ()
}) : () -> ()

"own.function"() <{sym_name = "main", function_type = (i8, i8) -> (i8, i8)}> ({
^entry(%x: i8, %y: i8):
  %0 = "own.invoke"(%x, %y) <{callee = @inlined}> : (i8, i8) -> i8
  %1 = "own.invoke"(%y, %x) <{callee = @inlined}> : (i8, i8) -> i8
  "own.invoke"(%x) <{callee = @blocks}> : (i8) -> ()
  "own.leave"(%0, %1) : (i8, i8) -> ()
}) : () -> ()
