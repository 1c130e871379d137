// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt -
// RUN: opt %s --emit-bytecode | opt - --mlir-print-op-generic

func.func @for(%n: index, %k: i32, %x: f32) {
  scf.for %i = %n to %n step %n {
  } {my.unroll}
  %sum = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x) -> f32 : i32 {
    scf.yield %a : f32
  }
  %two:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %k) -> (f32, i32) {
    scf.yield %a, %b : f32, i32
  }
  return
}

func.func @while(%c: i1, %k: i32, %x: f32) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %last = scf.while (%a = %k) : (i32) -> f32 {
    scf.condition(%c) {my.likely} %x : f32
  } do {
  ^body(%b: f32):
    scf.yield %k : i32
  } attributes {my.unroll}
  return
}

func.func @branches(%c: i1, %n: index, %x: f32) {
  scf.if %c {
  }
  scf.if %c {
  } else {
  } {my.likely}
  %either = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  scf.index_switch %n
  default {
  }
  scf.index_switch %n {my.table}
  case 1 {
    scf.yield
  }
  default {
  }
  %chosen:2 = scf.index_switch %n -> f32, i1
  case -3 {
    scf.yield %x, %c : f32, i1
  }
  case 7 {
    scf.yield %x, %c : f32, i1
  }
  default {
    scf.yield %x, %c : f32, i1
  }
  return
}

func.func @execute_region(%x: f32) {
  scf.execute_region {
    scf.yield
  } {my.once}
  %y = scf.execute_region -> f32 no_inline {
    cf.br ^end(%x : f32)
  ^end(%z: f32):
    scf.yield %z : f32
  }
  return
}

func.func @parallel(%n: index, %k: i32, %x: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {my.tiled}
  %both:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %k) -> (f32, i32) {
    scf.reduce(%x, %k : f32, i32) {
    ^combine(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^combine(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  return
}

func.func @forall(%n: index, %part: tensor<1xf32>, %whole: tensor<8xf32>) {
  scf.forall (%i, %j) in (4, %n) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>, #gpu.mask<3>]}
  scf.forall (%i, %j) = (1, %n) to (%n, 9) step (2, %n) {
    scf.forall.in_parallel {
    }
  }
  %filled = scf.forall (%i) in (8) shared_outs(%out = %whole) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    } {my.racy}
  }
  return
}
