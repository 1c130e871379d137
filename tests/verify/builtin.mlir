// RUN: opt %s --split-input-file

"builtin.module"() ({}) : () -> ()
// -----
"builtin.module"() ({^body:}, {^body:}) : () -> ()
// -----
"builtin.module"() ({^body: ^another:}) : () -> ()
// -----
"builtin.module"() ({^body(%0: i1):}) : () -> ()
// -----
%0 = "builtin.module"() ({^body:}) : () -> i1
// -----
%0 = "my.value"() : () -> i1
"builtin.module"(%0) ({^body:}) : (i1) -> ()
// -----
"builtin.module"() ({^body:}) {my.prefixed, plain} : () -> ()
// -----
"builtin.module"() <[1]> ({^body:}) : () -> ()
// -----
"builtin.unrealized_conversion_cast"() : () -> ()
// -----
%0 = "builtin.unrealized_conversion_cast"() ({}) : () -> i1
// -----
%0 = "builtin.unrealized_conversion_cast"() <{fast}> : () -> i1
// -----
"builtin.modlue"() : () -> ()
// -----
"builtin.function"() : () -> ()
