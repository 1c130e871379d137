// RUN: opt %s
// RUN: opt %s --mlir-print-local-scope

#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "copy">
#source = #llvm.alias_scope<id = distinct[1]<>, domain = #domain, description = "source">
#named = #llvm.alias_scope<domain = <id = "other">, id = "named">
#root = #llvm.tbaa_root<id = "C">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, #llvm.tbaa_member<#int, 4>}>
#second = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4, constant = true>
#first = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 0, constant = false>
"my.op"() {scopes = [#source, #named], tags = [#first, #second, #llvm.mmra_tag<"as":"local">], root = #llvm.tbaa_root} : () -> ()
