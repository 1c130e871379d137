//! Modules for fuzzers.

use arbitrary::{Arbitrary, Unstructured};
use mirlo_generate::{Dice, GenerateOptions};

use crate::{Module, default_registry};

impl Module {
    /// A valid module of the [default dialects](default_registry), as the `dice` fall.
    /// [`generate::module`](crate::generate::module) takes any registry.
    ///
    /// ```
    /// use mirlo::Module;
    /// use mirlo::generate::{Dice, GenerateOptions, damage};
    ///
    /// let (mut dice, mut bytes) = (Dice::from_seed(7), Vec::new());
    /// let module = Module::generate(&GenerateOptions::new().dialects(["func", "cf", "arith"]), &mut dice);
    /// module.write_bytecode(&module.bytecode_options(), &mut bytes)?;
    /// assert!(Module::read(bytes.clone()).is_ok());
    ///
    /// let damaged = (0..20).filter_map(|_| damage(&bytes, &mut dice).ok());
    /// assert!(damaged.map(Module::read).any(|opened| opened.is_err()));
    /// # Ok::<(), mirlo::Error>(())
    /// ```
    pub fn generate(options: &GenerateOptions, dice: &mut Dice<'_>) -> Self {
        mirlo_generate::module(default_registry(), options, dice).into()
    }
}

/// A module that is [generated](Module::generate) with the default options.
impl<'a> Arbitrary<'a> for Module {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::generate(&GenerateOptions::new(), &mut input.arbitrary()?))
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::generate(&GenerateOptions::new(), &mut Dice::arbitrary_take_rest(input)?))
    }
}
