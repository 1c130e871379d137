// RUN: opt %s --split-input-file --symbol-dce --inline
// DIFFERS: mirlo is more careful around unknown ops and attributes, and inlines one function of a cycle into the next

module attributes {my.entry = @entry} {
  func.func private @entry()
  func.func private @in_text()
  func.func private @"quoted \22name\22"()
  func.func private @in_region()
  func.func private @unused()
  module @inner {
    func.func nested @deep()
    func.func nested @unused()
  }
  "my.op"() {a = #my.refs<@in_text, @"quoted \"name\22", @inner::@deep, @missing>} : () -> ()
  "my.region"() ({ "my.op"() {a = @in_region} : () -> () }) : () -> ()
}

// -----

func.func @ping(%x: f32) -> f32 {
  %0 = call @pong(%x) : (f32) -> f32
  return %0 : f32
}
func.func private @pong(%x: f32) -> f32 {
  %0 = math.exp %x : f32
  %1 = call @ping(%0) : (f32) -> f32
  return %1 : f32
}

// -----

func.func private @plain() { return }
func.func @call_stays_in_an_unknown_op() {
  "my.region"() ({ func.call @plain() : () -> () }) : () -> ()
  return
}

// -----

func.func @unused_argument_stays_after_an_unknown_branch(%x: i32) {
  "my.jump"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}
