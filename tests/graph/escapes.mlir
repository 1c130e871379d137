// RUN: graph %s
// RUN: graph %s --blocks

%outside = "my.outside"() : () -> !my.type<"\\N &lt; \"]; n0 -> n0">
"my.func"() ({
  %0 = "my.\22]} \\G \0A\1B[2J\FF &amp; <b>é"(%outside) {"a : b" = "c\22 : \\"} : (!my.type<"\\N &lt; \"]; n0 -> n0">) -> i1
  "my.long"(%0) {text = "of more words than three lines of a node can hold, so that it is wrapped first, and whatever is left of it after that is cut off at the end"} : (i1) -> ()
  "my.empty"() ({}, {
  ^bb0:
  }) : () -> ()
}) {sym_name = "\22}\0A\\l", function_type = () -> ()} : () -> ()
