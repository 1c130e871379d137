// RUN: opt %s --stablehlo-legalize-to-linalg

// `doc` would become a property of the generic, and mlir-opt could not read `my.order`.
func.func @attributes(%x: tensor<f32>) -> tensor<i1> {
  %0 = stablehlo.compare GE, %x, %x {doc = 1, my.id = 7, my.order = [#stablehlo<precision HIGH>]}
      : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}

func.func @bounded(%x: tensor<?xui8, #stablehlo.bounds<4>>) -> tensor<?xui8, #stablehlo.bounds<4>> {
  %0 = stablehlo.not %x : tensor<?xui8, #stablehlo.bounds<4>>
  return %0 : tensor<?xui8, #stablehlo.bounds<4>>
}

// An op of another dialect keeps its types.
func.func @foreign(%x: tensor<2xui8>) -> tensor<2xui8> {
  %0 = "my.op"(%x) : (tensor<2xui8>) -> tensor<2xui8>
  %1 = stablehlo.add %0, %x : tensor<2xui8>
  return %1 : tensor<2xui8>
}

// An unknown op keeps its types, but the blocks that its branches lead to follow those.
func.func @branches_in_an_unknown_op(%x: tensor<2xui8>) {
  "my.scope"() ({
    cf.br ^next(%x : tensor<2xui8>)
  ^next(%y: tensor<2xui8>):
    "my.end"(%y) : (tensor<2xui8>) -> ()
  }) : () -> ()
  return
}
