//! Formats, in the language of upstream's `assemblyFormat`.

use super::Parser;
use super::layout::targets;
use super::tokens::Token;
use crate::Error;
use crate::ast::{Anchor, Arity, Declaration, Element, Field, Kind, Position, PropertyKind, Role, Step, Target};
use crate::error::require;

const PUNCTUATION: &[&str] =
    &["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|", "..."];

/// Where a `^` stands, and the position of the step that it marks.
type Caret = (Position, usize);

fn step(element: Element) -> Step {
    Step { has_space: false, element }
}

fn plain(target: Target) -> Element {
    Element::Target { target, is_qualified: false }
}

fn fields(elements: &[Step]) -> Anchor {
    let fields = targets(elements).into_iter().filter_map(|target| match target {
        Target::Field(field) | Target::TypesOf(field) => Some(field),
        _ => None,
    });
    fields.collect()
}

impl Parser<'_, '_> {
    pub(super) fn steps(&mut self, owner: &Declaration) -> Result<Vec<Step>, Error> {
        let (steps, anchor) = self.anchored_steps(owner)?;
        anchor.map_or(Ok(steps), |(at, _)| Err(at.error("an anchor belongs in an optional group")))
    }

    /// Reads elements up to the end of the clause or group, and finds the one that is marked with `^`.
    fn anchored_steps(&mut self, owner: &Declaration) -> Result<(Vec<Step>, Option<Caret>), Error> {
        let (mut steps, mut anchor) = (Vec::new(), None);
        while !matches!(self.tokens.peek(), Token::End | Token::Mark(")" | "|")) {
            let at = self.tokens.at();
            self.nested(|parser| parser.element(owner, &mut steps))?;
            if self.tokens.eat("^") {
                require!(at, anchor.is_none() && !steps.is_empty(), "an optional group has only one anchor");
                anchor = Some((at, steps.len() - 1));
            }
        }
        Ok((steps, anchor))
    }

    fn element(&mut self, owner: &Declaration, steps: &mut Vec<Step>) -> Result<(), Error> {
        let (at, is_op) = (self.tokens.at(), owner.kind == Kind::Op);
        let element = match self.tokens.peek() {
            Token::Literal(text) => {
                self.tokens.take();
                steps.push(literal(at, text)?);
                return Ok(());
            }
            Token::Mark("(") => self.optional_group(owner)?,
            _ if self.tokens.eat("qualified") => {
                Element::Target { target: self.argument(|parser| parser.target(owner))?, is_qualified: true }
            }
            _ if self.tokens.eat("custom") => self.custom(owner)?,
            _ if self.tokens.eat("oilist") => self.any_order(owner)?,
            _ if !is_op && self.tokens.eat("struct") => self.keyed(owner, false)?,
            _ if !is_op && self.tokens.eat("lax-struct") => self.keyed(owner, true)?,
            _ if !is_op && self.tokens.eat("params") => {
                for index in 0..owner.properties.len() {
                    steps.extend((index > 0).then(|| step(Element::Literal(",".into()))));
                    steps.push(step(plain(Target::Field(Field::Property(index)))));
                }
                return Ok(());
            }
            _ if is_op && self.tokens.eat("attr-dict") => Element::AttrDict { has_keyword: false },
            _ if is_op && self.tokens.eat("attr-dict-with-keyword") => Element::AttrDict { has_keyword: true },
            _ if is_op && self.tokens.eat("prop-dict") => Element::PropDict,
            _ if is_op && self.tokens.eat("functional-type") => {
                match self.list(["(", ")"], |parser| parser.types_of(owner))?[..] {
                    [inputs, results] => Element::FunctionalType(inputs, results),
                    _ => return Err(at.error("'functional-type' takes inputs and results")),
                }
            }
            _ => plain(self.target(owner)?),
        };
        steps.push(step(element));
        Ok(())
    }

    fn target(&mut self, owner: &Declaration) -> Result<Target, Error> {
        let at = self.tokens.at();
        let only = |count: usize, field: Field, word: &str| {
            require!(at, count == 1, "'{word}' needs exactly one such field: name each with '$'");
            Ok(Target::Field(field))
        };
        match () {
            () if self.tokens.eat("$") => match self.field(owner, at)? {
                Field::Result(_) => Err(at.error("a result has no text of its own: write 'type(...)' of it")),
                field => Ok(Target::Field(field)),
            },
            () if owner.kind != Kind::Op => Err(self.tokens.expected("an element of a format")),
            () if self.tokens.eat("type") => self.argument(|parser| parser.types_of(owner)),
            () if self.tokens.eat("operands") => Ok(Target::Operands),
            () if self.tokens.eat("regions") => only(owner.regions.len(), Field::Region(0), "regions"),
            () if self.tokens.eat("successors") => only(owner.successors.len(), Field::Successor(0), "successors"),
            () => Err(self.tokens.expected("an element of a format")),
        }
    }

    fn types_of(&mut self, owner: &Declaration) -> Result<Target, Error> {
        let at = self.tokens.at();
        match () {
            () if self.tokens.eat("operands") => Ok(Target::OperandTypes),
            () if self.tokens.eat("results") => Ok(Target::ResultTypes),
            () => match self.tokens.expect("$").and_then(|()| self.field(owner, at))? {
                field @ (Field::Operand(_) | Field::Result(_)) => Ok(Target::TypesOf(field)),
                _ => Err(at.error("only operands and results have types")),
            },
        }
    }

    /// `(... $anchor^ ...)?`, or `(...):(...)?` with what stands there otherwise
    fn optional_group(&mut self, owner: &Declaration) -> Result<Element, Error> {
        let at = self.tokens.at();
        let (mut then, anchor) = self.argument(|parser| parser.anchored_steps(owner))?;
        let otherwise = if self.tokens.eat(":") { self.argument(|parser| parser.steps(owner))? } else { Vec::new() };
        self.tokens.expect("?")?;
        let (anchor_at, index) =
            anchor.ok_or_else(|| at.error("an optional group needs an anchor: put '^' after what may be absent"))?;
        let anchor = fields(&then[index..=index]);
        let can_be_absent = |&field: &Field| owner.arity(field) != Arity::One || matches!(field, Field::Region(_));
        require!(anchor_at, anchor.iter().any(can_be_absent), "an anchor must be something that can be absent");
        let anchor = anchor.into_iter().filter(can_be_absent).collect();
        if index > 0 {
            make_flag(owner, &mut then[index]);
        }
        let first = then.iter().find(|step| !matches!(step.element, Element::Space | Element::Newline));
        let is_recognisable = first.is_some_and(|first| {
            matches!(first.element, Element::Literal(_) | Element::Target { .. } | Element::MixedList { .. })
        });
        require!(at, is_recognisable, "an optional group starts with a literal, a variable or a type");
        Ok(Element::Optional { anchor, then, otherwise })
    }

    /// ``oilist(`a` $a | `b` $b)``
    fn any_order(&mut self, owner: &Declaration) -> Result<Element, Error> {
        let clause = |parser: &mut Self| {
            let (at, mut steps) = (parser.tokens.at(), parser.steps(owner)?);
            let anchor = fields(&steps);
            let is_valid =
                matches!(steps.first(), Some(Step { element: Element::Literal(_), .. })) && !anchor.is_empty();
            require!(at, is_valid, "a clause of 'oilist' is a keyword and at least one variable");
            if let [_, only] = &mut steps[..] {
                make_flag(owner, only);
            }
            Ok((anchor, steps))
        };
        Ok(Element::Clauses {
            clauses: self.argument(|parser| parser.separated("|", clause))?,
            has_commas: false,
            is_lax: false,
        })
    }

    /// `struct(params)` or `struct($a, $b)`, which is `a = ..., b = ...` in any order
    fn keyed(&mut self, owner: &Declaration, is_lax: bool) -> Result<Element, Error> {
        let members = self.list(["(", ")"], |parser| match () {
            () if parser.tokens.eat("params") => {
                Ok((0..owner.properties.len()).map(|index| (Target::Field(Field::Property(index)), false)).collect())
            }
            () if parser.tokens.eat("qualified") => parser.argument(|it| it.target(owner)).map(|it| vec![(it, true)]),
            () => parser.target(owner).map(|target| vec![(target, false)]),
        })?;
        let clauses = members.concat().into_iter().filter_map(|(target, is_qualified)| {
            let Target::Field(field @ Field::Property(index)) = target else { return None };
            let [name, equals] = [&owner.properties[index].name, "="].map(|text| Element::Literal(text.into()));
            Some((vec![field], [name, equals, Element::Target { target, is_qualified }].map(step).into()))
        });
        Ok(Element::Clauses { clauses: clauses.collect(), has_commas: true, is_lax })
    }

    /// `custom<hook>(...)`, or `custom<DynamicIndexList>($operands, $constants, "()")`, which is built in
    fn custom(&mut self, owner: &Declaration) -> Result<Element, Error> {
        self.tokens.expect("<")?;
        let at = self.tokens.at();
        let hook = if self.tokens.eat("DynamicIndexList") { None } else { Some(self.hook(Role::Directive)?) };
        self.tokens.expect(">")?;
        let mut brackets = ["[", "]"];
        let arguments = self.list(["(", ")"], |parser| match parser.tokens.peek() {
            Token::String("()") if hook.is_none() => {
                brackets = ["(", ")"];
                parser.tokens.string().map(|_| None)
            }
            _ if parser.tokens.eat("ref") => {
                parser.argument(|parser| parser.target(owner)).map(|target| Some((target, true)))
            }
            _ => parser.target(owner).map(|target| Some((target, false))),
        })?;
        let arguments: Vec<(Target, bool)> = arguments.into_iter().flatten().collect();
        match (hook, &arguments[..]) {
            (Some(hook), _) => Ok(Element::Custom(hook, arguments)),
            (
                None,
                &[(Target::Field(Field::Operand(operands)), false), (Target::Field(Field::Property(property)), false)],
            ) if owner.properties[property].kind == PropertyKind::Integers(crate::ast::TypeRule::Integer("", 64)) => {
                Ok(Element::MixedList { operands, property, brackets })
            }
            _ => Err(at.error("'DynamicIndexList' takes an operand group and a 'dense_array(i64)'")),
        }
    }
}

/// A unit property that its group's keyword stands for has no text itself.
fn make_flag(owner: &Declaration, step: &mut Step) {
    if let Element::Target { target: Target::Field(Field::Property(index)), .. } = step.element
        && matches!(owner.properties[index].kind, PropertyKind::Unit | PropertyKind::NativeFlag)
    {
        step.element = Element::Flag(index);
    }
}

fn literal(at: Position, text: &str) -> Result<Step, Error> {
    let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_$.".contains(letter));
    Ok(match text {
        "" | " " => Step { has_space: !text.is_empty(), element: Element::Space },
        r"\n" => step(Element::Newline),
        _ if is_keyword || PUNCTUATION.contains(&text) => step(Element::Literal(text.to_owned())),
        _ => return Err(at.error("a literal is one keyword or one piece of punctuation")),
    })
}
