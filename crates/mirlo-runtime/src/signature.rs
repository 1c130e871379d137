//! A function's run-time types, and whether arguments fit them.

use crate::{Array, ElementType, RuntimeType};

/// What a function takes and gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    inputs: Vec<RuntimeType>,
    results: Vec<RuntimeType>,
}

/// What is known of an actual argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// A single number.
    Scalar(ElementType),
    /// A tensor or a memref, with its sizes.
    Array(ElementType, &'a [u64]),
    /// A tuple.
    Tuple(&'a [Argument<'a>]),
    /// An async value, with what it is going to hold.
    Async(&'a Argument<'a>),
    /// Something with no shape to check: a token, or the kernel context.
    Opaque,
}

/// Why arguments do not fit a [`Signature`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// There are too many or too few.
    #[error("expected {expected} arguments, found {found}")]
    #[non_exhaustive]
    Count {
        /// The number of inputs.
        expected: usize,
        /// The number of arguments.
        found: usize,
    },
    /// This is the first that does not fit.
    #[error("argument #{index} does not fit {expected}: {fault}")]
    #[non_exhaustive]
    Argument {
        /// Its number, counting from 0.
        index: usize,
        /// The type of the input.
        expected: RuntimeType,
        /// What is wrong with it, or with a part of it.
        fault: Fault,
    },
}

/// What an argument has that its type does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is another kind of thing, such as a scalar for a tensor.
    #[error("it is another kind of value")]
    Kind,
    /// It has this element type.
    #[error("it has the element type {0}")]
    Element(ElementType),
    /// It has this rank.
    #[error("it has rank {0}")]
    Rank(usize),
    /// It has another size than the type's static one.
    #[error("dimension {dimension} has size {size}")]
    Size {
        /// Which dimension, counting from 0.
        dimension: usize,
        /// The argument's size there.
        size: u64,
    },
    /// It is a tuple with this many members.
    #[error("it has {0} members")]
    Members(usize),
    /// It is a tuple, and the member with this number has a fault.
    #[error("in member #{0}, {1}")]
    Member(usize, Box<Fault>),
}

impl Signature {
    /// A signature with these types.
    pub fn new(inputs: Vec<RuntimeType>, results: Vec<RuntimeType>) -> Self {
        Self { inputs, results }
    }

    /// What the function takes.
    pub fn inputs(&self) -> &[RuntimeType] {
        &self.inputs
    }

    /// What it gives.
    pub fn results(&self) -> &[RuntimeType] {
        &self.results
    }

    /// Checks the element type, the rank and the static sizes of each argument.
    ///
    /// # Errors
    /// For the first that does not fit, or if they are not as many as the inputs.
    pub fn check(&self, arguments: &[Argument<'_>]) -> Result<(), Mismatch> {
        if arguments.len() != self.inputs.len() {
            return Err(Mismatch::Count { expected: self.inputs.len(), found: arguments.len() });
        }
        self.inputs.iter().zip(arguments).enumerate().try_for_each(|(index, (expected, argument))| {
            check(expected, argument).map_err(|fault| Mismatch::Argument { index, expected: expected.clone(), fault })
        })
    }
}

fn check(ty: &RuntimeType, argument: &Argument<'_>) -> Result<(), Fault> {
    use RuntimeType::*;
    match (ty, *argument) {
        (Scalar(expected), Argument::Scalar(found))
        | (UnrankedTensor(expected) | UnrankedMemRef(expected), Argument::Array(found, _)) => {
            check_element(*expected, found)
        }
        (Tensor(array) | MemRef(array), Argument::Array(element, sizes)) => check_array(array, element, sizes),
        (AsyncValue(value), Argument::Async(held)) => check(value, held),
        (AsyncToken | KernelContext | Token, Argument::Opaque) => Ok(()),
        (Custom(custom), _) if custom.value.accepts(argument) => Ok(()),
        (Tuple(types), Argument::Tuple(members)) if types.len() != members.len() => Err(Fault::Members(members.len())),
        (Tuple(types), Argument::Tuple(members)) => {
            types.iter().zip(members).enumerate().try_for_each(|(index, (ty, member))| {
                check(ty, member).map_err(|fault| Fault::Member(index, fault.into()))
            })
        }
        _ => Err(Fault::Kind),
    }
}

fn check_element(expected: ElementType, found: ElementType) -> Result<(), Fault> {
    if expected == found { Ok(()) } else { Err(Fault::Element(found)) }
}

fn check_array(array: &Array, element: ElementType, sizes: &[u64]) -> Result<(), Fault> {
    check_element(array.element(), element)?;
    if sizes.len() != array.shape().len() {
        return Err(Fault::Rank(sizes.len()));
    }
    match array
        .shape()
        .iter()
        .zip(sizes)
        .position(|(expected, size)| expected.is_some_and(|expected| expected != *size))
    {
        Some(dimension) => Err(Fault::Size { dimension, size: sizes[dimension] }),
        None => Ok(()),
    }
}
