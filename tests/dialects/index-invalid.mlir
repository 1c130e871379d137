// RUN: opt %s --split-input-file

func.func @integer_operand(%i: i32) {
  %0 = "index.add"(%i, %i) : (i32, i32) -> index
  return
}

// -----

func.func @integer_constant() {
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}

// -----

func.func @number_for_truth() {
  %0 = index.bool.constant 2
  return
}

// -----

func.func @predicate(%a: index) {
  %0 = index.cmp less(%a, %a)
  return
}

// -----

func.func @cast_without_index(%i: i32) {
  %0 = index.casts %i : i32 to i64
  return
}

// -----

func.func @cast_of_index_alone(%a: index) {
  %0 = index.castu %a : index to index
  return
}

// -----

func.func @cast_to_float(%a: index) {
  %0 = index.casts %a : index to f32
  return
}
