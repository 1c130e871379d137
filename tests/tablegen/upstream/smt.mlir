// Each op of smt that has a declarative format. `cargo xtask import` uses this.

func.func @bits(%v: !smt.bv<8>, %i: !smt.int) {
  %add = smt.bv.add %v, %v : !smt.bv<8>
  %and = smt.bv.and %v, %v : !smt.bv<8>
  %ashr = smt.bv.ashr %v, %v : !smt.bv<8>
  %lshr = smt.bv.lshr %v, %v : !smt.bv<8>
  %mul = smt.bv.mul %v, %v : !smt.bv<8>
  %or = smt.bv.or %v, %v : !smt.bv<8>
  %sdiv = smt.bv.sdiv %v, %v : !smt.bv<8>
  %shl = smt.bv.shl %v, %v : !smt.bv<8>
  %smod = smt.bv.smod %v, %v : !smt.bv<8>
  %srem = smt.bv.srem %v, %v : !smt.bv<8>
  %udiv = smt.bv.udiv %v, %v : !smt.bv<8>
  %urem = smt.bv.urem %v, %v : !smt.bv<8>
  %xor = smt.bv.xor %v, %v : !smt.bv<8>
  %0 = smt.bv.neg %v : !smt.bv<8>
  %1 = smt.bv.not %0 {note} : !smt.bv<8>
  %2 = smt.bv.cmp ult %0, %1 : !smt.bv<8>
  %3 = smt.bv.extract %v from 2 : (!smt.bv<8>) -> !smt.bv<3>
  %4 = smt.bv2int %v : !smt.bv<8>
  %5 = smt.bv2int %v signed : !smt.bv<8>
  %6 = smt.int2bv %i : !smt.bv<4>
  return
}

func.func @logic(%b: !smt.bool, %i: !smt.int, %f: !smt.func<(!smt.int, !smt.bool) !smt.sort<"s"[!smt.int]>>) {
  %0 = smt.and %b, %b, %b
  %1 = smt.or %b, %0
  %2 = smt.xor %b, %1
  %3 = smt.not %2
  %4 = smt.implies %3, %b
  %5 = smt.ite %4, %i, %i : !smt.int
  %6 = smt.int.abs %5
  %7 = smt.int.add %i, %6
  %8 = smt.int.mul %i, %7, %7
  %9 = smt.int.sub %i, %8
  %10 = smt.int.div %i, %9
  %11 = smt.int.mod %i, %10
  %12 = smt.int.cmp le %i, %11
  %13 = smt.array.broadcast %b : !smt.array<[!smt.int -> !smt.bool]>
  %14 = smt.array.store %13[%i], %b : !smt.array<[!smt.int -> !smt.bool]>
  %15 = smt.array.select %14[%i] : !smt.array<[!smt.int -> !smt.bool]>
  %16 = smt.declare_fun : !smt.sort<"t">
  %17 = smt.forall ["x"] weight 2 {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  %18 = smt.exists no_pattern attributes {note} {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  return
}

func.func @solve(%n: i32) {
  smt.solver(%n) : (i32) -> () {
  ^bb0(%m: i32):
    %i = builtin.unrealized_conversion_cast %m : i32 to !smt.int
    %x = smt.int.cmp lt %i, %i
    smt.set_logic "QF_BV"
    smt.push 1
    smt.assert %x
    smt.check sat {} unknown {} unsat {}
    smt.pop 1
    smt.reset
  }
  return
}

// -----

// C++ names the results of these, or has their syntax.
func.func @named(%b: !smt.bool, %v: !smt.bv<8>, %f: !smt.func<(!smt.bool) !smt.int>) {
  %0 = smt.constant true
  %1 = smt.declare_fun "y" : !smt.int
  %2 = smt.bv.constant #smt.bv<5> : !smt.bv<8>
  %3 = "smt.eq"(%b, %0) : (!smt.bool, !smt.bool) -> !smt.bool
  %4 = "smt.bv.concat"(%v, %2) : (!smt.bv<8>, !smt.bv<8>) -> !smt.bv<16>
  %5 = "smt.apply_func"(%f, %b) : (!smt.func<(!smt.bool) !smt.int>, !smt.bool) -> !smt.int
  return
}
