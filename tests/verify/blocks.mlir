// RUN: opt %s --split-input-file

// An unknown op may end a block, and its one block needs no terminator.
"my.f"() ({
  "my.br"()[^next] : () -> ()
^next:
  "my.end"() : () -> ()
}, {
^empty:
}, {
  %0 = "builtin.unrealized_conversion_cast"() : () -> i1
}) : () -> ()

// -----

"my.f"() ({
  "my.br"()[^next] : () -> ()
  "my.end"() : () -> ()
^next:
  "my.end"() : () -> ()
}) : () -> ()

// -----

"my.f"() ({}, {
  "my.br"()[^next] : () -> ()
^next:
}) : () -> ()

// -----

"my.f"() ({
^entry:
  "my.br"()[^entry] : () -> ()
}) : () -> ()

// -----

"my.f"() ({
  "my.br"()[^next] : () -> ()
^next:
  %0 = "builtin.unrealized_conversion_cast"() : () -> i1
}) : () -> ()

// -----

"my.f"() ({
  "my.end"() : () -> ()
^loop:
  %0 = "builtin.unrealized_conversion_cast"()[^loop] : () -> i1
}) : () -> ()
