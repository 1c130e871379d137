// RUN: opt %s
// DIFFERS: mlir-opt shows only the location that the op carries, and not where it is in the input.

"my.op"() {sym_name = "twice"} : () -> () loc("model.py":10:4)
"my.op"() {sym_name = "twice"} : () -> () loc(#later)
#later = loc("layer"("model.py":20:4))
