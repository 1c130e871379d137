//! Fusing and showing locations.

use mirlo_core::{Attr, FileRange, Ir, Location, LocationKind, limits};

fn lines<const N: usize>(ir: &mut Ir) -> [Location; N] {
    let file = ir.name("a.py");
    std::array::from_fn(|index| ir.file_location(file, index as u32 + 1, 5))
}

fn fuse(ir: &mut Ir, members: &[Location], metadata: Option<Attr>) -> Location {
    ir.intern_location(LocationKind::Fused { members, metadata }).unwrap()
}

#[test]
fn fusing_drops_flattens_and_collapses() {
    let (mut ir, why) = (Ir::default(), Some(Attr::UNIT));
    let [a, b, c] = lines(&mut ir);
    let (plain, noted) = (fuse(&mut ir, &[a, b], None), fuse(&mut ir, &[a, b], why));
    assert_eq!(fuse(&mut ir, &[], None), Location::UNKNOWN);
    assert_eq!(fuse(&mut ir, &[a, Location::UNKNOWN, a], None), a);
    for (given, metadata, members) in [
        (&[b, plain, c, plain][..], None, &[b, a, c][..]),
        (&[noted, c], None, &[noted, c]),
        (&[noted, c], why, &[a, b, c]),
        (&[a], why, &[a]),
        (&[], why, &[Location::UNKNOWN]),
    ] {
        let fused = fuse(&mut ir, given, metadata);
        assert_eq!(ir.at(fused).kind(), LocationKind::Fused { members, metadata });
    }
}

#[test]
fn a_very_large_fusion_is_not_flattened() {
    let mut ir = Ir::default();
    let many: [_; limits::FLATTENED_LOCATIONS + 1] = lines(&mut ir);
    let members = &[fuse(&mut ir, &many, None), many[0]];
    let fused = fuse(&mut ir, members, None);
    assert_eq!(ir.at(fused).kind(), LocationKind::Fused { members, metadata: None });
}

#[test]
fn a_location_shows_its_first_file_or_else_its_name() {
    let mut ir = Ir::default();
    let ([a, b], name) = (lines(&mut ir), ir.name("layer"));
    let named = ir.intern_location(LocationKind::Name { name, child: Location::UNKNOWN }).unwrap();
    let call = ir.intern_location(LocationKind::CallSite { callee: b, caller: a }).unwrap();
    let fused = fuse(&mut ir, &[named, call, a], None);
    let shown = [fused, named, Location::UNKNOWN].map(|location| ir.at(location).to_string());
    assert_eq!(shown, ["a.py:2:5", "\"layer\"", "an unknown location"]);
    assert_eq!(ir.at(a).file_range(), Some(FileRange::point(ir.find_name("a.py").unwrap(), 1, 5)));

    let doubled = (0..64)
        .fold(named, |half, _| ir.intern_location(LocationKind::CallSite { callee: half, caller: half }).unwrap());
    assert_eq!(ir.at(doubled).file_range(), None);
}
