// RUN: opt %s --split-input-file

"my.op"() {a = #undefined} : () -> ()
// -----
"my.op"() {a = !undefined} : () -> ()
// -----
#a = 1
#a = 2
// -----
!a = i1
!a = i1
// -----
#a.b = 1
// -----
!a i1
// -----
#a = [#a]
// -----
"my.op"() {a = #my.a<(>} : () -> ()
// -----
"my.op"() {a = #my.a<"open>} : () -> ()
// -----
"my.op"() {a = !builtin.t} : () -> ()
// -----
"my.op"() {a = #1<a>} : () -> ()
// -----
#a = #my.a<never closed
