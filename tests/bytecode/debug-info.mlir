// versions: 0 6
// Every attribute that the llvm dialect has an encoding for, and some that it stores as text.
#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, alignInBits = 64, offsetInBits = 18446744073709551615, extraData = #int>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 3, flags = "Public|TypePassByValue", sizeInBits = 128, elements = #next, #int>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = Public, rank = <[DW_OP_push_object_address, DW_OP_plus_uconst(16)]>, elements = #llvm.di_subrange<count = 4 : i64, lowerBound = 1 : i32>>
#space = #llvm.di_namespace<name = "inner", scope = #unit, exportSymbols = false>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, line = 1>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node, #array>
#sum = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "sum", file = #file, line = 9, scopeLine = 10, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import, #int>
#other = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #space, name = "other", subprogramFlags = Definition, type = <>, annotations = #llvm.di_annotation<name = "a", value = "b">>
#block = #llvm.di_lexical_block<scope = #sum, file = #file, line = 11, column = 3>
#part = #llvm.di_lexical_block_file<scope = #block, discriminator = 0>
#local = #llvm.di_local_variable<scope = #part, name = "n", line = 12, arg = 1, type = #node, flags = "Private|Artificial|SingleInheritance">
#global = #llvm.di_global_variable<scope = #unit, name = "head", file = #file, line = 0, type = #node, isDefined = true>
#group = #llvm.access_group<id = distinct[4]<>>
#second = #llvm.access_group<id = distinct[5]<>>
#loop = #llvm.loop_annotation<disableNonforced = false, unroll = <count = 4 : i32, followupAll = <mustProgress = true>>, startLoc = loc(fused<#sum>["list.c":11:3]), parallelAccesses = #group, #second>

"t.function"() ({
  "t.declare"() {label = #llvm.di_label<scope = #sum, name = "done">, variable = #local} : () -> () loc(fused<#block>["list.c":12:5])
  "t.load"() {groups = [#group], where = #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 8)]>} : () -> () loc(unknown)
  "t.branch"() {loop = #loop} : () -> () loc(unknown)
}) : () -> () loc(fused<#sum>["list.c":9:1])
"t.global"() {info = #llvm.di_global_variable_expression<var = #global, expr = <>>} : () -> () loc(fused<#other>["list.c":20:1])
