// MLIR 23 has codes for these types, which 22 stores as text.
"my.floats"() {half = dense<0.5> : tensor<2xf8E4M3FN>} : () -> (tf32, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ,
  f8E4M3B11FNUZ, f8E3M4, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E8M0FNU)
