//! A function that rewrites one kind of op.

use std::fmt;
use std::sync::Arc;

use mirlo_core::{Op, OpNameRef};
use mirlo_define::View;

use crate::{Decline, Rewriter};

type Function = dyn Fn(&mut Rewriter<'_>, Op) -> Result<(), Decline> + Send + Sync;

/// A function or a closure that rewrites an op, its *root*, or declines to.
///
/// A pattern may build ops and then decline: they are erased. It must not decline once it has changed what was there
/// before, since there is no undoing that, and the driver fails if it does. Of several patterns for one op, the first
/// that does not decline is applied.
#[derive(Clone)]
#[must_use]
pub struct Pattern {
    name: &'static str,
    root: Option<Arc<str>>,
    pub(crate) function: Arc<Function>,
}

impl Pattern {
    /// A pattern for the op whose view it takes.
    pub fn new<V: View, F>(function: F) -> Self
    where
        F: Fn(&mut Rewriter<'_>, V) -> Result<(), Decline> + Send + Sync + 'static,
    {
        let checked = move |rw: &mut Rewriter<'_>, op: Op| match V::of(rw.at(op)) {
            Some(view) => function(rw, view),
            None => Err(Decline::because("the op does not fit its definition")),
        };
        Self::for_op(V::NAME, checked).called(name_of::<F>())
    }

    /// A pattern for the ops with this full name, which need not be defined.
    pub fn for_op<F>(name: &str, function: F) -> Self
    where
        F: Fn(&mut Rewriter<'_>, Op) -> Result<(), Decline> + Send + Sync + 'static,
    {
        Self { root: Some(name.into()), ..Self::for_all(function) }
    }

    /// A pattern that is tried on every op.
    pub fn for_all<F>(function: F) -> Self
    where
        F: Fn(&mut Rewriter<'_>, Op) -> Result<(), Decline> + Send + Sync + 'static,
    {
        Self { name: name_of::<F>(), root: None, function: Arc::new(function) }
    }

    /// Sets what messages call it.
    pub fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// What messages call it: by default the name of its function, or of the function that holds its closure.
    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(super) fn is_for(&self, name: OpNameRef<'_>) -> bool {
        self.root.as_deref().is_none_or(|root| name == root)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").field("name", &self.name).field("root", &self.root).finish_non_exhaustive()
    }
}

fn name_of<F>() -> &'static str {
    let path = std::any::type_name::<F>().trim_end_matches("::{{closure}}");
    let path = path.split_once('<').filter(|_| path.ends_with('>')).map_or(path, |(plain, _)| plain);
    path.rsplit("::").next().unwrap_or(path)
}
