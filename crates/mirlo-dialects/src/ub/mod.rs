//! `ub`: undefined behaviour.

include!(concat!(env!("OUT_DIR"), "/ub.rs"));
