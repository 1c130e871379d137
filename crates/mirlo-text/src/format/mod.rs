//! The interpreter of formats: the syntax of the ops, types and attributes that a definition declares.

mod directive;
mod finish;
#[expect(clippy::exhaustive_structs, missing_debug_implementations, reason = "internal")]
mod hooks;
mod items;
mod lists;
mod parse;
mod print;
mod properties;
mod slots;

use mirlo_core::{BlockPosition, NewOp, OpRef, Position, Region, RegionRef};
use mirlo_define::internal::{OpSchema, results};
use mirlo_spec::ast::{Declaration, Element, Step};

pub use self::directive::{Fields, Targets};
pub use self::hooks::{DirectiveFunctions, ItemFunctions, NameArguments, NameResults, OpFunctions, SyntaxFits};
pub use self::items::ItemState;
pub(crate) use self::items::print_body;
pub use self::lists::MixedList;
pub(crate) use self::slots::Slots;
use crate::ParseError;
use crate::syntax::{Namer, OpState, OpSyntax, Parser, Printer};

type Result<T = (), E = ParseError> = std::result::Result<T, E>;

impl OpSyntax for OpSchema {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Result {
        let declaration = self.declaration();
        if let Some(hook) = declaration.syntax {
            return self.schema.hook::<OpFunctions>(hook).0(parser, op);
        }
        let mut slots = parser.spare_slots.pop().unwrap_or_default();
        slots.reset(declaration);
        let mut reader = parse::Reader { schema: &self.schema, owner: declaration, slots: &mut slots, op: Some(op) };
        reader.steps(parser, declaration.format.as_deref().unwrap_or_default())?;
        finish::finish(parser, self, &mut slots, op)?;
        parser.spare_slots.push(slots);
        Ok(())
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        let declaration = self.declaration();
        match declaration.syntax {
            Some(hook) => self.schema.hook::<OpFunctions>(hook).1(printer, op),
            None => print::Writer::of_op(&self.schema, declaration, op).all(printer),
        }
    }

    fn fits(&self, op: OpRef<'_>) -> bool {
        self.declaration().syntax_if.is_none_or(|hook| self.schema.hook::<SyntaxFits>(hook).0(op))
    }

    fn is_generic(&self) -> bool {
        self.declaration().syntax.is_none() && self.declaration().format.is_none()
    }

    fn name_results(&self, namer: &mut Namer<'_>, op: OpRef<'_>) {
        if let Some(hook) = self.declaration().name_results {
            self.schema.hook::<NameResults>(hook).0(namer, op);
        }
        for (group, name) in self.declaration().result_names.iter().enumerate() {
            if let Some(first) = results(op, group).next() {
                namer.name(first, name);
            }
        }
    }

    fn name_arguments(&self, namer: &mut Namer<'_>, region: RegionRef<'_>) {
        if let Some(hook) = self.declaration().name_arguments {
            self.schema.hook::<NameArguments>(hook).0(namer, region);
        }
    }

    fn default_dialect(&self) -> &str {
        &self.declaration().default_dialect
    }
}

/// Whether an op's text follows from its format alone, and stays on one line.
pub(crate) fn is_plain(declaration: &Declaration) -> bool {
    fn all_plain(steps: &[Step]) -> bool {
        steps.iter().all(|step| match &step.element {
            Element::Custom(..) | Element::Newline => false,
            Element::Optional { then, otherwise, .. } => all_plain(then) && all_plain(otherwise),
            Element::Clauses { clauses, .. } => clauses.iter().all(|(_, steps)| all_plain(steps)),
            _ => true,
        })
    }
    declaration.syntax.is_none()
        && declaration.syntax_if.is_none()
        && declaration.format.as_deref().is_some_and(all_plain)
}

impl Parser<'_> {
    /// Ends `region` with the `implicit_terminator` that `op` declares, unless it ends in a terminator already. An
    /// empty region gets a block first.
    pub fn ensure_terminator(&mut self, op: &OpState, region: Region) {
        let block = self.ensure_block(region);
        let is_terminator = |last: OpRef<'_>| last.has_trait(mirlo_core::registry::Trait::Terminator);
        if self.at(block).last_op().is_some_and(is_terminator) {
            return;
        }
        let schema = self.at(op.name()).definition().and_then(|definition| definition.extensions().get::<OpSchema>());
        if let Some(name) = schema.and_then(|schema| schema.declaration().implicit_terminator.clone()) {
            let (name, location) = (self.op_name(name), op.location(self));
            let terminator = self.create_op(NewOp::new(name, location));
            self.move_op(terminator, Position::End(block));
        }
    }

    /// The last block of `region`, which gets one if it has none.
    pub fn ensure_block(&mut self, region: Region) -> mirlo_core::Block {
        self.at(region).last_block().map(Into::into).unwrap_or_else(|| {
            let block = self.create_block();
            self.move_block(block, BlockPosition::End(region));
            block
        })
    }
}
