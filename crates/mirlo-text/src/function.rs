//! The signature of an op that is a function: `(%a: i32 {attrs}) -> (i32 {attrs})`.
//!
//! Such an op has one region, and the properties `function_type`, `arg_attrs` and `res_attrs`.

use mirlo_core::{Attr, AttrKind, Dictionary, OpRef, Type};

use crate::ParseError;
use crate::syntax::{Argument, OpState, Parser, Printer, RegionStyle};

type Result<T = ()> = std::result::Result<T, ParseError>;

/// The types of the inputs or of the results, with the attributes of each.
#[derive(Default)]
struct Side {
    types: Vec<Type>,
    attributes: Vec<Attr>,
}

impl Side {
    /// Takes a type, and the attributes that may follow it.
    fn parse_one(&mut self, parser: &mut Parser<'_>) -> Result<Type> {
        let ty = parser.ty()?;
        self.types.push(ty);
        self.attributes.push(if parser.is_at("{") { parser.dictionary_literal()? } else { Dictionary::EMPTY }.into());
        Ok(ty)
    }

    fn store(&self, parser: &mut Parser<'_>, op: &mut OpState, name: &str) -> Result {
        if self.attributes.iter().any(|&attributes| attributes != Dictionary::EMPTY.into()) {
            let all = op.mark().blame(parser.array_attr(&self.attributes))?;
            op.set(parser, name, all);
        }
        Ok(())
    }
}

/// # Functions
impl Parser<'_> {
    /// Takes `(%a: i32 {attrs}) -> (i32 {attrs})` into the `function_type`, `arg_attrs` and `res_attrs` of `op`. Gives
    /// the arguments, if they have names.
    #[inline(never)]
    pub fn function_signature(&mut self, op: &mut OpState) -> Result<Vec<Argument>> {
        let (mut inputs, mut results, mut arguments) = (Side::default(), Side::default(), Vec::new());
        self.list("(", ")", |parser| {
            // Either all arguments have names or none has, as the first shows.
            if arguments.is_empty() && (!inputs.types.is_empty() || !parser.is_at("%")) {
                inputs.parse_one(parser)?;
                return parser.skip_location();
            }
            let mut argument = parser.argument()?;
            parser.expect(":")?;
            argument.ty = inputs.parse_one(parser)?;
            parser.argument_location(&mut argument)?;
            arguments.push(argument);
            Ok(())
        })?;
        match self.eat("->") {
            true if self.is_at("(") => self.list("(", ")", |parser| results.parse_one(parser).map(drop))?,
            true => results.types.push(self.ty()?),
            false => {}
        }
        let ty =
            op.mark().blame(self.function_type(&inputs.types, &results.types).and_then(|ty| self.type_attr(ty)))?;
        op.set(self, "function_type", ty);
        inputs.store(self, op, "arg_attrs")?;
        results.store(self, op, "res_attrs")?;
        Ok(arguments)
    }

    /// Takes the body of a function with these `arguments`, if one comes next. Either way, `op` gets a region.
    pub fn function_body(&mut self, op: &mut OpState, arguments: &[Argument]) -> Result {
        if !self.is_at("{") || self.is_at("{-#") {
            op.regions.push(self.create_region());
            return Ok(());
        }
        let (mark, body) = (self.mark(), self.region(arguments)?);
        op.regions.push(body);
        if self.at(body).is_empty() { Err(mark.error("a function's body cannot be empty")) } else { Ok(()) }
    }
}

/// # Functions
impl Printer<'_> {
    /// Prints `(%a: i32 {attrs}) -> (i32 {attrs})`. The op's body, if it has one, must take the inputs of its type.
    #[inline(never)]
    pub fn function_signature(&mut self, op: OpRef<'_>) -> &mut Self {
        let ty = op.property("function_type").and_then(|ty| ty.as_type()?.as_function());
        let (inputs, results) = ty.unwrap_or_default();
        let attributes = |name: &str, index: usize| match op.property(name)?.kind() {
            AttrKind::Array(all) => op.ir().at(*all.get(index)?).as_dictionary().filter(|own| !own.is_empty()),
            _ => None,
        };
        let with_attributes = |printer: &mut Printer<'_>, name: &str, index: usize| {
            if let Some(own) = attributes(name, index) {
                printer.text(" ").entries(own.entries());
            }
        };
        self.text("(").separated(inputs.iter().enumerate(), |printer, (index, &ty)| {
            let Some(argument) = op.body().map(|entry| entry.argument(index)) else {
                with_attributes(printer.ty(ty), "arg_attrs", index);
                return printer;
            };
            printer.argument(argument);
            if let Some(own) = attributes("arg_attrs", index) {
                printer.argument_attributes(own.id());
            }
            printer.argument_location(argument)
        });
        self.text(")");
        match results {
            [] => self,
            [only] if attributes("res_attrs", 0).is_none() => self.text(" -> ").result_types([*only]),
            _ => {
                self.text(" -> (").separated(results.iter().enumerate(), |printer, (index, &ty)| {
                    with_attributes(printer.ty(ty), "res_attrs", index);
                    printer
                });
                self.text(")")
            }
        }
    }

    /// Prints ` { ... }`, if the function has a body.
    pub fn function_body(&mut self, op: OpRef<'_>) -> &mut Self {
        if op.body().is_some() {
            self.text(" ").region(op.region(0), RegionStyle::new().without_arguments())
        } else {
            self
        }
    }
}
