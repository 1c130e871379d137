// RUN: opt %s --canonicalize

func.func @known(%x: i32) -> i32 {
  %false = arith.constant false
  %c7 = arith.constant 7 : index
  scf.if %false {
    "my.never"() : () -> ()
  }
  %0 = scf.index_switch %c7 -> i32
  case 1 {
    scf.yield %x : i32
  }
  default {
    %1 = scf.execute_region -> i32 {
      %2 = "my.a"() : () -> i32
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func @results(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %0:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %a = "my.a"() : () -> i32
    scf.yield %x, %x, %a, %a, %a : i32, i32, i32, i32, i32
  } else {
    scf.yield %x, %y, %y, %x, %y : i32, i32, i32, i32, i32
  }
  return %0#0, %0#1, %0#2, %0#4 : i32, i32, i32, i32
}

func.func @negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "my.no"() : () -> ()
  } else {
    "my.yes"(%c) : (i1) -> ()
  }
  return
}

func.func @neighbours(%c: i1) -> i32 {
  %0 = scf.if %c -> i32 {
    %a = "my.a"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "my.b"() : () -> i32
    scf.yield %b : i32
  }
  %1 = scf.if %c -> i32 {
    %a = "my.c"(%0) : (i32) -> i32
    scf.yield %a : i32
  } else {
    scf.yield %0 : i32
  }
  return %1 : i32
}

func.func @nested(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "my.a"() : () -> ()
    } else {
    }
  }
  return
}

func.func @rounds(%x: f32) -> (f32, f32, f32) {
  %low = arith.constant -1 : i8
  %high = arith.constant 100 : i8
  %step = arith.constant 101 : i8
  %0 = scf.for %i = %low to %high step %step iter_args(%v = %x) -> f32 : i8 {
    %n = "my.once"(%i, %v) : (i8, f32) -> f32
    scf.yield %n : f32
  }
  %1 = scf.for unsigned %i = %low to %high step %step iter_args(%v = %x) -> f32 : i8 {
    %n = "my.never"(%v) : (f32) -> f32
    scf.yield %n : f32
  }
  %2 = scf.for %i = %low to %high step %high iter_args(%v = %x) -> f32 : i8 {
    %n = "my.twice"(%v) : (f32) -> f32
    scf.yield %n : f32
  }
  return %0, %1, %2 : f32, f32, f32
}

func.func @carried(%n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %zero = arith.constant 0 : index
  %0:5 = scf.for %i = %zero to %n step %n iter_args(%same = %x, %a = %y, %b = %y, %unused = %x, %last = %x)
      -> (f32, f32, f32, f32, f32) {
    %next = "my.a"(%same, %a, %b) : (f32, f32, f32) -> f32
    scf.yield %same, %next, %next, %y, %y : f32, f32, f32, f32, f32
  }
  return %0#0, %0#1, %0#2, %0#4 : f32, f32, f32, f32
}

func.func @while(%x: i32, %y: i32) -> (i32, i32) {
  %0:3 = scf.while (%a = %x, %same = %y) : (i32, i32) -> (i32, i32, i1) {
    %go = "my.test"(%a, %same) : (i32, i32) -> i1
    scf.condition(%go) %a, %same, %go : i32, i32, i1
  } do {
  ^bb0(%a: i32, %same: i32, %go: i1):
    %next = "my.step"(%a, %go) : (i32, i1) -> i32
    scf.yield %next, %same : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

func.func @blocks(%c: i1) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^a, ^b
  ^a:
    %a = "my.a"() : () -> i32
    scf.yield %a : i32
  ^b:
    %b = "my.b"() : () -> i32
    scf.yield %b : i32
  }
  scf.execute_region no_inline {
    "my.kept"() : () -> ()
    scf.yield
  }
  return %0 : i32
}

func.func @grids(%n: index) {
  %four = arith.constant 4 : index
  scf.parallel (%i, %j) = (%four, %n) to (%n, %n) step (%four, %four) {
    "my.never"() : () -> ()
  }
  scf.forall (%i, %j) in (%four, %n) {
    "my.a"(%i, %j) : (index, index) -> ()
  }
  return
}
