//! Run-time types of a user's own.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::{Argument, RuntimeType};

/// A run-time type of your own. It becomes a [`RuntimeType`] with `into`.
pub trait CustomType: Any + fmt::Debug + fmt::Display + Send + Sync {
    /// Whether an argument fits it. By default only [`Argument::Opaque`] does.
    fn accepts(&self, argument: &Argument<'_>) -> bool {
        *argument == Argument::Opaque
    }
}

/// Any [`CustomType`].
#[derive(Clone)]
pub struct Custom {
    pub(crate) value: Arc<dyn CustomType>,
    equals: fn(&Custom, &Custom) -> bool,
}

impl Custom {
    /// The value, if it is a `T`.
    pub fn downcast_ref<T: CustomType>(&self) -> Option<&T> {
        (&*self.value as &dyn Any).downcast_ref()
    }
}

impl<T: CustomType + PartialEq> From<T> for RuntimeType {
    fn from(value: T) -> Self {
        Self::Custom(Custom { value: Arc::new(value), equals: |a, b| a.downcast_ref::<T>() == b.downcast_ref() })
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(self, other)
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.value, f)
    }
}

impl fmt::Display for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.value, f)
    }
}
