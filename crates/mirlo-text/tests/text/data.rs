use mirlo_core::{Attr, Dense, Ir, Type};
use mirlo_text::parse_attr;

use crate::{attr_text, new_ir};

fn dense<'a>(ir: &'a mut Ir, text: &str) -> Dense<'a> {
    let attr = parse_attr(ir, text).unwrap();
    ir.at(attr).as_dense().unwrap()
}

#[test]
fn hex_integers_are_little_endian() {
    let ir = &mut new_ir();
    let values = dense(ir, r#"dense<"0x01020000FEFFFFFF"> : tensor<2xi32>"#).values::<i32>().unwrap();
    assert_eq!(Vec::from_iter(values), [513, -2]);
}

#[test]
fn hex_bf16_is_the_upper_half_of_an_f32() {
    let ir = &mut new_ir();
    let values = dense(ir, r#"dense<"0x803f20C0"> : tensor<2xbf16>"#).floats().unwrap();
    assert_eq!(Vec::from_iter(values), [1.0, -2.5]);
}

#[test]
fn hex_bits_are_packed_low_first() {
    let ir = &mut new_ir();
    let values = dense(ir, r#"dense<"0x0D02"> : tensor<10xi1>"#).values::<bool>().unwrap();
    assert_eq!(Vec::from_iter(values.map(u8::from)), [1, 0, 1, 1, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn hex_begins_above_a_hundred_elements() {
    let ir = &mut new_ir();
    for (count, start) in [(100, "dense<[0, 1, "), (101, "dense<\"0x0001")] {
        let ty = ir.tensor_type(&[count.into()], Type::I8).unwrap();
        let attr: Attr = ir.dense_attr(ty, &Vec::from_iter(0i8..count)).unwrap();
        assert!(attr_text(ir, attr).starts_with(start));
        assert_eq!(parse_attr(ir, attr_text(ir, attr)), Ok(attr));
    }
}

/// Fresh memory gets its pages from the kernel when they are first read. So if reading the data after printing
/// still causes page faults, printing has not read it.
#[test]
#[cfg(target_os = "linux")]
fn elided_data_is_not_read() {
    use mirlo_core::{AttrKind, Blob, ResourceOwner, ResourceValue};
    use mirlo_text::PrintOptions;

    const HUGE_PAGE: usize = 2 << 20;
    const PAGES: usize = 64;
    let page_faults = || -> usize {
        let status = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        status.rsplit_once(") ").unwrap().1.split(' ').nth(7).unwrap().parse().unwrap()
    };

    // Interning looks at both ends, and at as much of the start as it takes to see that this is no splat.
    let mut bytes = vec![0u8; (PAGES + 2) * HUGE_PAGE];
    bytes[0] = 1;
    let (ir, data) = (&mut new_ir(), Blob::from(bytes));
    let (ty, key) = (ir.tensor_type(&[data.len() as i64], Type::I8).unwrap(), ir.name("weights"));
    let resource = ir.resource(ResourceOwner::BUILTIN, key);
    ir.set_resource(resource, ResourceValue::Blob { data: data.clone(), alignment: 1 }).unwrap();
    for (name, kind) in
        [("my.a", AttrKind::Dense { ty, data: &data }), ("my.b", AttrKind::DenseResource { ty, resource })]
    {
        let (root, attr) = (ir.root().id(), ir.intern_attr(kind).unwrap());
        ir.set_attribute(root, name, attr).unwrap();
    }
    let printed = crate::text(ir, PrintOptions::new().elide_elements_over(8).elide_resources_over(64));
    assert!(printed.contains("my.a = dense_resource<__elided__>") && printed.len() < 300);

    let before = page_faults();
    assert!((1..=PAGES).all(|page| std::hint::black_box(data[page * HUGE_PAGE]) == 0));
    assert!(page_faults() - before >= PAGES);
}
