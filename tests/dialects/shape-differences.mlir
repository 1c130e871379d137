// RUN: opt %s --split-input-file
// DIFFERS: mlir-opt accepts these, but prints text that has lost something or does not parse.

%0 = "shape.const_shape"() <{shape = dense<1> : tensor<2x2xindex>}> : () -> !shape.shape

// -----

%0 = "shape.const_shape"() <{shape = dense<1> : tensor<2000000xindex>}> : () -> !shape.shape

// -----

%0 = shape.const_witness true
shape.assuming %0 {
^bb0(%lost: i1):
}

// -----

%0 = shape.const_shape [] : tensor<0xindex>
%1 = "shape.reduce"(%0) ({
^bb0(%position: index, %extent: index):
  shape.yield %extent : index
}) : (tensor<0xindex>) -> index

// -----

%0 = shape.const_witness true
shape.assuming %0 {
  shape.assuming_yield {kept}
}
