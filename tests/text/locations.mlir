// RUN: opt %s --mlir-print-debuginfo
// RUN: opt %s --mlir-print-debuginfo --mlir-print-local-scope
// RUN: opt %s

#early = loc("early.py":1:2)
"my.implied"() : () -> ()
%0 = "my.implied_at_its_name"() : () -> i1
"my.unknown"() : () -> () loc(unknown)
"my.line"() : () -> () loc("f.py":7)
"my.columns"() : () -> () loc("f.py":1:2 to :9)
"my.lines"() : () -> () loc("f.py":1:2 to 3:4)
"my.name"() : () -> () loc("bare")
"my.name_with_child"() : () -> () loc("outer"(#early))
"my.call"() : () -> () loc(callsite("callee" at callsite(#early at unknown)))
"my.fused"() : () -> () loc(fused["a", unknown, fused["b", "a"]])
"my.fused_one"() : () -> () loc(fused["a", "a"])
"my.fused_none"() : () -> () loc(fused[])
"my.metadata"() : () -> () loc(fused<"cse">["a", fused<"cse">["b"], fused<"inline">["c"]])
"my.only_metadata"() : () -> () loc(fused<1>[])
"my.arguments"() ({
^entry(%a: i1, %b: i1 loc(#late), %c: i1 loc("c"("f.py":5:6))):
  "my.late"() : () -> () loc(#later)
}) : () -> ()
#late = loc("late.py":3:4)
#later = loc("named"(#late))
