// RUN: opt %s --split-input-file

func.func @for_of_floats(%x: f32) {
  scf.for %i = %x to %x step %x : f32 {}
  return
}

// -----

func.func @for_with_too_few_types(%n: index, %x: f32) {
  scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> f32 {}
  return
}

// -----

func.func @for_up_to_its_own_variable(%n: index) {
  scf.for %i = %n to %i step %n {}
  return
}

// -----

func.func @for_without_initial_value(%n: index) {
  %r = "scf.for"(%n, %n, %n) ({
  ^body(%i: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @for_counts_in_another_type(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^body(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @for_starts_with_another_type(%n: index, %k: i32) {
  %r = "scf.for"(%n, %n, %n, %k) ({
  ^body(%i: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, i32) -> f32
  return
}

// -----

func.func @for_carries_too_much(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^body(%i: index, %a: f32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @for_yields_nothing(%n: index, %x: f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {}
  return
}

// -----

func.func @for_ends_otherwise(%n: index) {
  "scf.for"(%n, %n, %n) ({
  ^body(%i: index):
    "my.end"() : () -> ()
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @yield_elsewhere() {
  "my.op"() ({
    scf.yield
  }) : () -> ()
  return
}

// -----

func.func @while_without_condition() {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @while_without_yield(%c: i1) {
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}

// -----

func.func @while_takes_too_much(%c: i1) {
  scf.while : () -> () { ^test(%a: f32): scf.condition(%c) } do { scf.yield }
  return
}

// -----

func.func @while_yields_another_type(%c: i1, %x: f32) {
  scf.while (%a = %x) : (f32) -> () { scf.condition(%c) } do { scf.yield %c : i1 }
  return
}

// -----

func.func @while_hands_on_too_much(%c: i1, %x: f32) {
  scf.while : () -> () { scf.condition(%c) %x : f32 } do { scf.yield }
  return
}

// -----

func.func @while_body_takes_too_little(%c: i1, %x: f32) {
  %r = scf.while : () -> f32 { scf.condition(%c) %x : f32 } do { scf.yield }
  return
}

// -----

func.func @if_without_else(%c: i1, %x: f32) {
  %r = scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @if_yields_another_type(%c: i1, %x: f32) {
  %r = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %c : i1 }
  return
}

// -----

func.func @if_with_arguments(%c: i1) {
  scf.if %c { ^then(%a: f32): scf.yield }
  return
}

// -----

func.func @switch_lacks_a_region(%n: index) {
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @switch_repeats_a_case(%n: index) {
  scf.index_switch %n case 2 { scf.yield } case 1 { scf.yield } case 2 { scf.yield } default {}
  return
}

// -----

func.func @switch_ends_otherwise(%n: index) {
  scf.index_switch %n case 1 { "my.end"() : () -> () } default {}
  return
}

// -----

func.func @switch_yields_too_much(%n: index) {
  scf.index_switch %n default { scf.yield %n : index }
  return
}

// -----

func.func @execute_nothing() {
  scf.execute_region {}
  return
}

// -----

func.func @execute_with_arguments() {
  scf.execute_region { ^entry(%a: f32): scf.yield }
  return
}

// -----

func.func @execute_yields_another_type(%k: i32) {
  %r = scf.execute_region -> f32 {
    cf.br ^end
  ^end:
    scf.yield %k : i32
  }
  return
}

// -----

func.func @parallel_lacks_a_bound(%n: index) {
  scf.parallel (%i, %j) = (%n) to (%n, %n) step (%n, %n) {}
  return
}

// -----

func.func @parallel_without_loops() {
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @parallel_stands_still(%n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) {}
  return
}

// -----

func.func @parallel_takes_nothing(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_counts_in_floats(%n: index) {
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%i: f32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_ends_otherwise(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) { scf.yield }
  return
}

// -----

func.func @parallel_does_not_reduce(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {}
  return
}

// -----

func.func @parallel_starts_with_too_much(%n: index, %x: f32) {
  "scf.parallel"(%n, %n, %n, %x) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^body(%i: index):
    scf.reduce
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @reduce_of_another_type(%n: index, %x: f32, %k: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%k : i32) { ^combine(%a: i32, %b: i32): scf.reduce.return %a : i32 }
  }
  return
}

// -----

func.func @reduce_takes_one(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) { ^combine(%a: f32): scf.reduce.return %a : f32 }
  }
  return
}

// -----

func.func @reduce_ends_otherwise(%n: index, %x: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) { ^combine(%a: f32, %b: f32): "my.end"() : () -> () }
  }
  return
}

// -----

func.func @reduce_returns_another_type(%n: index, %x: f32, %k: i32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%a: f32, %b: f32):
      scf.reduce.return %k : i32
    }
  }
  return
}

// -----

func.func @forall_lacks_a_bound() {
  scf.forall (%i, %j) in (4) {}
  return
}

// -----

func.func @forall_has_a_spare_operand(%n: index) {
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>,
      staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^body(%i: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}

// -----

func.func @forall_takes_nothing() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>,
      staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @forall_lacks_a_result(%t: tensor<8xf32>) {
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>,
      staticLowerBound = array<i64>, staticUpperBound = array<i64>, staticStep = array<i64>}> ({
  ^body(%out: tensor<8xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<8xf32>) -> ()
  return
}

// -----

func.func @forall_shares_a_scalar(%x: f32) {
  %r = scf.forall () in () shared_outs(%out = %x) -> f32 {}
  return
}

// -----

func.func @forall_maps_too_little() {
  scf.forall (%i, %j) in (4, 4) {} {mapping = [#gpu.block<x>]}
  return
}

// -----

func.func @forall_has_two_masks() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.block<x>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

func.func @forall_maps_to_a_number() {
  scf.forall (%i) in (4) {} {mapping = [0]}
  return
}

// -----

func.func @in_parallel_computes() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      %one = arith.constant 1 : index
    }
  }
  return
}

// -----

func.func @in_parallel_writes_elsewhere(%t: tensor<8xf32>) {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  }
  return
}
