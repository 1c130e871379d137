//! Passes, which can be asked for by name, and their options.

use std::fmt::Display;
use std::str::FromStr;

use mirlo_core::{Escaped, Ir};
use mirlo_verify::Place;

use crate::{Error, strip_debug_info};

const PASSES: &[Pass] =
    &[Pass::new("strip-debuginfo", "Make the location of every op and block argument unknown", |ir, _| {
        strip_debug_info(ir, ir.root().id());
        Ok(())
    })];

type Run = fn(&mut Ir, &PassOptions) -> Result<(), Failure>;

/// A transformation with a name, which is that of mlir-opt's flag.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    options: &'static [&'static str],
    pub(crate) run: Run,
}

impl Pass {
    /// A pass without options.
    pub const fn new(name: &'static str, summary: &'static str, run: Run) -> Self {
        Self { name, summary, options: &[], run }
    }

    /// Sets the names of the options that it takes.
    pub const fn taking(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
    }

    /// The passes of this crate, sorted by name.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        PASSES.iter()
    }

    /// Its name, such as `strip-debuginfo`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The names of its options.
    pub fn options(&self) -> &'static [&'static str] {
        self.options
    }
}

/// The options that a pass was given, as in `serialize=true target-version=3`.
#[derive(Clone, Debug, Default)]
pub struct PassOptions(Vec<(&'static str, String)>);

impl PassOptions {
    /// A name without a value means `true`, and of two values the later counts.
    pub(crate) fn parse(pass: &Pass, text: &str) -> Result<Self, Error> {
        let options = text.split_ascii_whitespace().map(|option| {
            let (name, value) = option.split_once('=').unwrap_or((option, "true"));
            let unknown = || Error::UnknownOption { pass: pass.name, name: name.to_owned(), known: pass.options };
            Ok((*pass.options.iter().find(|known| **known == name).ok_or_else(unknown)?, value.to_owned()))
        });
        options.collect::<Result<_, _>>().map(Self)
    }

    /// The value of an option, if it was given.
    ///
    /// # Errors
    /// If that is not a `T`.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Failure> {
        let value = self.0.iter().rfind(|(known, _)| *known == name).map(|(_, value)| value);
        let refuse = |value: &str, error| {
            Failure::new(format_args!("the option '{name}' cannot be '{}': {error}", Escaped(value.as_bytes())))
        };
        value.map(|value| value.parse().map_err(|error| refuse(value, error))).transpose()
    }
}

/// A pass's reason for failing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    message: String,
    place: Option<Place>,
}

impl Failure {
    /// A failure that is no single op's fault.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), place: None }
    }

    /// Sets where the op at fault is.
    #[must_use]
    pub fn at(self, place: impl Into<Place>) -> Self {
        Self { place: Some(place.into()), ..self }
    }

    /// Where the op at fault is, if an op is.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }
}
