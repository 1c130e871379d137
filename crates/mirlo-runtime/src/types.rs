//! The types that a runtime passes to a function and gets back.

use std::fmt;

use crate::{Custom, ElementType};

/// A type as a runtime sees it. `Display` spells it much as MLIR does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RuntimeType {
    /// A single number.
    Scalar(ElementType),
    /// A ranked tensor. Its encoding is ignored.
    Tensor(Array),
    /// A ranked memref. Its layout and memory space are ignored.
    MemRef(Array),
    /// A tensor of any rank.
    UnrankedTensor(ElementType),
    /// A memref of any rank.
    UnrankedMemRef(ElementType),
    /// `!async.token`
    AsyncToken,
    /// `!async.value<T>`
    AsyncValue(Box<RuntimeType>),
    /// `!rt.kernel_context`
    KernelContext,
    /// `tuple<...>`
    Tuple(Vec<RuntimeType>),
    /// `!stablehlo.token`
    Token,
    /// What a [conversion of your own](crate::TypeConverter::rule) made.
    Custom(Custom),
}

impl RuntimeType {
    /// How many bytes a scalar or a ranked array takes, if that is [known](Array::byte_size).
    pub fn byte_size(&self) -> Option<u64> {
        match self {
            Self::Scalar(element) => Some(element.byte_size()),
            Self::Tensor(array) | Self::MemRef(array) => array.byte_size(),
            _ => None,
        }
    }
}

/// The elements and the shape of a ranked tensor or memref.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    element: ElementType,
    shape: Vec<Option<u64>>,
}

impl Array {
    /// An array with these sizes, of which `None` is dynamic.
    pub fn new(element: ElementType, shape: impl IntoIterator<Item = Option<u64>>) -> Self {
        Self { element, shape: shape.into_iter().collect() }
    }

    /// The type of its elements.
    pub fn element(&self) -> ElementType {
        self.element
    }

    /// Its sizes, of which `None` is dynamic.
    pub fn shape(&self) -> &[Option<u64>] {
        &self.shape
    }

    /// How many bytes it takes, if no size is dynamic and that is below 2<sup>63</sup>.
    pub fn byte_size(&self) -> Option<u64> {
        // Once the product is too large it stays so, unless a later size is zero.
        let product =
            self.shape.iter().try_fold(self.element.byte_size(), |bytes, &size| Some(bytes.saturating_mul(size?)));
        product.filter(|&bytes| bytes < 1 << 63)
    }
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for size in &self.shape {
            match size {
                Some(size) => write!(f, "{size}x")?,
                None => f.write_str("?x")?,
            }
        }
        write!(f, "{}", self.element)
    }
}

impl fmt::Display for RuntimeType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(element) => write!(f, "{element}"),
            Self::Tensor(array) => write!(f, "tensor<{array}>"),
            Self::MemRef(array) => write!(f, "memref<{array}>"),
            Self::UnrankedTensor(element) => write!(f, "tensor<*x{element}>"),
            Self::UnrankedMemRef(element) => write!(f, "memref<*x{element}>"),
            Self::AsyncToken => f.write_str("!async.token"),
            Self::AsyncValue(value) => write!(f, "!async.value<{value}>"),
            Self::KernelContext => f.write_str("!rt.kernel_context"),
            Self::Token => f.write_str("!stablehlo.token"),
            Self::Custom(custom) => write!(f, "{custom}"),
            Self::Tuple(members) => {
                f.write_str("tuple<")?;
                members
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, member)| write!(f, "{}{member}", if index > 0 { ", " } else { "" }))?;
                f.write_str(">")
            }
        }
    }
}
