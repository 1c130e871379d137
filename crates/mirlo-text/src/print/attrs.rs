//! Attributes and locations, apart from elements and affine structures.

use mirlo_core::{Attr, AttrKind, FileRange, Integer, Location, LocationKind, NamedAttr, Type, limits};
use num_bigint::{BigInt, Sign};

use super::listing::Listing;
use super::printer::Target;
use super::{Printer, is_always_embedded};

/// When the type of an attribute follows it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless it is what a number has without one.
    UnlessDefault,
    Never,
}

/// # Attributes
impl Printer<'_> {
    /// Prints an attribute, or its alias.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_with(attr.into(), TypeSuffix::Always)
    }

    /// Prints an attribute without the `: type` after it, for where the parser knows that.
    pub fn attr_without_type(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_with(attr.into(), TypeSuffix::Never)
    }

    /// Prints `{name = value, flag}`.
    pub fn entries(&mut self, entries: &[NamedAttr]) -> &mut Self {
        self.text("{").parts(entries, |printer, entry| {
            printer.keyword_or_string(printer.ir.at(entry.name));
            if entry.value == Attr::UNIT { printer } else { printer.text(" = ").attr(entry.value) }
        });
        self.text("}")
    }

    #[inline]
    pub(super) fn attr_with(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        match suffix {
            _ if self.abbreviates(attr.into()) => {}
            TypeSuffix::UnlessDefault => return self.spelled_attr(attr, suffix),
            _ => self.cached((attr.into(), suffix == TypeSuffix::Never), |printer| printer.spelled_attr(attr, suffix)),
        }
        self
    }

    pub(super) fn spelled_attr(&mut self, attr: Attr, suffix: TypeSuffix) -> &mut Self {
        let attr = self.ir.at(attr);
        let kind = attr.kind();
        if matches!(self.target, Target::Template(_)) && is_always_embedded(attr) {
            return self.embedded(attr.id());
        }
        // The kinds that hold others are apart from the rest to keep the frames of the recursion small.
        let mut has_default_type = false;
        match kind {
            AttrKind::Type(ty) => self.ty(ty),
            AttrKind::Array(elements) => self.array(elements),
            AttrKind::Dictionary(entries) => self.entries(entries),
            AttrKind::Distinct { referenced, .. } => self.distinct(attr.id(), referenced),
            AttrKind::Location(_) => {
                self.text("loc(").spelled_location(attr.as_location().map_or(Location::UNKNOWN, Into::into)).text(")")
            }
            AttrKind::Dialect { dialect, payload, .. } => self.dialect_item(attr.id().into(), dialect, payload),
            AttrKind::Integer { ty: Type::I1, .. } => {
                return self.text(if attr == Attr::TRUE { "true" } else { "false" });
            }
            _ => {
                has_default_type = self.leaf(attr.id());
                &mut *self
            }
        };
        let shows_type = suffix == TypeSuffix::Always || suffix == TypeSuffix::UnlessDefault && !has_default_type;
        if let Some(ty) = attr.ty().filter(|_| shows_type) {
            self.text(" : ").ty(ty);
        }
        self
    }

    /// Tells whether the text, without a type, would be read as having the one that it has.
    #[inline(never)]
    fn leaf(&mut self, attr: Attr) -> bool {
        let ir = self.ir;
        match ir.at(attr).kind() {
            AttrKind::Integer { ty, value } => {
                self.wide_integer(value);
                return ty == Type::I64;
            }
            AttrKind::Float { ty, bits } => {
                let kind = ir.at(ty).as_float().expect("a float has a float type");
                return self.float_is_decimal(kind, bits) && ty == Type::F64;
            }
            AttrKind::Unit => self.text("unit"),
            AttrKind::String { bytes, .. } if bytes.len() > Listing::LONGEST_STRING && self.is_listing() => {
                self.string(&bytes[..Listing::LONGEST_STRING / 4]).text("...")
            }
            AttrKind::String { bytes, .. } => self.string(bytes),
            AttrKind::SymbolRef { root, nested } => {
                self.symbol_name(ir.at(root));
                nested.iter().fold(self, |printer, &name| printer.text("::").symbol_name(ir.at(name)))
            }
            AttrKind::AffineMap(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttrKind::IntegerSet(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttrKind::Strided { offset, strides } => {
                self.text("strided<[").parts(strides, |printer, &stride| printer.integer_or_dynamic(stride));
                if offset == 0 {
                    self.text("]>")
                } else {
                    self.text("], offset: ").integer_or_dynamic(offset).text(">")
                }
            }
            _ => self.elements(ir.at(attr)),
        };
        false
    }

    pub(super) fn wide_integer(&mut self, value: Integer<'_>) -> &mut Self {
        if let Some(small) = value.to_i128() {
            return self.integer(small);
        }
        let bytes: Vec<u8> = (0..value.word_count()).flat_map(|index| value.word(index).to_le_bytes()).collect();
        let value = BigInt::from_signed_bytes_le(&bytes);
        if value.bits() <= limits::INTEGER_TEXT_BITS {
            return self.text(value.to_string());
        }
        self.text(if value.sign() == Sign::Minus { "-0x" } else { "0x" }).hex(&value.magnitude().to_bytes_be())
    }

    fn array(&mut self, elements: &[Attr]) -> &mut Self {
        self.text("[")
            .parts(elements, |printer, &element| printer.attr_with(element, TypeSuffix::UnlessDefault).flush_if_full());
        self.text("]")
    }

    fn distinct(&mut self, attr: Attr, referenced: Attr) -> &mut Self {
        let next = self.distinct_numbers.len() as u64;
        let number = *self.distinct_numbers.entry(attr).or_insert(next);
        self.text("distinct[").integer(number).text("]<");
        if referenced != Attr::UNIT {
            self.attr(referenced);
        }
        self.text(">")
    }

    /// Prints what stands inside `loc(...)`, or an alias.
    #[inline]
    pub(super) fn location(&mut self, location: Location) -> &mut Self {
        if self.abbreviates(location.into()) { self } else { self.spelled_location(location) }
    }

    pub(super) fn spelled_location(&mut self, location: Location) -> &mut Self {
        match self.ir.at(location).kind() {
            LocationKind::File(range) => self.file_range(range),
            LocationKind::Name { name, child: Location::UNKNOWN } => self.string(self.ir.at(name)),
            LocationKind::Name { name, child } => self.string(self.ir.at(name)).text("(").location(child).text(")"),
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(").location(callee).text(" at ").location(caller).text(")")
            }
            LocationKind::Fused { members, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attr(metadata).text(">");
                }
                self.text("[").parts(members, |printer, &member| printer.location(member)).text("]")
            }
            _ => self.text("unknown"),
        }
    }

    #[inline(never)]
    fn file_range(&mut self, FileRange { file, line, column, end_line, end_column }: FileRange) -> &mut Self {
        self.attr(file).text(":").integer(line).text(":").integer(column);
        match (end_line == line, end_column == column) {
            (true, true) => self,
            (true, false) => self.text(" to :").integer(end_column),
            (false, _) => self.text(" to ").integer(end_line).text(":").integer(end_column),
        }
    }
}
