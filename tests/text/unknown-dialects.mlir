// RUN: opt %s

"my.bare"() {a = !my.t, b = #my.a, c = #my.a.b_c, d = #my.a : i32} : () -> ()
"my.bodies"() {a = !my.t<  4 x?, [(a)]{} >, b = #my.a<(i1) -> i1>, c = #my.a<"\">">, d = #my.a<>} : () -> ()
"my.to_dotted"() {a = !my<t>, b = #my<a<1>>} : () -> ()
"my.to_bracketed"() {a = !my<"t">, b = #my<a b>, c = #my<1>, d = #my<>, e = #my.a$b} : () -> ()
"my.lines"() {a = #my.a<one // A comment is text like any other.
    two>} : () -> ()
