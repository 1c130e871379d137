// RUN: opt %s --strip-debuginfo --mlir-print-debuginfo
// RUN: opt %s -strip-debuginfo -strip-debuginfo --verify-each --emit-bytecode | opt --mlir-print-debuginfo

"my.op"() ({
^entry(%0: i1 loc("a.py":1:2)):
  "my.inner"() {kept = loc("a.py":3:4)} : () -> () loc("a.py":5:6)
}) : () -> ()
