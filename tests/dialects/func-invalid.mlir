// RUN: opt %s --split-input-file

// A declaration is not public.
func.func @f()

// -----

// There are three visibilities.
"func.func"() <{sym_name = "f", sym_visibility = "hidden", function_type = () -> ()}> ({}) : () -> ()

// -----

// A body is not empty.
func.func @f() {}

// -----

// All arguments have names, or none has.
func.func private @f(%a: i32, i32)

// -----

// The entry block has the inputs.
func.func @f(i32) {
^bb0(%a: i64):
  return
}

// -----

// The attributes of arguments have prefixes.
func.func private @f(i32 {plain})

// -----

// So have those of results.
func.func private @f() -> (i32 {plain})

// -----

// Each argument has one dictionary.
func.func private @f(i32) attributes {arg_attrs = []}

// -----

// The signature tells the type.
func.func private @f() attributes {function_type = () -> ()}

// -----

// Only a function can be left.
func.return

// -----

func.func @nested() {
  func.func private @inner()
  return
}

// -----

func.func @return_count() -> i32 {
  return
}

// -----

func.func @return_type(%a: i64) -> i32 {
  return %a : i64
}

// -----

func.func @callee_missing() {
  call @nowhere() : () -> ()
  return
}

// -----

func.func @call_count(%a: i32) {
  call @call_count() : () -> ()
  return
}

// -----

func.func @call_type(%a: i32, %b: i64) {
  call @call_type(%b, %b) : (i64, i64) -> ()
  return
}

// -----

func.func @call_result() {
  %0 = call @call_result() : () -> i32
  return
}

// -----

func.func @indirect_argument(%f: (i32) -> ()) {
  "func.call_indirect"(%f) : ((i32) -> ()) -> ()
  return
}

// -----

func.func @indirect_callee(%a: i32) {
  call_indirect %a() : i32
  return
}

// -----

func.func @constant_missing() {
  %0 = constant @nowhere : () -> ()
  return
}

// -----

func.func @constant_type() {
  %0 = constant @constant_type : () -> i32
  return
}
