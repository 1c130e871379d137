// versions: 0 1 2 3 4 5 6
module @outer {
  "t.early"(%late#1) : (f32) -> ()
  "t.captures"() ({
    %inner = "t.a"(%late#0) : (i32) -> i1
    "t.deeper"() ({
      "t.b"(%inner, %late#1) : (i1, f32) -> ()
    }) : () -> ()
  }, {}, {
  ^entry(%x: i8 loc(unknown), %y: i16 loc("y")):
    "t.branch"(%x)[^second, ^third] : (i8) -> ()
  ^second(%z: i8):
    "t.branch"(%y, %z)[^second] : (i16, i8) -> ()
  ^third:
    "undotted"() : () -> ()
  }) : () -> ()
  %late:2 = "t.pair"() : () -> (i32, f32)
  "t.alone"() ({
    %own = "t.a"() : () -> i1
    "t.many.dots"(%own) : (i1) -> ()
  }, {
  ^entry(%other: i64):
    "t.b"(%other) : (i64) -> ()
  }) : () -> ()
}
