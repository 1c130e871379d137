// RUN: opt %s --mlir-print-local-scope
// RUN: opt %s --emit-bytecode | opt --mlir-print-local-scope
// DIFFERS: mlir-opt 22 refuses the first three. Its bytecode loses the name in the fourth, and the common domain.

"my.newer_field"() {a = #llvm.di_label<scope = #llvm.di_null_type, column = 4>} : () -> ()
"my.newer_name"() {a = #llvm.di_basic_type<tag = DW_TAG_novel, name = "n">} : () -> ()
"my.two_lists"() {a = #llvm.di_subprogram<retainedNodes = #llvm.di_null_type, annotations = #llvm.di_annotation<name = "a", value = "b">>} : () -> ()
"my.split"() {a = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a.c" in "">, isOptimized = false, emissionKind = Full, splitDebugFilename = "a.dwo">} : () -> ()
"my.scopes"() {a = #llvm.alias_scope<id = distinct[1]<>, domain = <id = distinct[2]<>>>, b = #llvm.alias_scope<id = distinct[3]<>, domain = <id = distinct[2]<>>>} : () -> ()
