// RUN: opt %s --split-input-file
// DIFFERS: mirlo has no custom syntax for mhlo, and jaxlib prints an absent offset as `None`, which it cannot read.

%0 = "mhlo.constant"() <{value = dense<1> : tensor<i8>}> {
  prefetch = #mhlo.cross_program_prefetch<indices = [], offset = None, parameter = 0>} : () -> tensor<i8>
// -----
%0 = mhlo.constant dense<1> : tensor<i8>
