//! Finding the function of a module that a runtime would call.

use mirlo_core::{Escaped, NameRef, OpRef, TypeRef, Visibility};

/// A function directly in a module: any symbol whose `function_type` is the type of one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Function<'a> {
    /// The op.
    pub op: OpRef<'a>,
    /// Its name.
    pub name: NameRef<'a>,
    /// Its type.
    pub ty: TypeRef<'a>,
}

/// Why no function was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// None has the name.
    #[error("the module has no function '{name}'")]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        name: String,
    },
    /// None is called `main`, and there is not exactly one that is public.
    #[error("the module has no function 'main', and {public} public ones")]
    #[non_exhaustive]
    NoEntry {
        /// How many are public.
        public: usize,
    },
}

impl<'a> Function<'a> {
    /// The functions directly in `module`, private ones and declarations included.
    pub fn all(module: OpRef<'a>) -> impl Iterator<Item = Self> {
        module.symbols().filter_map(|(name, op)| {
            let ty = op.attribute("function_type")?.as_type().filter(|ty| ty.as_function().is_some())?;
            Some(Self { op, name, ty })
        })
    }

    /// The function of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(module: OpRef<'a>, name: impl AsRef<[u8]>) -> Result<Self, LookupError> {
        let found = Self::all(module).find(|function| *function.name == *name.as_ref());
        found.ok_or_else(|| LookupError::Unknown { name: Escaped(name.as_ref()).to_string() })
    }

    /// `main`, or else the only public function.
    ///
    /// # Errors
    /// If there is neither.
    pub fn entry(module: OpRef<'a>) -> Result<Self, LookupError> {
        Self::named(module, "main").or_else(|_| {
            match Self::all(module)
                .filter(|function| function.op.visibility() == Visibility::Public)
                .collect::<Vec<_>>()[..]
            {
                [only] => Ok(only),
                ref public => Err(LookupError::NoEntry { public: public.len() }),
            }
        })
    }
}
