// RUN: opt %s --split-input-file --inline=default-pipeline=
// RUN: opt %s --split-input-file --inline

func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func private @fourth(%x: i32) -> i32 {
  %0 = call @square(%x) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}
func.func private @never_called() { return }
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @fourth(%three) : (i32) -> i32
  return %0 : i32
}

// -----

func.func private @choose(%c: i1, %x: f32) -> f32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = math.exp %x : f32
  return %0 : f32
^b:
  %1 = math.sin %x : f32
  return %1 : f32
}
func.func @blocks(%c: i1, %x: f32) -> f32 {
  %0 = call @choose(%c, %x) : (i1, f32) -> f32
  %1 = scf.if %c -> f32 {
    %has_only_one_block = func.call @choose(%c, %0) : (i1, f32) -> f32
    scf.yield %has_only_one_block : f32
  } else {
    scf.yield %x : f32
  }
  return %1 : f32
}

// -----

func.func private @declared()
func.func private @recursive() { call @recursive() : () -> ()  return }
func.func private @barred() attributes {no_inline} { return }
func.func private @unknown() { "my.op"() : () -> ()  return }
func.func private @plain() { call @declared() : () -> ()  return }
func.func @stay() {
  call @recursive() : () -> ()
  call @barred() : () -> ()
  call @unknown() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @plain() : () -> ()
  return
}

// -----

// The argument is a symbol in its own function, but would be none in the loop.
func.func private @clear(%m: memref<?xf32>, %i: index, %x: f32) {
  affine.store %x, %m[symbol(%i)] : memref<?xf32>
  return
}
func.func @symbols(%m: memref<?xf32>, %k: index, %n: index, %x: f32) {
  call @clear(%m, %n, %x) : (memref<?xf32>, index, f32) -> ()
  scf.for %i = %k to %n step %k {
    func.call @clear(%m, %i, %x) : (memref<?xf32>, index, f32) -> ()
  }
  return
}
