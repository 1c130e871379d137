// versions: 6
// Upstream stores this attribute in the llvm dialect's own encoding.
"t.a"() {file = #llvm.di_file<"a.c" in "src">} : () -> ()
"t.a"() : () -> ()
