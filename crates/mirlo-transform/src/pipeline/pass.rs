//! Passes, which can be asked for by name, and their options.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use mirlo_core::{Escaped, Ir, Op};

use super::parse;
use crate::{Failure, Pipeline, PipelineError};

type OnOp = fn(&mut Ir, Op, &PassOptions) -> Result<(), Failure>;
type OnWhole = fn(&mut Ir, &PassOptions) -> Result<(), Failure>;

#[derive(Clone, Copy, Debug)]
enum Run {
    OnOp(OnOp),
    OnWhole(OnWhole),
}

/// A transformation with a name, which is that of its flag in an `opt` tool.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    options: &'static [&'static str],
    run: Run,
}

impl Pass {
    /// A pass without options. It is given the root, or in a nested pipeline an isolated op, and changes nothing outside
    /// that op.
    pub const fn new(name: &'static str, summary: &'static str, run: OnOp) -> Self {
        Self { name, summary, options: &[], run: Run::OnOp(run) }
    }

    /// A pass without options that works on the whole IR, and so cannot be nested.
    pub const fn whole(name: &'static str, summary: &'static str, run: OnWhole) -> Self {
        Self { name, summary, options: &[], run: Run::OnWhole(run) }
    }

    /// Sets the names of the options that it takes.
    pub const fn taking(self, options: &'static [&'static str]) -> Self {
        Self { options, ..self }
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

    pub(super) fn run(&self, ir: &mut Ir, op: Op, options: &PassOptions) -> Result<(), Failure> {
        match self.run {
            Run::OnOp(run) => run(ir, op, options),
            Run::OnWhole(run) if ir.root() == op => run(ir, options),
            Run::OnWhole(_) => Err(Failure::of(ir.at(op), "is not the root, and this pass cannot be nested")),
        }
    }
}

/// The options that a pass was given, as in `serialize=true target-version=3`.
#[derive(Clone, Debug)]
pub struct PassOptions {
    values: Vec<(&'static str, String)>,
    known: Arc<[Pass]>,
}

impl PassOptions {
    pub(super) fn parse(pass: &Pass, text: &str, known: Arc<[Pass]>) -> Result<Self, PipelineError> {
        let values = parse::options(text)?.into_iter().map(|(name, value)| {
            let unknown =
                || PipelineError::UnknownOption { pass: pass.name, name: name.to_owned(), known: pass.options };
            Ok((*pass.options.iter().find(|known| **known == name).ok_or_else(unknown)?, value.to_owned()))
        });
        Ok(Self { values: values.collect::<Result<_, _>>()?, known })
    }

    /// The value of an option, if it was given. A name without a value means `true`, and of two values the later counts.
    ///
    /// # Errors
    /// If that is not a `T`.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Failure> {
        self.read(name, str::parse)
    }

    /// The value of an option, if it was given, as a pipeline of the passes that the one around it could name.
    ///
    /// # Errors
    /// If it is none.
    pub fn pipeline(&self, name: &str) -> Result<Option<Pipeline>, Failure> {
        self.read(name, |text| Pipeline::parse(text, self.known.iter()))
    }

    fn read<T, E: Display>(&self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>, Failure> {
        let value = self.values.iter().rfind(|(known, _)| *known == name).map(|(_, value)| value);
        let refuse = |value: &str, error| {
            Failure::new(format_args!("the option '{name}' cannot be '{}': {error}", Escaped(value.as_bytes())))
        };
        value.map(|value| parse(value).map_err(|error| refuse(value, error))).transpose()
    }
}
