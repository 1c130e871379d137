//! A model's weights in a [safetensors](https://github.com/huggingface/safetensors) file, and back in the model.
//!
//! ```
//! use mirlo::weights::{ExtractOptions, Weights};
//! use mirlo::{Locations, Module};
//!
//! let model = Module::parse("%0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>")?;
//! let (mut skeleton, mut file) = (model.clone(), Vec::new());
//! skeleton.extract_weights(&ExtractOptions::new().min_bytes(8))?.write(&mut file)?;
//!
//! let weights = Weights::read(file)?;
//! assert!(weights.names().eq(["constant.0"]));
//! skeleton.embed_weights(&weights)?;
//! assert!(skeleton.root().is_equivalent(model.root(), Locations::Compare));
//! # Ok::<(), mirlo::Error>(())
//! ```
//!
//! A module without its weights is a *skeleton*. It has `dense_resource`s without data in their place: a resource keeps
//! its key, and dense elements get the key `NAME$dense`. `docs/cli.md` has the rules for names and types.

mod embed;
mod extract;
mod file;
mod layout;
mod replace;

use std::collections::{BTreeMap, BTreeSet};

use mirlo_core::Blob;

pub use self::extract::ExtractOptions;
use self::layout::Layout;

/// Named tensors. Their data is not copied, but shared with the module or the file that they came from.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    tensors: BTreeMap<String, Tensor>,
    /// The resources that had no data in the model either.
    absent: BTreeSet<String>,
}

#[derive(Clone, Debug)]
struct Tensor {
    layout: Layout,
    data: Blob,
    /// Whether `data` has a bit for each boolean, where the file has a byte.
    is_packed: bool,
    /// That of the resource which it was.
    alignment: Option<u32>,
    /// The types that the model used it at, if the layout does not tell them.
    types: BTreeSet<String>,
}

impl Weights {
    /// The names of the tensors, sorted.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.tensors.keys().map(String::as_str)
    }

    /// How many bytes the tensors take in a file.
    pub fn size(&self) -> u64 {
        self.tensors.values().map(|tensor| tensor.size() as u64).sum()
    }
}

impl Tensor {
    fn new(layout: Layout, data: &Blob) -> Self {
        Self { layout, data: data.clone(), is_packed: false, alignment: None, types: BTreeSet::new() }
    }

    fn size(&self) -> usize {
        if self.is_packed { self.layout.shape.iter().product() } else { self.data.len() }
    }
}
