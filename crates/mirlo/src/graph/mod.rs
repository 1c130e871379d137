//! Drawing a function, as text in Graphviz's DOT language.
//!
//! ```
//! use mirlo::{Module, graph::GraphOptions};
//!
//! let module = Module::parse(r#"%x = "my.read"() : () -> f32  "my.print"(%x) : (f32) -> ()"#)?;
//! let mut dot = Vec::new();
//! module.write_graph(&GraphOptions::new(), &mut dot)?;
//! assert!(String::from_utf8_lossy(&dot).contains(r#"n0 -> n1 [label=" f32"]"#));
//! # Ok::<(), mirlo::Error>(())
//! ```
//!
//! Each region is a cluster, which dotted edges put between its op and what comes of that. Dashed edges are branches.
//! Values and blocks have the names that they have in the module's text, and long labels are cut.

mod blocks;
mod dot;
mod function;
mod labels;
mod steps;
mod values;

use std::io::{BufWriter, Write};

use self::dot::Dot;
use self::labels::Labels;
use crate::{Error, Module};

/// What to [draw](Module::write_graph).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    function: Option<Vec<u8>>,
    view: View,
}

/// What the nodes and edges of a graph stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Ops and arguments, and the values that flow between them, with their types.
    #[default]
    DataFlow,
    /// Blocks with their ops, and the branches between them, with the types that those pass.
    Blocks,
}

impl GraphOptions {
    /// The data flow of the default [function](Self::function).
    pub fn new() -> Self {
        Self::default()
    }

    /// The function or entry point, at any depth: `name`, or `outer::name` where several modules have one of that name.
    ///
    /// The default is `main`, or else the only entry point of SPIR-V, the only public function, or the only one. A module
    /// that has no function with a body is drawn whole.
    pub fn function(self, name: impl AsRef<[u8]>) -> Self {
        Self { function: Some(name.as_ref().to_vec()), ..self }
    }

    /// What the graph shows of it.
    pub fn view(self, view: View) -> Self {
        Self { view, ..self }
    }
}

impl Module {
    /// Writes a [graph](self) of one function. `out` needs no buffer.
    ///
    /// # Errors
    /// If the options do not name exactly one function with a body, or `out` fails.
    pub fn write_graph(&self, options: &GraphOptions, mut out: impl Write) -> Result<(), Error> {
        let function = function::choose(self.root(), options.function.as_deref());
        let function = function.map_err(|reason| self.blame(Error::refused(None, reason)))?;
        let mut dot = Dot::start(BufWriter::new(&mut out))?;
        let draw = match options.view {
            View::DataFlow => values::draw,
            View::Blocks => blocks::draw,
        };
        draw(&mut dot, &mut Labels::new(self), function)?;
        Ok(dot.finish()?)
    }
}
