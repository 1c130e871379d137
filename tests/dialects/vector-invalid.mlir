// RUN: opt %s --split-input-file

func.func @broadcast_element(%n: i32) {
  vector.broadcast %n : i32 to vector<2xf32>
  return
}

// -----

func.func @broadcast_rank(%g: vector<2x3xf32>) {
  vector.broadcast %g : vector<2x3xf32> to vector<3xf32>
  return
}

// -----

func.func @broadcast_size(%v2: vector<2xf32>) {
  vector.broadcast %v2 : vector<2xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_scalable_one(%s1: vector<[1]xf32>) {
  vector.broadcast %s1 : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @from_elements_count(%x: f32) {
  vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @from_elements_scalable(%x: f32) {
  vector.from_elements %x : vector<[1]xf32>
  return
}

// -----

func.func @to_elements_count(%v2: vector<2xf32>) {
  "vector.to_elements"(%v2) : (vector<2xf32>) -> f32
  return
}

// -----

func.func @to_elements_of_a_scalar(%x: f32) {
  vector.to_elements %x : f32
  return
}

// -----

func.func @step_rank() {
  vector.step : vector<2x2xindex>
  return
}

// -----

func.func @extract_operands(%v2: vector<2xf32>, %i: index) {
  "vector.extract"(%v2, %i) <{static_position = array<i64: 0>}> : (vector<2xf32>, index) -> f32
  return
}

// -----

func.func @extract_positions(%v2: vector<2xf32>) {
  vector.extract %v2[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract_outside(%v2: vector<2xf32>) {
  vector.extract %v2[2] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract_rank_0(%v2: vector<2xf32>) {
  vector.extract %v2[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @insert_outside(%x: f32, %v2: vector<2xf32>) {
  vector.insert %x, %v2[-2] : f32 into vector<2xf32>
  return
}

// -----

func.func @insert_rank(%x: f32, %g: vector<2x3xf32>) {
  vector.insert %x, %g[0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @insert_rank_0(%u: vector<f32>, %v2: vector<2xf32>) {
  vector.insert %u, %v2[0] : vector<f32> into vector<2xf32>
  return
}

// -----

func.func @extract_slice_lengths(%g: vector<2x3xf32>) {
  vector.extract_strided_slice %g {offsets = [0], sizes = [1, 1], strides = [1]} : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @extract_slice_rank(%v2: vector<2xf32>) {
  vector.extract_strided_slice %v2 {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<2xf32> to vector<2xf32>
  return
}

// -----

func.func @extract_slice_stride(%v4: vector<4xf32>) {
  vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @extract_slice_empty(%v4: vector<4xf32>) {
  vector.extract_strided_slice %v4 {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @extract_slice_outside(%v4: vector<4xf32>) {
  vector.extract_strided_slice %v4 {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @extract_slice_scalable(%s: vector<[4]xf32>) {
  vector.extract_strided_slice %s {offsets = [0], sizes = [1], strides = [1]} : vector<[4]xf32> to vector<[1]xf32>
  return
}

// -----

func.func @extract_slice_result(%v4: vector<4xf32>) {
  vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @insert_slice_offsets(%v2: vector<2xf32>, %g: vector<2x3xf32>) {
  vector.insert_strided_slice %v2, %g {offsets = [0], strides = [1]} : vector<2xf32> into vector<2x3xf32>
  return
}

// -----

func.func @insert_slice_strides(%v2: vector<2xf32>, %g: vector<2x3xf32>) {
  vector.insert_strided_slice %v2, %g {offsets = [0, 0], strides = [1, 1]} : vector<2xf32> into vector<2x3xf32>
  return
}

// -----

func.func @insert_slice_rank(%g: vector<2x3xf32>, %v4: vector<4xf32>) {
  vector.insert_strided_slice %g, %v4 {offsets = [0], strides = [1, 1]} : vector<2x3xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_slice_leading_offset(%v2: vector<2xf32>, %g: vector<2x3xf32>) {
  vector.insert_strided_slice %v2, %g {offsets = [2, 0], strides = [1]} : vector<2xf32> into vector<2x3xf32>
  return
}

// -----

func.func @insert_slice_outside(%v2: vector<2xf32>, %g: vector<2x3xf32>) {
  vector.insert_strided_slice %v2, %g {offsets = [0, 2], strides = [1]} : vector<2xf32> into vector<2x3xf32>
  return
}

// -----

func.func @insert_slice_mixed(%v4: vector<4xf32>, %s: vector<[4]xf32>) {
  vector.insert_strided_slice %v4, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @insert_slice_scalable(%s1: vector<[1]xf32>, %s: vector<[4]xf32>) {
  vector.insert_strided_slice %s1, %s {offsets = [0], strides = [1]} : vector<[1]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @scalable_extract_position(%s: vector<[4]xf32>) {
  vector.scalable.extract %s[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @scalable_insert_position(%v2: vector<2xf32>, %s: vector<[4]xf32>) {
  vector.scalable.insert %v2, %s[3] : vector<2xf32> into vector<[4]xf32>
  return
}

// -----

func.func @scalable_insert_fixed(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  vector.scalable.insert %v2, %v4[0] : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @shuffle_nothing(%v2: vector<2xf32>) {
  vector.shuffle %v2, %v2 [] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @shuffle_rows(%g: vector<2x3xf32>, %h: vector<3x2xf32>) {
  vector.shuffle %g, %h [0] : vector<2x3xf32>, vector<3x2xf32>
  return
}

// -----

func.func @shuffle_outside(%v2: vector<2xf32>, %v3: vector<3xf32>) {
  vector.shuffle %v2, %v3 [5] : vector<2xf32>, vector<3xf32>
  return
}

// -----

func.func @shuffle_result(%v2: vector<2xf32>) {
  "vector.shuffle"(%v2, %v2) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @interleave_result(%v2: vector<2xf32>) {
  vector.interleave %v2, %v2 : vector<2xf32> -> vector<3xf32>
  return
}

// -----

func.func @deinterleave_odd(%v3: vector<3xf32>) {
  vector.deinterleave %v3 : vector<3xf32> -> vector<2xf32>
  return
}

// -----

func.func @deinterleave_result(%v4: vector<4xf32>) {
  vector.deinterleave %v4 : vector<4xf32> -> vector<3xf32>
  return
}

// -----

func.func @transpose_permutation(%g: vector<2x3xf32>) {
  vector.transpose %g, [1, 1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @transpose_result(%g: vector<2x3xf32>) {
  vector.transpose %g, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @shape_cast_count(%g: vector<2x3xf32>) {
  vector.shape_cast %g : vector<2x3xf32> to vector<4xf32>
  return
}

// -----

func.func @shape_cast_scalable(%s: vector<[4]xf32>) {
  vector.shape_cast %s : vector<[4]xf32> to vector<4xf32>
  return
}

// -----

func.func @bitcast_leading(%g: vector<2x3xf32>) {
  vector.bitcast %g : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @bitcast_bits(%v2: vector<2xf32>) {
  vector.bitcast %v2 : vector<2xf32> to vector<2xf16>
  return
}

// -----

func.func @fma_integers(%n2: vector<2xi32>) {
  vector.fma %n2, %n2, %n2 : vector<2xi32>
  return
}

// -----

func.func @reduction_rank(%g: vector<2x3xf32>) {
  vector.reduction <add>, %g : vector<2x3xf32> into f32
  return
}

// -----

func.func @reduction_of_floats(%v2: vector<2xf32>) {
  vector.reduction <xor>, %v2 : vector<2xf32> into f32
  return
}

// -----

func.func @reduction_of_integers(%n2: vector<2xi32>) {
  vector.reduction <maximumf>, %n2 : vector<2xi32> into i32
  return
}

// -----

func.func @multi_reduction_result(%g: vector<2x3xf32>, %v2: vector<2xf32>) {
  vector.multi_reduction <add>, %g, %v2 [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @scan_dimension(%g: vector<2x3xf32>, %v2: vector<2xf32>) {
  vector.scan <add>, %g, %v2 {inclusive = true, reduction_dim = 2} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_initial_value(%g: vector<2x3xf32>, %v2: vector<2xf32>) {
  vector.scan <add>, %g, %v2 {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_kind(%g: vector<2x3xf32>, %v2: vector<2xf32>) {
  vector.scan <or>, %g, %v2 {inclusive = true, reduction_dim = 1} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct_operands(%v2: vector<2xf32>) {
  vector.outerproduct %v2 : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct_rank(%v2: vector<2xf32>, %g: vector<2x3xf32>) {
  vector.outerproduct %v2, %g : vector<2xf32>, vector<2x3xf32>
  return
}

// -----

func.func @outerproduct_scalable(%s: vector<[4]xf32>, %v2: vector<2xf32>) {
  vector.outerproduct %s, %v2 : vector<[4]xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct_result(%v2: vector<2xf32>, %v3: vector<3xf32>) {
  "vector.outerproduct"(%v2, %v3) : (vector<2xf32>, vector<3xf32>) -> vector<3x2xf32>
  return
}

// -----

func.func @outerproduct_kind(%v2: vector<2xf32>, %x: f32) {
  vector.outerproduct %v2, %x, %v2 {kind = #vector.kind<and>} : vector<2xf32>, f32
  return
}

// -----

func.func @contract_iterator(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_signed(%si: vector<2xsi8>, %n: i32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %si, %si, %n : vector<2xsi8>, vector<2xsi8> into i32
  return
}

// -----

func.func @contract_maps(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [], iterator_types = ["reduction"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_symbols(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k)[s] -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_inputs(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction", "reduction"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_results(%g: vector<2x3xf32>, %v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %g, %v2, %x : vector<2x3xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_projection(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_unused_loop(%v2: vector<2xf32>) {
  vector.contract {indexing_maps = [affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2, %v2, %v2 : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_sizes(%v2: vector<2xf32>, %v3: vector<3xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v2, %v3, %x : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract_result_size(%g: vector<2x3xf32>, %v3: vector<3xf32>) {
  vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %g, %v3, %v3 : vector<2x3xf32>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @contract_no_reduction(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @contract_to_a_scalar(%g: vector<2x3xf32>, %v3: vector<3xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> ()>], iterator_types = ["parallel", "reduction"]} %g, %v3, %x : vector<2x3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract_to_a_vector(%v2: vector<2xf32>, %u: vector<f32>) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v2, %v2, %u : vector<2xf32>, vector<2xf32> into vector<f32>
  return
}

// -----

func.func @contract_kind(%v2: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<minsi>} %v2, %v2, %x : vector<2xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @load_stride(%ms: memref<4xf32, strided<[2]>>, %i: index) {
  vector.load %ms[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @load_rank(%m: memref<?xf32>, %i: index) {
  vector.load %m[%i] : memref<?xf32>, vector<2x3xf32>
  return
}

// -----

func.func @load_element(%mi: memref<?xi32>, %i: index) {
  vector.load %mi[%i] : memref<?xi32>, vector<2xf32>
  return
}

// -----

func.func @load_indices(%m: memref<?xf32>) {
  vector.load %m[] : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @load_alignment(%m: memref<?xf32>, %i: index) {
  vector.load %m[%i] {alignment = 3} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @store_vector_element(%v3: vector<3xf32>, %mv: memref<?xvector<2xf32>>, %i: index) {
  vector.store %v3, %mv[%i] : memref<?xvector<2xf32>>, vector<3xf32>
  return
}

// -----

func.func @maskedload_mask(%m: memref<?xf32>, %i: index, %b3: vector<3xi1>, %v2: vector<2xf32>) {
  vector.maskedload %m[%i], %b3, %v2 : memref<?xf32>, vector<3xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @maskedload_pass_thru(%m: memref<?xf32>, %i: index, %b2: vector<2xi1>, %v3: vector<3xf32>) {
  vector.maskedload %m[%i], %b2, %v3 : memref<?xf32>, vector<2xi1>, vector<3xf32> into vector<2xf32>
  return
}

// -----

func.func @maskedstore_indices(%mm: memref<?x?xf32>, %i: index, %b2: vector<2xi1>, %v2: vector<2xf32>) {
  vector.maskedstore %mm[%i], %b2, %v2 : memref<?x?xf32>, vector<2xi1>, vector<2xf32>
  return
}

// -----

func.func @expandload_scalable(%m: memref<?xf32>, %i: index, %bs: vector<[4]xi1>, %s: vector<[4]xf32>) {
  vector.expandload %m[%i], %bs, %s : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @compressstore_mask(%m: memref<?xf32>, %i: index, %b3: vector<3xi1>, %v2: vector<2xf32>) {
  vector.compressstore %m[%i], %b3, %v2 : memref<?xf32>, vector<3xi1>, vector<2xf32>
  return
}

// -----

func.func @gather_unranked(%tu: tensor<*xf32>, %n2: vector<2xi32>, %b2: vector<2xi1>, %v2: vector<2xf32>) {
  vector.gather %tu[] [%n2], %b2, %v2 : tensor<*xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @gather_indices(%m: memref<?xf32>, %i: index, %n2: vector<2xi32>, %b3: vector<3xi1>, %v3: vector<3xf32>) {
  vector.gather %m[%i] [%n2], %b3, %v3 : memref<?xf32>, vector<2xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @scatter_mask(%m: memref<?xf32>, %i: index, %n2: vector<2xi32>, %b3: vector<3xi1>, %v2: vector<2xf32>) {
  vector.scatter %m[%i] [%n2], %b3, %v2 : memref<?xf32>, vector<2xi32>, vector<3xi1>, vector<2xf32>
  return
}

// -----

func.func @read_from_a_vector(%v4: vector<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %v4[%i], %x : vector<4xf32>, vector<2xf32>
  return
}

// -----

func.func @read_without_a_map(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x : memref<?xf32>, vector<2x3xf32>
  return
}

// -----

func.func @read_indices(%m: memref<?xf32>, %x: f32) {
  vector.transfer_read %m[], %x : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_padding(%mc: memref<?xcomplex<f16>>, %i: index, %c: complex<f16>) {
  vector.transfer_read %mc[%i], %c : memref<?xcomplex<f16>>, vector<2xf32>
  return
}

// -----

func.func @read_masked(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {masked = [true]} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_bits(%md: memref<?xf64>, %i: index, %d: f64) {
  vector.transfer_read %md[%i], %d : memref<?xf64>, vector<3xf32>
  return
}

// -----

func.func @read_element_rank(%mg: memref<?xvector<3x2xf32>>, %i: index, %h: vector<3x2xf32>) {
  vector.transfer_read %mg[%i], %h : memref<?xvector<3x2xf32>>, vector<2xf32>
  return
}

// -----

func.func @read_map_results(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i, 0)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_map_symbols(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i)[s] -> (i)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_map_inputs(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_map_constant(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (1)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_map_repeats(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<2x3xf32>
  return
}

// -----

func.func @read_in_bounds(%m: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %m[%i], %x {in_bounds = [true, true]} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read_mask_without_a_shape(%mv: memref<?xvector<2xf32>>, %i: index, %v2: vector<2xf32>, %b2: vector<2xi1>) {
  vector.transfer_read %mv[%i], %v2, %b2 : memref<?xvector<2xf32>>, vector<2xf32>
  return
}

// -----

func.func @read_mask_of_vectors(%mv: memref<?xvector<2xf32>>, %i: index, %v2: vector<2xf32>, %b3: vector<3xi1>) {
  "vector.transfer_read"(%mv, %i, %v2, %b3) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<?xvector<2xf32>>, index, vector<2xf32>, vector<3xi1>) -> vector<3x2xf32>
  return
}

// -----

func.func @read_mask(%m: memref<?xf32>, %i: index, %x: f32, %b3: vector<3xi1>) {
  "vector.transfer_read"(%m, %i, %x, %b3) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, f32, vector<3xi1>) -> vector<2xf32>
  return
}

// -----

func.func @write_broadcast(%v2: vector<2xf32>, %m: memref<?xf32>, %i: index) {
  vector.transfer_write %v2, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<?xf32>
  return
}

// -----

func.func @write_without_a_result(%v2: vector<2xf32>, %t: tensor<?xf32>, %i: index) {
  "vector.transfer_write"(%v2, %t, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<2xf32>, tensor<?xf32>, index) -> ()
  return
}

// -----

func.func @write_with_a_result(%v2: vector<2xf32>, %m: memref<?xf32>, %i: index) {
  "vector.transfer_write"(%v2, %m, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<2xf32>, memref<?xf32>, index) -> tensor<?xf32>
  return
}

// -----

func.func @type_cast_operand_layout(%ms: memref<4xf32, strided<[2]>>) {
  vector.type_cast %ms : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast_result_layout(%m4: memref<4xf32>) {
  vector.type_cast %m4 : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @type_cast_space(%m4: memref<4xf32>) {
  vector.type_cast %m4 : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}

// -----

func.func @type_cast_scalar(%m4: memref<4xf32>) {
  vector.type_cast %m4 : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @type_cast_sizes(%m4: memref<4xf32>) {
  vector.type_cast %m4 : memref<4xf32> to memref<2xvector<2xf32>>
  return
}

// -----

func.func @print_string_and_value(%x: f32) {
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @print_string_and_punctuation() {
  vector.print str "x" punctuation <comma>
  return
}

// -----

func.func @constant_mask_count() {
  vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @constant_mask_outside() {
  vector.constant_mask [3] : vector<2xi1>
  return
}

// -----

func.func @constant_mask_scalable() {
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @constant_mask_zero() {
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @create_mask_count(%i: index) {
  vector.create_mask %i, %i : vector<2xi1>
  return
}

// -----

func.func @mask_terminator(%b2: vector<2xi1>) {
  "vector.mask"(%b2) ({ "my.end"() : () -> () }) : (vector<2xi1>) -> ()
  return
}

// -----

func.func @mask_two_ops(%b2: vector<2xi1>, %v2: vector<2xf32>) {
  vector.mask %b2 { vector.reduction <add>, %v2 : vector<2xf32> into f32 vector.reduction <add>, %v2 : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_other_op(%b2: vector<2xi1>, %v2: vector<2xf32>) {
  vector.mask %b2 { arith.negf %v2 : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return
}

// -----

func.func @mask_result(%b2: vector<2xi1>, %v2: vector<2xf32>) {
  vector.mask %b2 { vector.reduction <add>, %v2 : vector<2xf32> into f32 } : vector<2xi1> -> i32
  return
}

// -----

func.func @mask_yields_another_value(%b2: vector<2xi1>, %v2: vector<2xf32>, %x: f32) {
  vector.mask %b2 { vector.reduction <add>, %v2 : vector<2xf32> into f32 vector.yield %x : f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_yields_nothing(%b2: vector<2xi1>) {
  vector.mask %b2 {} : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_passthru(%b2: vector<2xi1>, %x: f32, %v2: vector<2xf32>) {
  vector.mask %b2, %x { vector.reduction <add>, %v2 : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_passthru_without_a_result(%b2: vector<2xi1>, %x: f32) {
  vector.mask %b2, %x {} : vector<2xi1>
  return
}

// -----

func.func @mask_passthru_type(%b2: vector<2xi1>, %x: f32, %m: memref<?xf32>, %i: index) {
  "vector.mask"(%b2, %x) ({ %0 = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<2xf32> vector.yield %0 : vector<2xf32> }) : (vector<2xi1>, f32) -> vector<2xf32>
  return
}

// -----

func.func @mask_shape(%b3: vector<3xi1>, %v2: vector<2xf32>) {
  vector.mask %b3 { vector.reduction <add>, %v2 : vector<2xf32> into f32 } : vector<3xi1> -> f32
  return
}
