// RUN: opt %s

"my.function"() ({
^start(%flag: i1):
  "my.branch"(%flag)[^loop, ^exit, ^exit] : (i1) -> ()
^loop(%i: index, %j: index):
  "my.branch"(%i)[^exit, ^0] : (index) -> ()
^0():
  "my.branch"()[^loop] <{weight = 1}> : () -> ()
^unreachable:
  "my.return"() : () -> ()
^exit:
  "my.scope"() ({
    "my.branch"()[^exit] : () -> ()
  ^exit:
    "my.return"() <[]> : () -> ()
  }) : () -> ()
}) : () -> ()
