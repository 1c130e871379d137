//! The custom syntax of ops, types and attributes: upstream's, wherever upstream has one.

mod attrs;
pub(crate) mod control;
mod lists;
pub(crate) mod memory;
pub(crate) mod symbols;
mod types;
pub(crate) mod values;

use mirlo_core::{Attr, AttrRef, Ir, Item, NamedAttr, OpRef, Type, TypeRef};
use mirlo_define::internal::OpSchema;
use mirlo_text::ParseError;
use mirlo_text::syntax::{DialectSyntax, Namer, OpState, OpSyntax, Parser, Printer};

use crate::dialect::annotations::{LINE, NAME};
use crate::dialect::{OpKind, items};
use crate::grammar::opcode;

type Parsed<T = ()> = Result<T, ParseError>;

/// The ops in whose syntax upstream has no place for attributes. Here those follow at the end.
const WITHOUT_ATTR_DICT: [&str; 13] = [
    "ARM.GraphEntryPoint",
    "BranchConditional",
    "CompositeExtract",
    "CompositeInsert",
    "Constant",
    "EXT.SpecConstantCompositeReplicate",
    "EntryPoint",
    "ExecutionMode",
    "SpecConstant",
    "SpecConstantComposite",
    "SpecConstantOperation",
    "mlir.loop",
    "mlir.selection",
];

/// The syntax of one kind of op: the one that is declared for it, or else the [plain](parse_plain) one.
pub(crate) struct Ops {
    kind: OpKind,
    declared: Option<OpSchema>,
    lacks_attr_dict: bool,
}

impl Ops {
    pub(crate) fn new(name: &str, kind: OpKind, declared: Option<OpSchema>) -> Self {
        Self { kind, declared, lacks_attr_dict: WITHOUT_ATTR_DICT.contains(&name) }
    }

    /// The attributes that the declared syntax has no place for.
    fn left_over<'a>(&self, op: OpRef<'a>) -> impl Iterator<Item = NamedAttr> + use<'a> {
        let entries = if self.lacks_attr_dict { op.discardable_attributes().entries() } else { &[] };
        let is_shown = matches!(self.kind, OpKind::SpecConstant) && symbols::spec_id(op).is_some();
        entries.iter().copied().filter(move |entry| !is_shown || op.ir().at(entry.name) != symbols::SPEC_ID)
    }
}

impl OpSyntax for Ops {
    fn parse(&self, parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
        let Some(declared) = &self.declared else { return parse_plain(parser, op) };
        declared.parse(parser, op)?;
        if self.lacks_attr_dict { parser.attr_dict(op) } else { Ok(()) }
    }

    fn print(&self, printer: &mut Printer<'_>, op: OpRef<'_>) {
        let Some(declared) = &self.declared else { return print_plain(printer, op) };
        declared.print(printer, op);
        let left_over: Vec<NamedAttr> = self.left_over(op).collect();
        if !left_over.is_empty() {
            printer.text(" ").entries(&left_over);
        }
    }

    fn fits(&self, op: OpRef<'_>) -> bool {
        let Some(declared) = &self.declared else { return true };
        // The upstream form has neither of these, and its text must stay readable to upstream.
        let is_faithful = || [NAME, LINE].iter().any(|name| op.discardable_attributes().get(name).is_some());
        let has_syntax = match self.kind {
            OpKind::Instruction(_) => declared.admits(op),
            OpKind::Selection | OpKind::Loop => control::is_one_word(op),
            OpKind::Switch => control::switch::fits(op),
            OpKind::Constant | OpKind::GlobalConstant => op.property("value").is_some_and(values::is_constant),
            _ => true,
        };
        has_syntax && (self.left_over(op).next().is_none() || is_faithful())
    }

    fn name_results(&self, namer: &mut Namer<'_>, op: OpRef<'_>) {
        match (op.results().next(), op.discardable_attributes().get(NAME).and_then(AttrRef::as_bytes), &self.declared) {
            (Some(result), Some(name), _) => namer.name(result, name),
            (.., Some(declared)) => declared.name_results(namer, op),
            _ => {}
        }
    }
}

/// `spirv.DPdx(%x) {attributes} : (f32) -> f32` in a function, and `spirv.INTEL.Asm @name {attributes} : type` outside.
fn parse_plain(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed {
    if parser.is_at("(") {
        let (mark, operands, mut types) = (parser.mark(), parser.bracketed("(", ")", Parser::operands)?, Vec::new());
        parser.attr_dict(op)?;
        parser.expect(":")?;
        parser.signature(&mut types, &mut op.results)?;
        return parser.resolve_each(op, &operands, &types, mark);
    }
    if parser.is_at("@") {
        symbols::parse_name(parser, op)?;
    }
    parser.attr_dict(op)?;
    if parser.is_at(":") { symbols::parse_type(parser, op) } else { Ok(()) }
}

fn print_plain(printer: &mut Printer<'_>, op: OpRef<'_>) {
    if op.operands().len() + op.results().len() > 0 {
        printer.text("(").values(op.operands()).text(")").attr_dict(op, &[]);
        printer.text(" : ").signature(op.operand_types(), op.result_types());
    } else if op.property("sym_name").is_some() {
        symbols::print_name(printer, op)
            .attr_dict_where(op, " ", |name, _| !matches!(name, b"sym_name" | b"type") || op.property(name).is_none());
        symbols::print_type(printer, op);
    } else {
        printer.attr_dict(op, &[]);
    }
}

/// The syntax of the types and attributes. Those that it does not know, such as `#spirv.target_env`, are kept as text.
pub(crate) struct Items;

impl DialectSyntax for Items {
    fn parse_type(&self, parser: &mut Parser<'_>) -> Parsed<Option<Type>> {
        types::parse(parser)
    }

    fn parse_attr(&self, parser: &mut Parser<'_>, ty: Option<Type>) -> Parsed<Option<Attr>> {
        attrs::parse(parser, ty)
    }

    fn print_type(&self, printer: &mut Printer<'_>, ty: TypeRef<'_>) {
        types::print(printer, ty);
    }

    fn print_attr(&self, printer: &mut Printer<'_>, attr: AttrRef<'_>) {
        attrs::print(printer, attr);
    }

    fn alias<'a>(&'a self, ir: &'a Ir, item: Item) -> Option<&'a str> {
        match item {
            Item::Type(ty) => types::alias(ir.at(ty)),
            Item::Attr(attr) => items::listed(ir.at(attr), opcode::LINE).map(|_| LINE),
        }
    }
}
