// versions: 5 6
%n, %i, %p = "t.inputs"() <{unknown = "op", has}> : () -> (i32, index, !ptr.ptr<#ptr.generic_space>)
"t.odd"() <[1, "no dictionary"]> : () -> ()
%sum = "llvm.add"(%n, %n) <{overflowFlags = 3 : i32}> : (i32, i32) -> i32
%a = "affine.linearize_index"(%i, %i) <{disjoint, operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 2, 3>}> : (index, index) -> index
%b = "affine.linearize_index"(%i, %i) <{disjoint = false, operandSegmentSizes = array<i32: 2, 0>, static_basis = array<i64: 2, 3>}> : (index, index) -> index
%x = "ptr.load"(%p) <{alignment = [8], invariant = false, invariantGroup = false, nontemporal = false, ordering = 2 : i32, syncscope = "one", volatile_}> : (!ptr.ptr<#ptr.generic_space>) -> i32
"ptr.store"(%x, %p) <{alignment = [], invariantGroup = false, nontemporal, ordering = 0 : i32, volatile_ = false}> : (i32, !ptr.ptr<#ptr.generic_space>) -> ()
%d = "ptr.ptr_diff"(%p, %p) <{flags = 3 : i8}> : (!ptr.ptr<#ptr.generic_space>, !ptr.ptr<#ptr.generic_space>) -> i64
