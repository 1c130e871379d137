//! Looking symbols up.

use mirlo_core::{Attr, AttrKind, Block, Ir, Op, SymbolTables, Visibility};

use crate::{append, module, nest};

fn symbol(ir: &mut Ir, block: Block, kind: &str, name: &str) -> (Op, Block) {
    let ((op, [body]), name) = (nest(ir, block, kind), ir.string_attr(name));
    ir.set_attribute(op, "sym_name", name).unwrap();
    (op, body)
}

#[test]
fn a_reference_is_resolved_in_the_nearest_table() {
    let (mut ir, body) = module();
    let ((outer, _), (library, shelf)) =
        (symbol(&mut ir, body, "f", "f"), symbol(&mut ir, body, "builtin.module", "lib"));
    let (inner, code) = symbol(&mut ir, shelf, "f", "f");
    let (call, _) = append(&mut ir, code, "call", &[]);
    let (flat, root, nested) = (ir.symbol_attr("f"), ir.name("lib"), &[ir.name("f")]);
    let path = ir.intern_attr(AttrKind::SymbolRef { root, nested }).unwrap();

    let mut tables = SymbolTables::default();
    let mut resolve = |user: Op, reference| tables.resolve(ir.at(user), reference).map(Op::from);
    assert_eq!([resolve(call, flat), resolve(outer, flat), resolve(outer, path)], [inner, outer, inner].map(Some));
    assert_eq!([resolve(call, path), resolve(call, Attr::UNIT), resolve(ir.root().id(), flat)], [None; 3]);
    assert_eq!(ir.at(call).symbol_table().unwrap(), library);
    assert!(ir.root().symbols().map(|(name, _)| name).eq(["f", "lib"]));
    assert_eq!((ir.root().symbol("lib"), ir.root().symbol("call")), (Some(ir.at(library)), None));
}

#[test]
fn a_table_holds_the_first_of_a_name_until_it_is_forgotten() {
    let (mut ir, body) = module();
    let [first, second] = [(); 2].map(|()| symbol(&mut ir, body, "f", "twice").0);
    let (mut tables, name) = (SymbolTables::default(), ir.name("twice"));
    assert_eq!(tables.find(ir.root(), name).unwrap(), first);
    ir.erase_op(first).unwrap();
    tables.forget(ir.root().id());
    assert_eq!(tables.find(ir.root(), name).unwrap(), second);
}

#[test]
fn a_symbol_is_public_unless_it_says_otherwise() {
    let (mut ir, body) = module();
    let (op, _) = symbol(&mut ir, body, "f", "f");
    assert_eq!(ir.at(op).visibility(), Visibility::Public);
    for (word, visibility) in [("private", Visibility::Private), ("nested", Visibility::Nested)] {
        let word = ir.string_attr(word);
        ir.set_attribute(op, "sym_visibility", word).unwrap();
        assert_eq!(ir.at(op).visibility(), visibility);
    }
}
