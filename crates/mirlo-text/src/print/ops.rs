//! Ops, regions and blocks.

use mirlo_core::registry::Trait;
use mirlo_core::{BlockRef, Dictionary, Item, Location, NamedAttr, OpRef, RegionRef, Value};
use smallvec::SmallVec;

use super::Printer;
use super::printer::Target;
use super::syntaxes::Syntax;
use crate::syntax::OpSyntax;

/// What is shown of a region. By default that is all but the label of an entry block without arguments.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RegionStyle {
    hides_arguments: bool,
    hides_terminator: bool,
    labels_empty_entry: bool,
}

impl RegionStyle {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the entry block's arguments, which the op has declared.
    pub fn without_arguments(self) -> Self {
        Self { hides_arguments: true, ..self }
    }

    /// Leaves out the entry block's terminator if `is_implicit`.
    pub fn implicit_terminator(self, is_implicit: bool) -> Self {
        Self { hides_terminator: is_implicit, ..self }
    }

    /// Labels an entry block without ops, which could not be told from no block otherwise.
    pub fn labelling_empty_block(self) -> Self {
        Self { labels_empty_entry: true, ..self }
    }

    pub(super) fn labels(self, block: BlockRef<'_>) -> bool {
        let shows_arguments = !self.hides_arguments && block.arguments().len() > 0;
        !block.is_entry() || shows_arguments || self.labels_empty_entry && block.last_op().is_none()
    }

    pub(super) fn hidden_terminator(self, block: BlockRef<'_>) -> Option<OpRef<'_>> {
        block.last_op().filter(|last| block.is_entry() && self.hides_terminator && last.has_trait(Trait::Terminator))
    }
}

/// An op's properties and discardable attributes together, sorted by name.
pub(super) fn all_attributes(op: OpRef<'_>) -> SmallVec<[NamedAttr; 8]> {
    let properties = op.properties().and_then(|properties| properties.as_dictionary());
    let mut entries = SmallVec::<[NamedAttr; 8]>::from_slice(properties.map_or(&[], |properties| properties.entries()));
    if !op.discardable_attributes().is_empty() {
        entries.extend_from_slice(op.discardable_attributes().entries());
        entries.sort_by_key(|entry| op.ir().at(entry.name).as_bytes());
    }
    entries
}

/// # Ops
impl<'a> Printer<'a> {
    /// Prints ` {...}` with the op's properties and attributes, apart from those named, unless none are left.
    #[inline]
    pub fn attr_dict(&mut self, op: OpRef<'_>, without: &[&str]) -> &mut Self {
        self.attr_dict_where(op, " ", |name, _| without.iter().all(|hidden| hidden.as_bytes() != name))
    }

    /// Like [`attr_dict`](Self::attr_dict), with ` attributes` before it.
    pub fn keyword_attr_dict(&mut self, op: OpRef<'_>, without: &[&str]) -> &mut Self {
        self.attr_dict_where(op, " attributes ", |name, _| without.iter().all(|hidden| hidden.as_bytes() != name))
    }

    /// Prints `prefix` and `{...}` with those of the op's properties and attributes that `shows` accepts, if any.
    #[inline]
    pub fn attr_dict_where(
        &mut self,
        op: OpRef<'_>,
        prefix: &str,
        mut shows: impl FnMut(&[u8], mirlo_core::Attr) -> bool,
    ) -> &mut Self {
        let mut entries = all_attributes(op);
        entries.retain(|entry| shows(&self.ir.at(entry.name), entry.value));
        if entries.is_empty() { self } else { self.text(prefix).entries(&entries) }
    }

    /// Prints `{ ... }`.
    pub fn region(&mut self, region: RegionRef<'_>, style: RegionStyle) -> &mut Self {
        if self.is_listing() {
            return self.listed_region(region, style);
        }
        let region = self.ir.at(region.id());
        let inner =
            region.parent().and_then(|op| self.cache.syntaxes.of(op).hook).map_or("", OpSyntax::default_dialect);
        let outer = std::mem::replace(&mut self.default_dialect, inner);
        self.text("{\n");
        for block in region.blocks() {
            if style.labels(block) {
                self.label(block);
            }
            let hidden = style.hidden_terminator(block);
            self.indent += 2;
            self.body(block.ops().take_while(|&op| Some(op) != hidden));
            self.indent -= 2;
        }
        self.default_dialect = outer;
        self.spaces(self.indent).text("}")
    }

    /// Prints `%name: type`, as a block's argument is declared.
    pub fn argument(&mut self, argument: impl Into<Value>) -> &mut Self {
        let argument = self.ir.at(argument.into());
        self.value(argument).text(": ").ty(argument.ty())
    }

    /// Prints the attributes of a block's argument. As upstream, they use aliases but earn none.
    pub(crate) fn argument_attributes(&mut self, attributes: Dictionary) -> &mut Self {
        let Target::Survey(survey) = &mut self.target else {
            let entries = self.ir.at(attributes).entries();
            return self.text(" ").entries(entries);
        };
        survey.pass_over(Item::Attr(attributes.into()));
        self
    }

    /// Prints the ` loc(...)` of a block's argument, if locations are printed.
    pub fn argument_location(&mut self, argument: impl Into<Value>) -> &mut Self {
        let location = self.ir.at(argument.into()).location().id();
        match self.target {
            _ if !self.options.debug_info => self,
            Target::Survey(_) => self.attr(location),
            _ => self.text(" loc(").spelled_location(location).text(")"),
        }
    }

    fn body(&mut self, ops: impl Iterator<Item = OpRef<'a>>) {
        #[cfg(feature = "parallel")]
        if self.can_share_work() {
            return self.lines_in_parallel(ops);
        }
        for op in ops {
            self.line(op);
        }
    }

    #[inline]
    pub(super) fn line(&mut self, op: OpRef<'a>) {
        if !self.has_failed() {
            self.spaces(self.indent).op(op);
            self.text("\n").flush_if_full();
        }
    }

    pub(super) fn op(&mut self, op: OpRef<'a>) {
        if let Target::Survey(_) = self.target {
            let syntax = self.custom_syntax(op).hook;
            return self.survey_op(op, syntax);
        }
        self.result_names(op);
        self.name_and_parts(op);
        if self.options.debug_info {
            self.trailing_location(op.location().id());
        }
    }

    /// Prints an op inside the line of the op that holds it, without its location and the names of its results.
    pub fn inline_op(&mut self, op: OpRef<'_>) -> &mut Self {
        let op = self.ir.at(op.id());
        match self.target {
            Target::Survey(_) => self.op(op),
            _ => self.name_and_parts(op),
        }
        self
    }

    /// The syntax that `op` is printed in. Without a hook that is the generic one.
    #[inline]
    fn custom_syntax(&mut self, op: OpRef<'a>) -> Syntax<'a> {
        let syntax = if self.options.generic { Syntax::default() } else { self.cache.syntaxes.of(op) };
        let fits = syntax.is_custom && (syntax.is_plain || syntax.hook.is_some_and(|hook| hook.fits(op)));
        if fits { syntax } else { Syntax::default() }
    }

    #[inline]
    fn name_and_parts(&mut self, op: OpRef<'a>) {
        let Syntax { hook, is_plain, .. } = self.custom_syntax(op);
        let has_regions = op.regions().len() > 0;
        if let Some(hook) = hook {
            self.custom_name(op);
            if is_plain && !has_regions { self.templated(op, Some(hook)) } else { hook.print(self, op) }
        } else if has_regions {
            let style = RegionStyle::new().labelling_empty_block();
            self.generic_head(op);
            self.text(" (").separated(op.regions(), |printer, region| printer.region(region, style)).text(")");
            self.generic_tail(op);
        } else {
            self.templated(op, None);
        }
    }

    /// Prints an op without regions: what its hook has after the name, or all in generic syntax.
    pub(super) fn leaf_op(&mut self, op: OpRef<'a>, hook: Option<&dyn OpSyntax>) {
        if let Some(hook) = hook {
            return hook.print(self, op);
        }
        self.generic_head(op);
        self.generic_tail(op);
    }

    pub(super) fn trailing_location(&mut self, location: Location) {
        self.text(" loc(").location(location).text(")");
    }

    #[inline]
    fn custom_name(&mut self, op: OpRef<'_>) {
        let name = op.name().as_bytes();
        let (dialect, rest) = name.split_at_checked(self.default_dialect.len()).unwrap_or_default();
        let is_enough = |short: &&[u8]| dialect == self.default_dialect.as_bytes() && !short.contains(&b'.');
        self.text(rest.strip_prefix(b".").filter(is_enough).unwrap_or(name));
    }

    #[inline(never)]
    fn generic_head(&mut self, op: OpRef<'_>) {
        self.string(op.name()).text("(").values(op.operands()).text(")");
        if op.successors().len() > 0 {
            self.text("[").separated(op.successors(), |printer, block| printer.successor(block)).text("]");
        }
        if let Some(properties) = op.properties() {
            self.text(" <").attr(properties).text(">");
        }
    }

    #[inline(never)]
    fn generic_tail(&mut self, op: OpRef<'_>) {
        if let Some(attributes) = op.discardable_attributes().id().unless_empty() {
            self.text(" ").attr(attributes);
        }
        self.text(" : ").signature(op.operand_types(), op.result_types());
    }

    pub(super) fn name_and_arguments(&mut self, block: BlockRef<'_>) -> &mut Self {
        self.successor(block);
        if block.arguments().len() > 0 {
            self.text("(");
            self.separated(block.arguments(), |printer, value| printer.argument(value).argument_location(value));
            self.text(")");
        }
        self
    }

    #[inline(never)]
    fn label(&mut self, block: BlockRef<'_>) {
        self.spaces(self.indent).name_and_arguments(block);
        let mut predecessors: SmallVec<[u32; 4]> =
            block.predecessors().map(|from| self.block_number(from.id())).collect();
        predecessors.sort_unstable();
        match predecessors.len() {
            0 if block.is_entry() => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => self.text(":  // ").integer(count as u64).text(" preds: "),
        };
        self.separated(predecessors, |printer, number| printer.text("^bb").integer(number)).text("\n");
    }
}
