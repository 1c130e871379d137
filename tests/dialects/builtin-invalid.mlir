// RUN: opt %s --split-input-file

// A module has one block.
"builtin.module"() ({}) : () -> ()

// -----

// That has no arguments.
module {
^bb0(%a: i32):
}

// -----

// A module has no results.
%0 = "builtin.module"() ({
^bb0:
}) : () -> i32

// -----

// Its attributes have prefixes.
module attributes {plain} {
}

// -----

// Its name is a string.
"builtin.module"() <{sym_name = 1}> ({
^bb0:
}) : () -> ()

// -----

// It is isolated.
%0 = unrealized_conversion_cast to i32
module {
  %1 = unrealized_conversion_cast %0 : i32 to f32
}

// -----

// A cast has a result.
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// It has a type for each operand.
%0 = unrealized_conversion_cast %0, %0 : i32 to i32
