//! Reading a large file on two threads: one builds the ops with the file's own indices in them, while the other decodes
//! what those stand for.

use mirlo_core::internal::Skeleton;
use mirlo_core::{Ir, Location, NewOp, Type};
use rustc_hash::FxHashMap;

use super::Items;
use super::ops::{Labels, OpReader};
use crate::file::{Form, OpStream};
use crate::{File, ReadError};

/// About how many bytes of ops it takes to pay for starting threads.
pub(super) const WORTH_A_THREAD: usize = 200_000;

/// Reads the ops into the body of the root of `items`, which must be new.
///
/// It gives up at anything unusual. One thread then has to start again, and finds the first fault if there is one.
pub(super) fn read_top(file: &File, items: &mut Items, stream: OpStream<'_>) -> Option<()> {
    let mut indices = Indices { skeleton: Skeleton::new(&items.ir), forms: Vec::new(), numbers: FxHashMap::default() };
    let body = indices.ir().root().body()?.id();
    let built = rayon::in_place_scope(|scope| {
        scope.spawn(|_| items.decode_ahead(file));
        OpReader::new(file, &mut indices, stream, None).read_top(body)
    });
    built.ok()?;
    let forms = indices.forms.iter().map(|&form| items.op(file, form, Location::UNKNOWN, 0).ok());
    let forms: Vec<_> = forms.collect::<Option<_>>()?;
    let locations: Vec<_> = [Some(Location::UNKNOWN)].into_iter().chain(items.entries.locations(file)).collect();
    let types: Vec<_> = items.entries.types(file).collect();
    indices.skeleton.fill(&mut items.ir, &forms, &locations, &types)
}

struct Indices {
    skeleton: Skeleton,
    forms: Vec<Form>,
    numbers: FxHashMap<Form, u32>,
}

impl Labels for Indices {
    #[inline]
    fn ir(&mut self) -> &mut Ir {
        &mut self.skeleton.ir
    }

    #[inline]
    fn op(&mut self, _: &File, form: Form, location: Location, _: usize) -> Result<NewOp<'static>, ReadError> {
        let number = *self.numbers.entry(form).or_insert_with(|| {
            self.forms.push(form);
            self.forms.len() as u32 - 1
        });
        Ok(self.skeleton.op(number as usize, location))
    }

    #[inline]
    fn location(&mut self, _: &File, index: Option<usize>) -> Result<Location, ReadError> {
        Ok(Skeleton::location(index.map_or(0, |index| index + 1)))
    }

    #[inline]
    fn ty(&mut self, _: &File, index: usize) -> Result<Type, ReadError> {
        Ok(Skeleton::ty(index))
    }
}
