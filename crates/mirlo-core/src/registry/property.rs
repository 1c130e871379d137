//! What is known about one property of an op.

use std::fmt;
use std::sync::Arc;

use crate::{Attr, Ir, Type};

/// What MLIR holds a property as, which decides its form in bytecode. In mirlo each one is an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// An attribute.
    Attribute,
    /// This many lengths of operand or result groups, here an `array<i32>`.
    SegmentSizes(u32),
    /// A number or an enum's case, here an integer attribute of this type, which must be one of [`Type`]'s constants.
    /// In bytecode it is an unsigned varint.
    Integer(Type),
    /// An [`Integer`](Self::Integer) or nothing, here an array of one or no integer attributes: `[8]` or `[]`.
    /// In bytecode it is a byte, 1 or 0, and after a 1 the varint.
    OptionalInteger(Type),
    /// A flag, here `unit` when it is set and `false` when it is not. In bytecode it is a byte, 1 or 0.
    Unit,
    /// Something else, whose form in bytecode is not known.
    Native,
}

type MakeDefault = dyn Fn(&mut Ir) -> Attr + Send + Sync;
type Upgrade = dyn Fn(&mut Ir, Attr) -> Option<Attr> + Send + Sync;

/// One property of an op.
#[derive(Clone)]
pub struct Property {
    name: String,
    storage: Storage,
    is_optional: bool,
    is_added_later: bool,
    is_apart: bool,
    default: Option<Arc<MakeDefault>>,
    upgrade: Option<Arc<Upgrade>>,
}

impl Property {
    /// A property that is a required attribute.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            storage: Storage::Attribute,
            is_optional: false,
            is_added_later: false,
            is_apart: false,
            default: None,
            upgrade: None,
        }
    }

    /// Lets bytecode leave it out, as it can every optional, unit or default-valued attribute.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Marks an optional attribute that only newer releases have. Bytecode is read with or without it in the layout,
    /// and an op that lacks it is written without, so that older releases can read that.
    #[doc(hidden)]
    #[must_use]
    pub fn added_later(self) -> Self {
        Self { is_added_later: true, ..self.optional() }
    }

    /// Lets a discardable attribute of this name stay one, as it does in releases without the property.
    #[doc(hidden)]
    #[must_use]
    pub fn apart_from_attributes(self) -> Self {
        Self { is_apart: true, ..self }
    }

    /// Sets a function that is offered the value which an op is given, and may turn an older form into today's.
    #[must_use]
    pub fn with_upgrade(self, upgrade: impl Fn(&mut Ir, Attr) -> Option<Attr> + Send + Sync + 'static) -> Self {
        Self { upgrade: Some(Arc::new(upgrade)), ..self }
    }

    /// Sets what MLIR holds it as.
    #[must_use]
    pub fn stored_as(self, storage: Storage) -> Self {
        Self { storage, ..self }
    }

    /// Sets the value that it has when none is given. A new op of a defined dialect gets it at once.
    #[must_use]
    pub fn with_default(self, make: impl Fn(&mut Ir) -> Attr + Send + Sync + 'static) -> Self {
        Self { default: Some(Arc::new(make)), ..self }
    }

    /// Its name.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What MLIR holds it as.
    #[inline]
    pub fn storage(&self) -> Storage {
        self.storage
    }

    /// Whether bytecode can leave it out.
    #[inline]
    pub fn is_optional(&self) -> bool {
        self.is_optional
    }

    /// Whether it was [added later](Self::added_later).
    #[doc(hidden)]
    #[inline]
    pub fn is_added_later(&self) -> bool {
        self.is_added_later
    }

    /// Whether it is [apart from attributes](Self::apart_from_attributes).
    #[doc(hidden)]
    pub fn is_apart_from_attributes(&self) -> bool {
        self.is_apart
    }

    /// Whether its default is known.
    pub fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Its default, if that is known.
    pub fn default_value(&self, ir: &mut Ir) -> Option<Attr> {
        self.default.as_ref().map(|make| make(ir))
    }

    pub(super) fn is_amended(&self) -> bool {
        self.default.is_some() || self.upgrade.is_some()
    }

    pub(crate) fn upgraded(&self, ir: &mut Ir, value: Attr) -> Option<Attr> {
        self.upgrade.as_ref()?(ir, value)
    }

    /// Whether an entry of this name in an op's attribute dictionary means this property.
    pub(crate) fn takes_attribute(&self, name: &[u8]) -> bool {
        match (self.storage, name) {
            // The spellings of MLIR 16, which later releases still take.
            (Storage::SegmentSizes(_), b"operand_segment_sizes") => self.name == "operandSegmentSizes",
            (Storage::SegmentSizes(_), b"result_segment_sizes") => self.name == "resultSegmentSizes",
            (Storage::Attribute | Storage::SegmentSizes(_), _) => !self.is_apart && self.name.as_bytes() == name,
            _ => false,
        }
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}: {:?}", self.name, if self.is_optional { "?" } else { "" }, self.storage)
    }
}
