// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt crashes on these, prints text that loses something or does not parse, or reports twice

func.func @kept(%v: vector<2xf32>, %mask: vector<2xi1>) {
  %0 = vector.outerproduct %v, %v {tag} : vector<2xf32>, vector<2xf32>
  %1:2 = vector.mask %mask { vector.yield %v, %v : vector<2xf32>, vector<2xf32> } : vector<2xi1> -> (vector<2xf32>, vector<2xf32>)
  return
}

// -----

func.func @extract_result(%v: vector<2x3xf32>) {
  vector.extract %v[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @too_many_elements(%v: vector<1000000000000xf32>) {
  vector.to_elements %v : vector<1000000000000xf32>
  return
}

// -----

func.func @outerproduct_of_another_scalability(%v: vector<[2]xf32>, %x: f32) {
  "vector.outerproduct"(%v, %x) : (vector<[2]xf32>, f32) -> vector<2xf32>
  return
}

// -----

func.func @transfer_of_elements_of_rank_0(%v: vector<f32>, %m: memref<vector<f32>>) {
  vector.transfer_write %v, %m[] : vector<f32>, memref<vector<f32>>
  return
}

// -----

func.func @nothing_to_print_before_results() {
  vector.print
  %0 = vector.vscale
  vector.print
  %1:2, %2 = "my.op"() : () -> (i1, i1, i1)
  vector.print
    %2 : i1
  return
}
