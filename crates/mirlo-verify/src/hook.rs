//! How a dialect adds the rules of its ops.

use std::any::Any;
use std::fmt;

use mirlo_core::{AttrRef, Ir, NameRef, OpRef, SymbolTables, TypeRef};

use crate::Error;

/// The rules of one kind of op. Attach them to its definition as a [`Verifier`].
///
/// ```
/// use mirlo_core::registry::{Dialect, Knowledge, OpDefinition, Property, Registry};
/// use mirlo_core::{Ir, OpRef, Position};
/// use mirlo_verify::{Context, Error, OpVerifier, Verifier};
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
/// call.extensions_mut().insert(Verifier::new(Call));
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
pub struct Verifier(pub(crate) Box<dyn OpVerifier>);

impl Verifier {
    /// Wraps an op's rules.
    pub fn new(rules: impl OpVerifier + 'static) -> Self {
        Self(Box::new(rules))
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").finish_non_exhaustive()
    }
}

type CheckAttribute = fn(OpRef<'_>, NameRef<'_>, AttrRef<'_>, &mut Context<'_>) -> Result<(), Error>;

/// The rules for discardable attributes whose names have a dialect's prefix, as an
/// [extension](mirlo_core::registry::Dialect::extensions_mut) of that dialect.
#[derive(Debug)]
pub struct AttributeVerifier(pub(crate) CheckAttribute);

impl AttributeVerifier {
    /// Wraps a function that is given an op, and the name and the value of one such attribute. The op may be of any
    /// dialect, and is not verified yet.
    pub fn new(check: CheckAttribute) -> Self {
        Self(check)
    }
}

/// An argument or a result of a function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FunctionValue<'a> {
    /// The function.
    pub function: OpRef<'a>,
    /// Whether it is a result.
    pub is_result: bool,
    /// Its position among the arguments or the results.
    pub index: usize,
    /// Its type.
    pub ty: TypeRef<'a>,
}

impl<'a> FunctionValue<'a> {
    /// An argument.
    pub fn argument(function: OpRef<'a>, index: usize, ty: TypeRef<'a>) -> Self {
        Self { function, is_result: false, index, ty }
    }

    /// A result.
    pub fn result(function: OpRef<'a>, index: usize, ty: TypeRef<'a>) -> Self {
        Self { function, is_result: true, index, ty }
    }

    /// Shows one of its attributes to the dialect whose prefix that has. The verifier of a function calls this.
    ///
    /// # Errors
    /// Those of the dialect's [`FunctionAttributeVerifier`].
    pub fn check(self, name: NameRef<'_>, value: AttrRef<'_>, context: &mut Context<'_>) -> Result<(), Error> {
        let dialect = name.split(|&byte| byte == b'.').next().and_then(|it| self.function.ir().registry().dialect(it));
        let hook = dialect.and_then(|dialect| dialect.extensions().get::<FunctionAttributeVerifier>());
        hook.map_or(Ok(()), |hook| hook.0(self, name, value, context))
    }
}

type CheckFunctionAttribute = fn(FunctionValue<'_>, NameRef<'_>, AttrRef<'_>, &mut Context<'_>) -> Result<(), Error>;

/// Like an [`AttributeVerifier`], for the attributes of the arguments and the results of functions.
#[derive(Debug)]
pub struct FunctionAttributeVerifier(CheckFunctionAttribute);

impl FunctionAttributeVerifier {
    /// Wraps a function that is given an argument or a result, and the name and the value of one such attribute.
    pub fn new(check: CheckFunctionAttribute) -> Self {
        Self(check)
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
    caches: Vec<Box<dyn Any>>,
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
        let position = self.caches.iter().position(|cache| cache.is::<T>()).unwrap_or_else(|| {
            self.caches.push(Box::new(T::default()));
            self.caches.len() - 1
        });
        self.caches[position].downcast_mut().expect("it was found by its type")
    }
}
