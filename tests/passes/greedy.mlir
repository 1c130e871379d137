// RUN: opt %s --split-input-file --canonicalize
// RUN: opt %s --split-input-file "--canonicalize=region-simplify=normal max-iterations=-1 top-down=true"

func.func @constants(%c: i1, %x: i32) {
  %first = arith.constant 1 : i32
  %second = arith.constant 2 : i32
  "my.use"(%first, %second) : (i32, i32) -> ()
  scf.if %c {
    %again = arith.constant 2 : i32
    %hoisted = arith.constant 7 : i32
    %folded = arith.addi %again, %hoisted : i32
    %commuted = arith.muli %folded, %x : i32
    "my.use"(%commuted, %hoisted) : (i32, i32) -> ()
  }
  "my.region"() ({
    "my.before"() : () -> ()
    %stays_inside = arith.constant 1 : i32
    "my.use"(%stays_inside) : (i32) -> ()
  }) : () -> ()
  return
}

// -----

func.func @dead(%m: memref<f32>, %a: index, %b: index, %c: index) {
  %unknown = "my.op"() : () -> f32
  %0 = math.exp %unknown : f32
  %1 = memref.alloc() : memref<f32>
  scf.for %i = %a to %b step %c {
    scf.for %j = %a to %b step %c {
      %2 = memref.load %m[] : memref<f32>
      %3 = arith.addf %2, %0 : f32
    }
  }
  scf.for %i = %a to %b step %c {
    scf.for %j = %a to %b step %c {
      memref.store %unknown, %m[] : memref<f32>
    }
  }
  return
}

// -----

func.func @arguments(%x: i32, %flag: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%idle: i32, %needed: i32):
  %only_feeds_itself = arith.muli %idle, %idle : i32
  %next = "my.step"(%needed) : (i32) -> i32
  cf.switch %flag : i32, [
    default: ^loop(%only_feeds_itself, %next : i32, i32),
    1: ^exit(%idle : i32),
    2: ^loop(%x, %flag : i32, i32)
  ]
^exit(%unused: i32):
  "my.exit"() : () -> ()
  return
^unreachable:
  "my.op"() : () -> ()
  cf.br ^unreachable
}
