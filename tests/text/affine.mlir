// RUN: opt %s --mlir-print-local-scope

"my.constants"() {a = affine_map<(i, j)[n, m] -> (2 + 3 * 4, -7 floordiv 2, -7 ceildiv 2, -7 mod 3, 7 floordiv 0, 7 mod -2)>} : () -> ()
"my.neutral"() {a = affine_map<(i, j)[n, m] -> (i + 0, i * 1, i * 0, i floordiv 1, i ceildiv 1, i mod 1, --i)>} : () -> ()
"my.order"() {a = affine_map<(i, j)[n, m] -> (2 + i, n + i, j + i, m * n, 3 * i, i + 2 + j, i * 2 * n)>} : () -> ()
"my.like_terms"() {a = affine_map<(i, j)[n, m] -> (i + i, i * 3 - i, i - i, i + j + i, i + 2 + 3, i * 2 * 3)>} : () -> ()
"my.division"() {a = affine_map<(i, j)[n, m] -> ((i * 8) floordiv 4, (i * 8) ceildiv 4, (i * 8 + j) floordiv 4, (i * 8 + j) ceildiv 4)>} : () -> ()
"my.remainders"() {a = affine_map<(i, j)[n, m] -> ((i * 8) mod 4, (i * 8 + j) mod 4, (i mod 8) mod 4, (i mod 6) mod 4)>} : () -> ()
"my.found_remainders"() {a = affine_map<(i, j)[n, m] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n, i + j - (j floordiv 4) * 4)>} : () -> ()
"my.last_term"() {a = affine_map<(i, j)[n, m] -> (i + n - j floordiv 8, i + j floordiv 2 + (j floordiv 2) * 3)>} : () -> ()
"my.signs"() {a = affine_map<(i, j)[n, m] -> (-i, -(i + j), i - (j + n), i - j * 2, i - 3, (-i) floordiv 2, -(i mod 2))>} : () -> ()
"my.parentheses"() {a = affine_map<(i, j)[n, m] -> (i + (j + n), (i + j) * 2, i floordiv (n * m), i mod 2 * 3)>} : () -> ()
"my.empty"() {a = affine_map<() -> ()>, b = affine_map<()[] -> (0)>, c = affine_set<(i) : ()>} : () -> ()
"my.set"() {a = affine_set<(i, j)[n] : (i >= 0, i <= n - 1, i == j * 2, 1 >= 0)>} : () -> ()
