//! The resource section: `{-# dialect_resources: {...}, external_resources: {...} #-}`.

use mirlo_core::{Name, ResourceOwner, ResourceValue};

use super::{Parser, Result};

impl Parser<'_> {
    pub(super) fn resources(&mut self) -> Result<()> {
        self.list("{-#", "#-}", |parser| {
            let owner: fn(Name) -> ResourceOwner = match parser.peek_word() {
                b"dialect_resources" => ResourceOwner::Dialect,
                b"external_resources" => ResourceOwner::External,
                _ => return Err(parser.unexpected("'dialect_resources' or 'external_resources'")),
            };
            parser.keyword()?;
            parser.expect(":")?;
            parser.list("{", "}", |parser| {
                let owner = owner(parser.keyword_or_string()?);
                parser.expect(":")?;
                parser.list("{", "}", |parser| parser.resource_entry(owner))
            })
        })
    }

    fn resource_entry(&mut self, owner: ResourceOwner) -> Result<()> {
        let (mark, key) = (self.mark(), self.keyword_or_string()?);
        let resource = self.ir.resource(owner, key);
        if *self.at(resource).value() != ResourceValue::Declared {
            return Err(mark.error(format_args!("the resource '{}' is given twice", self.at(key))));
        }
        self.expect(":")?;
        let (mark, value) = (self.mark(), self.resource_value()?);
        mark.blame(self.ir.set_resource(resource, value))
    }

    fn resource_value(&mut self) -> Result<ResourceValue> {
        if self.is_at("\"0x") {
            let (mark, bytes) = (self.mark(), self.hex_string()?);
            let alignment =
                bytes.first_chunk().ok_or_else(|| mark.error("a blob starts with four bytes of alignment"))?;
            return Ok(ResourceValue::Blob {
                // mlir-opt gives an empty blob the alignment 0.
                alignment: u32::from_le_bytes(*alignment).max(1),
                data: bytes.slice(4..bytes.len()),
            });
        }
        let truth = self.eat("true");
        if truth || self.eat("false") {
            return Ok(ResourceValue::Bool(truth));
        }
        self.string().map(|bytes| ResourceValue::String(bytes.into_owned()))
    }
}
