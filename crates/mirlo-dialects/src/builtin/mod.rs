//! `builtin`: the module, and the cast that conversions leave behind.

include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
