//! Types, and the wrapping of dialects' types and attributes.

use mirlo_core::{Attr, DYNAMIC, Embedded, Item, Name, Payload, Signedness, Type, TypeKind, Undecoded};

use super::Printer;
use super::attrs::TypeSuffix;
use super::printer::Target;
use crate::lexical::{PLACEHOLDER, bracketed_length, is_suffix, run};
use crate::syntax::{self, DialectSyntax};

/// # Types
impl Printer<'_> {
    /// Prints a type, or its alias.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) -> &mut Self {
        let ty = ty.into();
        if !self.abbreviates(ty.into()) {
            self.cached((ty.into(), false), |printer| printer.spelled_type(ty));
        }
        self
    }

    /// Prints types, with commas between them.
    #[inline]
    pub fn types(&mut self, types: impl IntoIterator<Item = impl Into<Type>>) -> &mut Self {
        self.parts(types, |printer, ty| printer.ty(ty))
    }

    /// Prints what follows an arrow: the types in parentheses, unless there is just one and it is no function.
    #[inline]
    pub fn result_types<T: Into<Type>>(&mut self, types: impl IntoIterator<Item = T>) -> &mut Self {
        let mut types = types.into_iter().map(T::into).peekable();
        match types.next() {
            Some(only) if types.peek().is_none() && self.ir.at(only).as_function().is_none() => self.ty(only),
            first => self.text("(").types(first.into_iter().chain(types)).text(")"),
        }
    }

    /// Prints `(inputs) -> results`.
    #[inline]
    pub fn signature(
        &mut self,
        inputs: impl IntoIterator<Item = impl Into<Type>>,
        results: impl IntoIterator<Item = impl Into<Type>>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }

    /// Prints a size, stride or offset, or `?` for a dynamic one.
    pub fn integer_or_dynamic(&mut self, value: i64) -> &mut Self {
        if value == DYNAMIC { self.text("?") } else { self.integer(value) }
    }

    pub(super) fn spelled_type(&mut self, ty: Type) -> &mut Self {
        let (keyword, element, attrs) = match self.ir.at(ty).kind() {
            TypeKind::Integer { width, signedness } => return self.integer_type(width, signedness),
            TypeKind::Index => return self.text("index"),
            TypeKind::Float(kind) => return self.text(kind.name()),
            TypeKind::None => return self.text("none"),
            TypeKind::Complex(part) => return self.text("complex<").ty(part).text(">"),
            TypeKind::Tuple(members) => return self.text("tuple<").types(members.iter().copied()).text(">"),
            TypeKind::Function { inputs, results } => {
                return self.signature(inputs.iter().copied(), results.iter().copied());
            }
            TypeKind::Dialect { dialect, payload } => return self.dialect_item(ty.into(), dialect, payload),
            TypeKind::Vector { element, .. } => ("vector<", element, [None, None]),
            TypeKind::Tensor { element, encoding, .. } => ("tensor<", element, [encoding, None]),
            TypeKind::UnrankedTensor { element } => ("tensor<", element, [None, None]),
            TypeKind::MemRef { element, layout, memory_space, .. } => ("memref<", element, [layout, memory_space]),
            TypeKind::UnrankedMemRef { element, memory_space } => ("memref<", element, [None, memory_space]),
            kind => unreachable!("{kind:?} is newer than this printer"),
        };
        self.text(keyword).shape(ty).ty(element);
        for (attr, suffix) in attrs.into_iter().zip([TypeSuffix::Always, TypeSuffix::UnlessDefault]) {
            if let Some(attr) = attr {
                self.text(", ").attr_with(attr, suffix);
            }
        }
        self.text(">")
    }

    fn integer_type(&mut self, width: u32, signedness: Signedness) -> &mut Self {
        let prefix = match signedness {
            Signedness::Signless => "i",
            Signedness::Signed => "si",
            Signedness::Unsigned => "ui",
        };
        self.text(prefix).integer(width)
    }

    #[inline(never)]
    fn shape(&mut self, ty: Type) -> &mut Self {
        let ty = self.ir.at(ty);
        let Some(shape) = ty.shape() else { return self.text("*x") };
        for (index, &size) in shape.iter().enumerate() {
            match ty.kind() {
                TypeKind::Vector { scalable, .. } if scalable[index] => self.text("[").integer(size).text("]x"),
                _ => self.integer_or_dynamic(size).text("x"),
            };
        }
        self
    }

    /// Prints `!dialect.text` where that reads back, and `!dialect<text>` otherwise.
    #[inline(never)]
    pub(super) fn dialect_item(&mut self, item: Item, dialect: Name, payload: Payload<'_>) -> &mut Self {
        let ir = self.ir;
        if let Payload::Undecoded(undecoded) = payload {
            return self.placeholder(dialect, undecoded);
        }
        self.text(if let Item::Type(_) = item { "!" } else { "#" }).text(ir.at(dialect)).text(".");
        let start = self.out.len();
        self.pinned += 1;
        match (payload, syntax::of_dialect_in(ir, dialect)) {
            (Payload::Text { text, embedded }, _) => self.kept_text(text, embedded, 0),
            (_, Some(syntax)) => self.dialect_body(syntax, item),
            (Payload::Parameters { mnemonic, parameters }, None) => self.plain_parameters(mnemonic, parameters),
            (payload, None) => unreachable!("{payload:?} is newer than this printer"),
        }
        self.pinned -= 1;
        if !self.is_full() && !can_follow_dot(&self.out[start..]) {
            self.out[start - 1] = b'<';
            self.text(">");
        }
        self
    }

    /// Prints the text of a payload from `start` on, which is not past anything embedded.
    pub(crate) fn kept_text(&mut self, text: &[u8], embedded: &[Embedded], mut start: usize) {
        let end = text.len().min(start.saturating_add(self.cap).saturating_add(1));
        for part in embedded.iter().take_while(|part| part.offset as usize <= end) {
            self.text(&text[start..part.offset as usize]).embedded(part.attr);
            start = part.offset as usize;
        }
        self.text(&text[start..end]);
    }

    /// No parser takes this, so that nothing is lost unnoticed.
    fn placeholder(&mut self, dialect: Name, Undecoded { kind, index, bytes, .. }: &Undecoded) -> &mut Self {
        const SHOWN: usize = 32;
        let dialect = self.ir.at(dialect);
        self.text(PLACEHOLDER).keyword_or_string(dialect).text(format!(" {kind} {index}: "));
        match bytes.len() {
            ..=SHOWN => self.text("\"0x").hex(bytes).text("\">"),
            len => self.integer(len as u64).text(" bytes>"),
        }
    }

    /// Prints an attribute, or leaves a hole for it in a template.
    pub(super) fn embedded(&mut self, attr: Attr) -> &mut Self {
        let Target::Template(embedded) = &mut self.target else { return self.attr(attr) };
        embedded.push(Embedded { offset: self.out.len() as u32, attr });
        self
    }

    /// Prints a dialect's type or attribute without its prefix and mnemonic, if anything is left of it then.
    pub(crate) fn stripped(&mut self, item: Item) -> &mut Self {
        if self.abbreviates(item) {
            return self;
        }
        let start = self.out.len();
        self.pinned += 1;
        if crate::format::print_body(self, item).is_none() {
            self.hooked_body(item);
        }
        self.pinned -= 1;
        match self.out.get(start) {
            None => self.item(item),
            Some(b' ') => _ = self.out.remove(start),
            Some(_) => {}
        }
        self
    }

    /// Prints what a dialect's hook prints after the mnemonic.
    fn hooked_body(&mut self, item: Item) {
        let (ir, start) = (self.ir, self.out.len());
        if let Some((dialect, Payload::Parameters { mnemonic, .. })) = ir.payload(item)
            && let Some(syntax) = syntax::of_dialect_in(ir, dialect.id())
        {
            self.dialect_body(syntax, item);
            self.out.drain(start..self.out.len().min(start + ir.at(mnemonic).len()));
        }
    }

    fn dialect_body(&mut self, syntax: &dyn DialectSyntax, item: Item) {
        match item {
            Item::Type(ty) => syntax.print_type(self, self.ir.at(ty)),
            Item::Attr(attr) => syntax.print_attr(self, self.ir.at(attr)),
        }
    }

    /// For a dialect that has parameters but no syntax for them.
    fn plain_parameters(&mut self, mnemonic: Name, parameters: &[Option<Attr>]) {
        self.keyword_or_string(self.ir.at(mnemonic));
        if !parameters.is_empty() {
            self.text("<").parts(parameters, |printer, parameter| match *parameter {
                Some(attr) => printer.attr(attr),
                None => printer.text("_"),
            });
            self.text(">");
        }
    }
}

fn can_follow_dot(text: &[u8]) -> bool {
    // In brackets, a last `-` would turn the closing one into an arrow.
    if text.ends_with(b"-") && text.iter().copied().all(is_suffix) {
        return true;
    }
    let body = &text[run(text, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'))..];
    text.first().is_some_and(u8::is_ascii_alphabetic)
        && (body.is_empty() || body.starts_with(b"<") && bracketed_length(body) == Ok(body.len()))
}
