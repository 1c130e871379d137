// RUN: opt %s --split-input-file --symbol-dce

func.func private @ping() { call @pong() : () -> ()  return }
func.func private @pong() { call @ping() : () -> ()  return }
func.func private @called() { %0 = memref.get_global @used : memref<i8>  return }
func.func private @named()
func.func nested @hidden()
memref.global "private" @used : memref<i8>
memref.global "private" @unused : memref<i8>
"my.symbol"() {sym_name = "unknown", sym_visibility = "private"} : () -> ()
func.func @main() attributes {my.table = [{entry = @named}]} { call @called() : () -> ()  return }

// -----

func.func private @same()
module @outer {
  func.func private @same()
  func.func nested @reached()
  func.func nested @not_reached()
  func.func @user() { call @same() : () -> ()  return }
}
module @whole attributes {sym_visibility = "private"} {
  func.func @public() { return }
}
"my.use"() {path = @outer::@reached} : () -> ()
