// RUN: opt %s --stablehlo-legalize-to-linalg --cse

// TAKES: 3
// GIVES: 192
func.func @loop_with_a_token(%start: tensor<ui8>) -> tensor<ui8> {
  %limit = stablehlo.constant dense<130> : tensor<ui8>
  %token = stablehlo.create_token : !stablehlo.token
  %0:2 = stablehlo.while(%order = %token, %x = %start) : !stablehlo.token, tensor<ui8>
  cond {
    %less = stablehlo.compare LT, %x, %limit : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  } do {
    %twice = stablehlo.add %x, %x : tensor<ui8>
    %next = stablehlo.after_all %order, %token : !stablehlo.token
    stablehlo.return %next, %twice : !stablehlo.token, tensor<ui8>
  }
  return %0#1 : tensor<ui8>
}

// TAKES: false
// TAKES: [1, 2]
// TAKES: [3, 4, 5]
// GIVES: [3, 4, 5] : tensor<3xi32>
func.func @branches_of_two_sizes(%which: tensor<i1>, %a: tensor<2xi32>, %b: tensor<3xi32>) -> tensor<?xi32> {
  %long = stablehlo.convert %b : (tensor<3xi32>) -> tensor<?xi32>
  %0 = "stablehlo.if"(%which) ({
    stablehlo.return %a : tensor<2xi32>
  }, {
    stablehlo.return %long : tensor<?xi32>
  }) : (tensor<i1>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// TAKES: -7
// GIVES: 7
func.func @case_out_of_range(%index: tensor<i32>) -> tensor<i32> {
  %0 = "stablehlo.case"(%index) ({
    stablehlo.return %index : tensor<i32>
  }, {
    %negated = stablehlo.negate %index : tensor<i32>
    stablehlo.return %negated : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func private @second(%pair: tuple<tuple<tensor<i32>, tensor<i32>>, tensor<ui8>>) -> tensor<ui8> {
  %0 = stablehlo.get_tuple_element %pair[1] : (tuple<tuple<tensor<i32>, tensor<i32>>, tensor<ui8>>) -> tensor<ui8>
  return %0 : tensor<ui8>
}

// TAKES: 1
// TAKES: 2
// GIVES: 2
func.func @tuples_and_composite(%a: tensor<i32>, %b: tensor<ui8>) -> tensor<ui8> {
  %inner = stablehlo.tuple %a, %a : tuple<tensor<i32>, tensor<i32>>
  %held = stablehlo.optimization_barrier %b : tensor<ui8>
  %pair = stablehlo.tuple %inner, %held : tuple<tuple<tensor<i32>, tensor<i32>>, tensor<ui8>>
  %0 = stablehlo.composite "my.second" %pair {decomposition = @second}
    : (tuple<tuple<tensor<i32>, tensor<i32>>, tensor<ui8>>) -> tensor<ui8>
  return %0 : tensor<ui8>
}

// TAKES: true
// TAKES: [0.0, 1.0]
// GIVES: [0.0, 0.8427008]
// WITHIN: 1e-5
func.func @custom_calls(%fits: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  stablehlo.custom_call @shape_assertion(%fits) {error_message = "no fit", has_side_effect = true} : (tensor<i1>) -> ()
  %0 = stablehlo.custom_call @Sharding(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = stablehlo.custom_call @mhlo.erf(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
