//! `Debug` for the public types whose insides would tell a reader nothing.

use std::fmt;

use crate::internal::{ItemPrinter, Listing};
use crate::syntax::{Argument, DialectHook, Fields, Namer, OpHook, OpState, Parser, Printer, Targets};

macro_rules! opaque {
    ($($name:ident $(<$lifetime:lifetime>)?),*) => {$(
        impl fmt::Debug for $name $(<$lifetime>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque!(Argument, DialectHook, OpHook, OpState);
opaque!(Fields<'_>, ItemPrinter<'_>, Listing<'_>, Namer<'_>, Parser<'_>, Printer<'_>, Targets<'_>);
