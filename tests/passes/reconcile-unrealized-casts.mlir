// RUN: opt %s --reconcile-unrealized-casts

func.func @chains(%x: i64, %y: f32) -> (i64, i32, i16, f32, i64, i64) {
  %a = builtin.unrealized_conversion_cast %x : i64 to i32
  %b = builtin.unrealized_conversion_cast %a : i32 to i1
  %round_trip = builtin.unrealized_conversion_cast %b : i1 to i64
  %half_way = builtin.unrealized_conversion_cast %b : i1 to i32
  %further = builtin.unrealized_conversion_cast %round_trip : i64 to i16
  %pair = builtin.unrealized_conversion_cast %x, %y : i64, f32 to tuple<i64, f32>
  %parts:2 = builtin.unrealized_conversion_cast %pair : tuple<i64, f32> to i64, f32
  %identity = builtin.unrealized_conversion_cast %x : i64 to i64
  %of_nothing = builtin.unrealized_conversion_cast to i64
  %dead = builtin.unrealized_conversion_cast %y : f32 to i8
  return %round_trip, %half_way, %further, %parts#1, %identity, %of_nothing : i64, i32, i16, f32, i64, i64
}
