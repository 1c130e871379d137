// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt drops what a terminator or a region says, prints what it cannot read, or lacks the dialect

func.func @terminator_with_an_attribute(%c: i1) {
  scf.if %c { scf.yield {my.note} }
  return
}

// -----

func.func @case_with_an_argument(%n: index) {
  scf.index_switch %n case 1 { ^one(%a: f32): scf.yield } default {}
  return
}

// -----

func.func @unknown_mapping_and_writer() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      "my.write"(%i) : (index) -> ()
    }
  } {mapping = [#my.core]}
  return
}

// -----

func.func @parallel_lacks_a_bound(%n: index) {
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
  ^body(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}
