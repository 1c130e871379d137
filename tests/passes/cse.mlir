// RUN: opt %s --split-input-file --cse

func.func @operands(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %commuted = arith.addi %y, %x : i32
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %a = arith.subi %sum, %y : i32
  %b = arith.subi %commuted, %y : i32
  %c = arith.subi %y, %sum : i32
  %dies_later = arith.muli %x, %x : i32
  %dead = arith.muli %dies_later, %x : i32
  return %commuted, %flagged, %a, %b, %c : i32, i32, i32, i32, i32
}

// -----

func.func @memory(%m: memref<f32>, %c: i1) {
  %0 = memref.load %m[] : memref<f32>
  %fresh = memref.alloc() : memref<f32>
  %other = memref.alloc() : memref<f32>
  %unused = memref.alloc() : memref<f32>
  %same = memref.load %m[] : memref<f32>
  scf.if %c {
    %in_another_block = memref.load %m[] : memref<f32>
    memref.store %in_another_block, %fresh[] : memref<f32>
  }
  %after_a_write = memref.load %m[] : memref<f32>
  "my.use"(%0, %same, %after_a_write, %other) : (f32, f32, f32, memref<f32>) -> ()
  %after_the_unknown = memref.load %m[] : memref<f32>
  scf.if %c {
    %only_read = memref.load %m[] : memref<f32>
  }
  memref.store %after_the_unknown, %m[] : memref<f32>
  return
}

// -----

func.func @scopes(%c: i1, %x: f32) -> f32 {
  %0 = math.exp %x : f32
  "my.region"(%0) ({
    %not_carried_in = math.exp %x : f32
    %again = math.exp %x : f32
    "my.use"(%not_carried_in, %again) : (f32, f32) -> ()
  }) : (f32) -> ()
  cf.cond_br %c, ^left, ^right
^left:
  %1 = math.exp %x : f32
  %2 = math.sin %1 : f32
  return %2 : f32
^right:
  %not_dominated = math.sin %0 : f32
  return %not_dominated : f32
^unreachable:
  %3 = math.exp %x : f32
  return %3 : f32
}

// -----

func.func @regions(%c: i1, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %0 = scf.if %c -> f32 { %e = math.exp %x : f32  scf.yield %e : f32 } else { scf.yield %x : f32 }
  %1 = scf.if %c -> f32 { %e = math.exp %y : f32  scf.yield %e : f32 } else { scf.yield %x : f32 }
  %2 = scf.if %c -> f32 { %e = math.exp %y : f32  scf.yield %e : f32 } else { scf.yield %x : f32 }
  %3 = scf.if %c -> f32 { %e = math.exp %x : f32  scf.yield %e : f32 } else { scf.yield %x : f32 }
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// -----

// A graph, in which uses may come first.
"my.use"(%1, %cycle) : (i8, i8) -> ()
%0 = arith.constant 1 : i8
%1 = arith.constant 1 : i8
%cycle = arith.addi %cycle, %0 : i8
