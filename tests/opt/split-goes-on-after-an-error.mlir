// RUN: opt %s --split-input-file

"my.use"(%undefined) : (i1) -> ()
// -----
"my.fine"() : () -> ()
// ----- "builtin.invalid"() : () -> ()
