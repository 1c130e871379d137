// RUN: opt %s --canonicalize

func.func @known(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %false, ^a(%x : i32), ^b(%y : i32)
^a(%p: i32):
  "my.a"() : () -> ()
  cf.br ^b(%p : i32)
^b(%q: i32):
  cf.br ^c
^c:
  return %q : i32
}

func.func @relays(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^swap(%x, %y : i32, i32), ^work
^work:
  "my.a"() : () -> ()
  cf.cond_br %d, ^swap(%y, %y : i32, i32), ^end(%x, %x : i32, i32)
^swap(%a: i32, %b: i32):
  cf.br ^end(%b, %a : i32, i32)
^end(%p: i32, %q: i32):
  %0 = arith.subi %p, %q : i32
  return %0 : i32
}

func.func @one_successor(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^end(%x : i32), ^end(%y : i32)
^end(%p: i32):
  return %p : i32
}

func.func @tested_twice(%c: i1) {
  cf.cond_br %c, ^again, ^no
^again:
  "my.a"(%c) : (i1) -> ()
  cf.cond_br %c, ^yes, ^no
^yes:
  "my.yes"() : () -> ()
  return
^no:
  "my.no"(%c) : (i1) -> ()
  return
}

func.func @promised(%c: i1) {
  cf.cond_br %c, ^never, ^always
^never:
  ub.unreachable
^always:
  return
}

func.func @known_case(%x: i32, %y: i32) -> i32 {
  %flag = arith.constant -1 : i8
  cf.switch %flag : i8, [default: ^end(%x : i32), 1: ^end(%x : i32), -1: ^end(%y : i32)]
^end(%p: i32):
  return %p : i32
}

func.func @cases(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^end(%x : i32), 1: ^end(%x : i32), 2: ^relay, 3: ^work]
^relay:
  cf.br ^end(%y : i32)
^work:
  %0 = "my.a"() : () -> i32
  cf.br ^end(%0 : i32)
^end(%p: i32):
  return %p : i32
}

func.func @forever() {
  cf.br ^loop
^loop:
  cf.br ^loop
}
