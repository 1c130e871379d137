// RUN: opt %s --split-input-file

func.func @condition(%a: i32) {
  "cf.assert"(%a) <{msg = ""}> : (i32) -> ()
  return
}

// -----

func.func @message(%c: i1) {
  "cf.assert"(%c) : (i1) -> ()
  return
}

// -----

func.func @operand_count() {
  cf.br ^end
^end(%a: i32):
  return
}

// -----

func.func @operand_type(%c: i1) {
  cf.cond_br %c, ^end(%c : i1), ^end(%c : i1)
^end(%a: i32):
  return
}

// -----

func.func @weight_count(%c: i1) {
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @weights_of_zero(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @flag(%x: f32) {
  cf.switch %x : f32, [default: ^end]
^end:
  return
}

// -----

func.func @default_missing(%a: i32) {
  cf.switch %a : i32, [1: ^end]
^end:
  return
}

// -----

func.func @case_operands(%a: i32) {
  cf.switch %a : i32, [default: ^end, 1: ^end(%a : i32)]
^end:
  return
}

// -----

func.func @case_type(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @case_count(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<2xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @case_segments(%a: i32) {
  "cf.switch"(%a)[^end, ^end] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
