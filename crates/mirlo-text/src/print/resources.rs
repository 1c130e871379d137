//! The resource section at the end of a file.

use mirlo_core::{ResourceOwner, ResourceRef, ResourceValue};
use rustc_hash::FxHashMap;

use super::Printer;

impl<'a> Printer<'a> {
    /// Prints the builtin resources that the text referred to, and all others, whose uses cannot be seen.
    pub(super) fn resources(&mut self) {
        let used = std::mem::take(&mut self.resources).into_iter().map(|resource| self.ir.at(resource));
        let others = self.ir.resources().filter(|resource| resource.owner() != ResourceOwner::BUILTIN);
        let mut all: Vec<_> =
            used.chain(others).filter(|resource| *resource.value() != ResourceValue::Declared).collect();
        if all.is_empty() {
            return;
        }
        all.retain(|resource| {
            self.options.elide_resources_over.is_none_or(|limit| text_length(resource.value()) <= limit)
        });
        let is_external = |resource: &ResourceRef<'_>| matches!(resource.owner(), ResourceOwner::External(_));
        let mut ranks = FxHashMap::default();
        all.sort_by_cached_key(|resource| {
            let next = ranks.len();
            (is_external(resource), *ranks.entry(resource.owner()).or_insert(next))
        });

        self.text("\n{-#\n");
        self.lines(all.chunk_by(|a, b| is_external(a) == is_external(b)), |printer, section| {
            printer.text(if is_external(&section[0]) {
                "  external_resources: {\n"
            } else {
                "  dialect_resources: {\n"
            });
            printer.lines(section.chunk_by(|a, b| a.owner() == b.owner()), Self::group);
            printer.text("\n  }");
        });
        self.text("\n#-}\n");
    }

    fn lines<T>(&mut self, items: impl Iterator<Item = T>, print: impl Fn(&mut Self, T)) {
        for (index, item) in items.enumerate() {
            print(self.text(if index > 0 { ",\n" } else { "" }), item);
        }
    }

    fn group(&mut self, resources: &[ResourceRef<'a>]) {
        let ir = self.ir;
        let (ResourceOwner::Dialect(owner) | ResourceOwner::External(owner)) = resources[0].owner() else { return };
        self.text("    ").keyword_or_string(ir.at(owner)).text(": {\n");
        self.lines(resources.iter(), |printer, resource| {
            printer.text("      ").keyword_or_string(resource.key()).text(": ");
            match resource.value() {
                ResourceValue::Blob { data, alignment } => {
                    printer.text("\"0x").hex(&alignment.to_le_bytes()).hex_blob(data).text("\"")
                }
                ResourceValue::Bool(flag) => printer.text(if *flag { "true" } else { "false" }),
                // With its first digit as it is, this would read back as a blob.
                ResourceValue::String(text) if text.starts_with(b"0x") => {
                    printer.text("\"\\30").escaped(&text[1..]).text("\"")
                }
                ResourceValue::String(text) => printer.string(text),
                value => unreachable!("{value:?} is newer than this printer"),
            };
        });
        self.text("\n    }");
    }
}

/// The length of a value's text, quotes included.
fn text_length(value: &ResourceValue) -> u64 {
    let escaped = |&byte: &u8| match byte {
        b'\\' => 2,
        b' '..=b'~' if byte != b'"' => 1,
        _ => 3,
    };
    match value {
        ResourceValue::Blob { data, .. } => 12 + 2 * data.len() as u64,
        ResourceValue::String(text) => 2 + text.iter().map(escaped).sum::<u64>(),
        ResourceValue::Bool(false) => 5,
        _ => 4,
    }
}
