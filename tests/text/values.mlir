// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic

// A region is numbered before those inside it. In generic syntax those go last first, and no number recurs.
module @first {
  %one, %pair:2 = "my.three"() : () -> (i1, i2, i3)
  "my.use"(%pair#1, %one#0, %pair, %below) : (i3, i1, i2, i8) -> ()
  "my.regions"() ({
  ^entry(%a: i1):
    %inner = "my.value"(%a, %one) : (i1, i1) -> i1
  }, {}, {
  ^empty:
  }, {
    %inner = "my.value"() : () -> i1
  }) : () -> ()
  %below = "my.value"() : () -> i8
}
module @"the second" attributes {my.flag, sym_visibility = "private"} {
  %x-y.$ = builtin.unrealized_conversion_cast to i1
  %7:2 = unrealized_conversion_cast %x-y.$, %x-y.$ : i1, i1 to f32, f64 {note}
  "my.outside_builtin"() ({
    %cast = builtin.unrealized_conversion_cast to i1
    builtin.module {}
  }) : () -> ()
}
