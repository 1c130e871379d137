//! How a dialect adds the rules of its ops.

use std::any::{Any, TypeId};
use std::fmt;

use mirlo_core::{Ir, OpRef, SymbolTables};

use crate::Error;

/// The rules of one kind of op. Attach them to its definition as a [`VerifierHook`].
///
/// ```
/// use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Registry};
/// use mirlo_core::{Ir, OpRef, Position};
/// use mirlo_verify::{Context, Error, OpVerifier, VerifierHook};
///
/// struct Call;
///
/// impl OpVerifier for Call {
///     fn verify(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
///         let callee = op.property("callee").ok_or_else(|| Error::new(op, "needs a callee"))?;
///         match context.symbols().resolve(op, callee.id()) {
///             Some(_) => Ok(()),
///             None => Err(Error::new(op, "calls something that does not exist")),
///         }
///     }
/// }
///
/// let mut call = OpDefinition::new([Property::new("callee")], []);
/// call.extensions_mut().insert(VerifierHook::new(Call));
/// let mut toy = Dialect::new("toy", Knowledge::Defined);
/// toy.add_op("call", call);
/// let mut registry = Registry::new();
/// registry.add(toy);
///
/// let mut ir = Ir::new(registry.into());
/// let body = ir.root().body().unwrap().id();
/// ir.builder(Position::End(body)).op("toy.call").build();
/// assert_eq!(mirlo_verify::verify(ir.root()).unwrap_err().message(), "'toy.call' op needs a callee");
/// ```
pub trait OpVerifier: Send + Sync {
    /// Checks the op itself. Its structural traits hold, and the ops around it have passed this step. What is inside
    /// it or beside it may be anything.
    ///
    /// # Errors
    /// The first rule that is broken.
    fn verify(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error>;

    /// Checks what depends on the op's regions. All that is inside them has passed, dominance apart.
    ///
    /// # Errors
    /// The first rule that is broken.
    fn verify_regions(&self, op: OpRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        let _ = (op, context);
        Ok(())
    }
}

/// An [`OpVerifier`], as an [extension](mirlo_core::registry::OpDefinition::extensions_mut) of an op's definition.
pub struct VerifierHook(pub(crate) Box<dyn OpVerifier>);

impl VerifierHook {
    /// Wraps an op's rules.
    pub fn new(rules: impl OpVerifier + 'static) -> Self {
        Self(Box::new(rules))
    }

    /// The rules.
    pub fn rules(&self) -> &dyn OpVerifier {
        &*self.0
    }
}

impl fmt::Debug for VerifierHook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VerifierHook").finish_non_exhaustive()
    }
}

/// What one thread remembers while it verifies, during which the IR cannot change.
///
/// Which ops share a context depends on the threads, so it may save a rule work but must not change its verdict.
#[derive(Debug)]
pub struct Context<'a> {
    ir: &'a Ir,
    symbols: SymbolTables,
    scratch: Option<Ir>,
    caches: Vec<(TypeId, Box<dyn Any>)>,
}

impl<'a> Context<'a> {
    /// A context for ops of `ir`, which remembers nothing yet.
    pub fn new(ir: &'a Ir) -> Self {
        Self { ir, symbols: SymbolTables::default(), scratch: None, caches: Vec::new() }
    }

    /// Resolves symbol references in constant time.
    pub fn symbols(&mut self) -> &mut SymbolTables {
        &mut self.symbols
    }

    /// A [scratch IR](Ir::scratch), in which to build a type or an attribute to compare with.
    pub fn scratch(&mut self) -> &mut Ir {
        self.scratch.get_or_insert_with(|| self.ir.scratch())
    }

    /// This thread's value of type `T`, which starts as the default. Use a type of your own.
    #[inline]
    pub fn cache<T: Any + Default>(&mut self) -> &mut T {
        let position = self.caches.iter().position(|(id, _)| *id == TypeId::of::<T>()).unwrap_or_else(|| {
            self.caches.push((TypeId::of::<T>(), Box::new(T::default())));
            self.caches.len() - 1
        });
        self.caches[position].1.downcast_mut().expect("it was found by its type")
    }
}
