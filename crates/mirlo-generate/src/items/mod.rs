//! Types, attributes and locations: the builtin ones from tables, and those that a definition's rules ask for.

mod affine;
mod attrs;
mod data;
mod locations;
mod names;
mod rules;
mod types;

pub(crate) use self::rules::Hints;
