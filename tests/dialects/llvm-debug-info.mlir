// RUN: opt ../bytecode/debug-info.v6.mlirbc --mlir-print-debuginfo
// RUN: opt %s
// RUN: opt %s --mlir-print-local-scope --emit-bytecode | opt --mlir-print-local-scope

// Fields come in any order, and those with their defaults are not printed.
#unit = #llvm.di_compile_unit<file = <"a.c" in "src">, id = distinct[0]<>, emissionKind = None, isOptimized = false, sourceLanguage = DW_LANG_Rust, nameTableKind = Default>
#f = #llvm.di_subprogram<compileUnit = #unit, line = 0, isRecSelf = false, subprogramFlags = "Optimized|Virtual|PureVirtual">
#g = #llvm.di_subprogram<compileUnit = #unit, scope = #llvm.di_module<name = "m", isDecl = true>, name = "">
"my.op"() {f = #f, g = #g} : () -> ()
