//! Resources, and the blobs that they share.

use std::ops::Range;
use std::sync::mpsc::{Sender, channel};

use mirlo_core::{AttrKind, Blob, Buffer, Ir, Name, ResourceOwner, ResourceValue, Type};

use crate::{invalid, panics};

#[test]
fn keys_are_unique_for_each_owner() {
    let mut ir = Ir::default();
    let (key, external) = (ir.name("w"), ResourceOwner::External(Name::BUILTIN));
    let first = ir.resource(ResourceOwner::BUILTIN, key);
    assert_eq!((ir.resource(ResourceOwner::BUILTIN, key), ir.at(first).value()), (first, &ResourceValue::Declared));
    for owner in [external, ResourceOwner::BUILTIN, ResourceOwner::BUILTIN] {
        let fresh = ir.fresh_resource(owner, key);
        assert_eq!(ir.at(fresh).owner(), owner);
    }
    assert!(ir.resources().map(|resource| resource.key()).eq(["w", "w", "w_1", "w_2"]));
}

#[test]
fn a_dense_resource_has_numbers_once_its_blob_fits() {
    let mut ir = Ir::default();
    let (key, ty) = (ir.name("w"), ir.tensor_type(&[2], Type::I8).unwrap());
    let [resource, external] = [ResourceOwner::BUILTIN, ResourceOwner::External(key)].map(|it| ir.resource(it, key));
    let attr = ir.intern_attr(AttrKind::DenseResource { ty, resource }).unwrap();
    assert!(ir.at(attr).as_dense().is_none());
    for (data, fits) in [(vec![1], false), (vec![1, 2], true)] {
        ir.set_resource(resource, ResourceValue::Blob { data: data.into(), alignment: 8 }).unwrap();
        assert_eq!(ir.at(attr).as_dense().is_some(), fits);
    }

    invalid(ir.set_resource(resource, ResourceValue::Blob { data: vec![].into(), alignment: 0 }), "a power of two");
    invalid(ir.set_resource(resource, ResourceValue::Bool(true)), "must be a blob");
    assert_eq!(ir.set_resource(external, ResourceValue::Bool(true)), Ok(()));
    invalid(ir.intern_attr(AttrKind::DenseResource { ty, resource: external }), "must be a builtin one");
    invalid(ir.intern_attr(AttrKind::DenseResource { ty: Type::I8, resource }), "cannot have the type");
}

#[test]
fn a_slice_shares_its_buffer() {
    let blob = Blob::new(&b"abcabc"[..]);
    let part = blob.slice(1..5).slice(2..4);
    assert!(std::ptr::eq(&*part, &blob[3..5]) && part == blob.slice(0..2) && part != blob.slice(1..3));
    panics(&mut Ir::default(), "out of range", |_| part.slice(0..3));
}

#[test]
fn a_large_blob_is_released_as_it_is_written() {
    struct Watched(Vec<u8>, Sender<Range<usize>>);
    impl Buffer for Watched {
        fn bytes(&self) -> &[u8] {
            &self.0
        }
        fn release(&self, range: Range<usize>) {
            self.1.send(range).unwrap();
        }
    }
    let ((sender, released), mut out) = (channel(), Vec::new());
    let blob = Blob::new(Watched(vec![7; 5 << 20], sender));
    [0..10, 10..5 << 20].into_iter().for_each(|range| blob.slice(range).write_to(&mut out).unwrap());
    assert!(out == *blob && released.try_iter().eq([10..10 + (4 << 20), 10 + (4 << 20)..5 << 20]));
}
