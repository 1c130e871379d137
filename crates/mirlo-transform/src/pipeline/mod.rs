//! Running passes one after another.

mod error;
mod parse;
mod pass;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use error::PipelineError;
use mirlo_core::registry::Trait;
use mirlo_core::{Ir, Op, OpRef, RegionRef};
use mirlo_verify::VerifyOptions;
pub use pass::{Pass, PassOptions};

use crate::Failure;

/// A list of passes. The IR is verified after each, so that the one which broke it gets the blame.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pipeline {
    steps: Vec<Step>,
    /// The passes that [an option](PassOptions::pipeline) can name.
    known: Arc<[Pass]>,
    verifies_each: bool,
    verify_options: VerifyOptions,
}

#[derive(Clone, Debug)]
struct Step {
    /// The names of the ops that lead to those that the pass runs on.
    anchors: Vec<String>,
    /// Whether the first of them is taken for the root if it fits.
    may_name_root: bool,
    pass: Pass,
    options: PassOptions,
}

/// What a [`Pipeline`] is doing, for those who print or time it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A pass is about to run on an op.
    Before(&'a Pass, OpRef<'a>),
    /// It has, without failing.
    After(&'a Pass, OpRef<'a>),
    /// It has run on all its ops, and the IR has verified since.
    Verified(&'a Pass),
}

impl Pipeline {
    /// A pipeline that does nothing.
    pub fn new() -> Self {
        let known = crate::passes().cloned().collect();
        Self { steps: Vec::new(), known, verifies_each: true, verify_options: VerifyOptions::new() }
    }

    /// Those of the `known` passes that `text` names: `first{option=1 other=2},func.func(second,third)`.
    ///
    /// The passes in `name(...)` run on each op of that name directly inside the current one, and those in `any(...)`
    /// on each isolated op there. One such nest around everything may name the root itself, as mlir-opt wants it to.
    ///
    /// # Errors
    /// If the text is malformed, or there is no pass, or no option, of one of the names.
    pub fn parse<'a>(text: &str, known: impl IntoIterator<Item = &'a Pass>) -> Result<Self, PipelineError> {
        Self { known: known.into_iter().cloned().collect(), ..Self::new() }.then_parse(text)
    }

    /// Appends what `text` names of the passes that it was [parsed](Self::parse) with, or else of
    /// [this crate](crate::passes()).
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn then_parse(mut self, text: &str) -> Result<Self, PipelineError> {
        let (mentions, may_name_root) = parse::pipeline(text)?;
        for parse::Mention { anchors, name, options } in mentions {
            let names = || self.known.iter().map(Pass::name).collect::<BTreeSet<_>>().into_iter().collect();
            let pass = self.known.iter().find(|pass| pass.name() == name).cloned();
            let pass = pass.ok_or_else(|| PipelineError::UnknownPass { name: name.to_owned(), known: names() })?;
            let options = PassOptions::parse(&pass, options, self.known.clone())?;
            let anchors = anchors.into_iter().map(str::to_owned).collect();
            self.steps.push(Step { anchors, may_name_root, pass, options });
        }
        Ok(self)
    }

    /// Appends a pass that runs on the root, with options such as `serialize=true target-version=3`.
    ///
    /// # Errors
    /// If they are malformed, or it has no option of one of the names.
    pub fn then(mut self, pass: &Pass, options: &str) -> Result<Self, PipelineError> {
        let options = PassOptions::parse(pass, options, self.known.clone())?;
        self.steps.push(Step { anchors: Vec::new(), may_name_root: false, pass: pass.clone(), options });
        Ok(self)
    }

    /// Whether the IR is verified after each pass, as it is by default.
    pub fn verify_each(self, verifies_each: bool) -> Self {
        Self { verifies_each, ..self }
    }

    /// Whether threads may be used, as they may by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { verify_options: self.verify_options.parallel(parallel), ..self }
    }

    /// The same pipeline with only the passes that `keep` accepts.
    #[doc(hidden)]
    pub fn filtered(&self, mut keep: impl FnMut(&Pass) -> bool) -> Self {
        let mut filtered = self.clone();
        filtered.steps.retain(|step| keep(&step.pass));
        filtered
    }

    /// The passes, in their order.
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.steps.iter().map(|step| &step.pass)
    }

    /// Whether there is no pass.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether the IR is [verified after each pass](Self::verify_each).
    #[doc(hidden)]
    pub fn verifies_each(&self) -> bool {
        self.verifies_each
    }

    /// Runs the passes on the root of `ir`. Most rely on it to verify.
    ///
    /// # Errors
    /// If a pass fails, or the IR does not verify after one. It stays as that pass left it.
    pub fn run(&self, ir: &mut Ir) -> Result<(), PipelineError> {
        self.run_watched(ir, &mut |_| {})
    }

    /// [Runs](Self::run) the passes, and tells `watch` how they proceed. A nested pass runs on all its ops before the
    /// next one starts.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_watched(&self, ir: &mut Ir, watch: &mut dyn FnMut(Progress<'_>)) -> Result<(), PipelineError> {
        let mut verified = None;
        for step in &self.steps {
            let pass = step.pass.name();
            step.run(ir, ir.root().id(), watch).map_err(|source| PipelineError::Failed { pass, source })?;
            if self.verifies_each && verified.replace(ir.revision()) != Some(ir.revision()) {
                mirlo_verify::verify_with(ir.root(), &self.verify_options)
                    .map_err(|source| PipelineError::Invalid { pass, source })?;
                watch(Progress::Verified(&step.pass));
            }
        }
        Ok(())
    }

    /// Runs the passes on `op` as a part of another pass, which is why nothing is verified.
    ///
    /// # Errors
    /// If one fails.
    pub fn run_within_pass(&self, ir: &mut Ir, op: Op) -> Result<(), Failure> {
        self.steps.iter().try_for_each(|step| step.run(ir, op, &mut |_| {}))
    }
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}

impl Step {
    fn run(&self, ir: &mut Ir, root: Op, watch: &mut dyn FnMut(Progress<'_>)) -> Result<(), Failure> {
        for op in self.subjects(ir.at(root))? {
            let is_root = ir.root() == op;
            watch(Progress::Before(&self.pass, ir.at(op)));
            self.pass.run(ir, op, &self.options)?;
            // A pass on the whole IR may have given it another root.
            watch(Progress::After(&self.pass, if is_root { ir.root() } else { ir.at(op) }));
        }
        Ok(())
    }

    /// The ops that the pass runs on.
    fn subjects(&self, root: OpRef<'_>) -> Result<Vec<Op>, Failure> {
        let names_root = self.anchors.first().is_some_and(|first| first == "any" || root.name() == first.as_str());
        let is_isolated = |op: &OpRef<'_>| op.has_trait(Trait::IsolatedFromAbove);
        let mut subjects = vec![root];
        for anchor in self.anchors.iter().skip(usize::from(self.may_name_root && names_root)).map(String::as_str) {
            let children = subjects.into_iter().flat_map(OpRef::regions).flat_map(RegionRef::ops);
            subjects =
                children.filter(|op| if anchor == "any" { is_isolated(op) } else { op.name() == anchor }).collect();
            if let Some(&open) = subjects.iter().find(|op| !is_isolated(op)) {
                return Err(Failure::of(open, "is not known to be isolated, so no pipeline can be nested on it"));
            }
        }
        Ok(subjects.into_iter().map(Op::from).collect())
    }
}
