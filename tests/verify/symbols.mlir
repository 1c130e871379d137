// RUN: opt %s --split-input-file

// Each table has its own names, and an unknown op is not known to be one.
module @a {
  module @a attributes {sym_visibility = "nested"} {
  }
  "my.holder"() ({
    module @b {
    }
    module @b {
    }
  }) : () -> ()
}

// -----

module @twice {
}
"my.op"() {sym_name = "twice"} : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  module {
  }
  module @named {
  }
  "func.return"() : () -> ()
}) : () -> ()

// -----

module @a attributes {sym_visibility = "secret"} {
}

// -----

"builtin.module"() <{sym_name = 1}> ({^body:}) : () -> ()

// -----

"builtin.module"() <{sym_visibility = unit}> ({^body:}) : () -> ()
