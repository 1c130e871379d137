// versions: 3 6
// The parser reverses the uses that come before a definition, and makes an op only after those inside it.
"t.a"(%all, %pair#1) : (i1, i16) -> ()
"t.b"(%all, %all, %pair#1) : (i1, i1, i16) -> ()
"t.c"(%all, %few, %few, %few) : (i1, i32, i32, i32) -> ()
%all = "t.def"() : () -> i1
%pair:2 = "t.def"() : () -> (i8, i16)
%few = "t.def"() : () -> i32
"t.d"(%few, %few, %few, %few, %few, %all) : (i32, i32, i32, i32, i32, i1) -> ()
"t.f"() ({
^entry(%x: i1, %y: i1):
  "t.outer"(%y) ({
    "t.first"(%y) : (i1) -> ()
    "t.second"(%y) : (i1) -> ()
  }) : (i1) -> ()
  "t.rest"(%y, %y, %y, %y, %y, %y) : (i1, i1, i1, i1, i1, i1) -> ()
}) : () -> ()
