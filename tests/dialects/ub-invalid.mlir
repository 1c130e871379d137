// RUN: opt %s --split-input-file

func.func @no_poison() {
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @more_after_the_end() {
  ub.unreachable
  return
}
