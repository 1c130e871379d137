// RUN: opt %s
// RUN: opt %s --mlir-print-op-generic | opt --emit-bytecode | opt --mlir-print-op-generic

func.func @all(%a: index, %b: index, %u: ui8) {
  %0 = index.constant -3
  %1 = index.constant {note} 42
  %2 = index.bool.constant true
  %3 = index.bool.constant 0
  %4 = index.sizeof
  %5 = index.add %a, %b
  %6 = index.mul %a, %b
  %7 = index.and %a, %b
  %8 = index.or %a, %b
  %9 = index.xor %a, %b
  %10 = index.maxs %a, %b
  %11 = index.maxu %a, %b
  %12 = index.mins %a, %b
  %13 = index.minu %a, %b
  %14 = index.sub %a, %b
  %15 = index.shl %a, %b
  %16 = index.shrs %a, %b
  %17 = index.shru %a, %b
  %18 = index.divs %a, %b
  %19 = index.divu %a, %b
  %20 = index.ceildivs %a, %b
  %21 = index.ceildivu %a, %b
  %22 = index.floordivs %a, %b
  %23 = index.rems %a, %b
  %24 = index.remu %a, %b
  %25 = index.cmp eq(%a, %b)
  %26 = index.cmp uge(%a, %b) {also = #index<cmp_predicate slt>}
  %27 = index.casts %a : index to i32
  %28 = index.castu %u : ui8 to index
  return
}
