// RUN: opt %s --split-input-file

"my.op"() : () -> () loc(7)
// -----
"my.op"() : () -> () loc("f":)
// -----
"my.op"() : () -> () loc("f":4294967296:1)
// -----
"my.op"() : () -> () loc("f":1:2 to 3)
// -----
"my.op"() : () -> () loc(callsite("a", "b"))
// -----
"my.op"() : () -> () loc(fused<1>)
// -----
"my.op"() : () -> () loc(#never)
// -----
#one = 1
"my.op"() : () -> () loc(#one)
// -----
"my.op"() : () -> () loc("name"(#below))
#below = loc(unknown)
