//! Importing dumps that are damaged or odd. The file tests in `tests/tablegen` have what a sound one gives.

use serde_json::{Value, json};

use crate::{Error, Import, OmissionKind};

const SHOP: &str = include_str!("../../../tests/examples/shop.json");

fn shop(edit: impl FnOnce(&mut Value)) -> String {
    let mut dump = serde_json::from_str(SHOP).unwrap();
    edit(&mut dump);
    dump.to_string()
}

/// Imports, and checks what holds of every import.
#[track_caller]
fn import(json: &str) -> Result<Import, Error> {
    let import = crate::internal::import(json.as_bytes(), None, &|_| None)?;
    let parsed = mirlo_spec::parse(import.definition().as_bytes(), None, None);
    assert!(
        parsed
            .unwrap_or_else(|error| panic!(
                "{error}
{}",
                import.definition()
            ))
            .hooks
            .is_empty()
    );
    assert!(!import.definition().contains(|letter: char| letter.is_control() && letter != '\n'));
    assert!(import.omissions().iter().all(|omission| !omission.to_string().contains(char::is_control)));
    Ok(import)
}

#[track_caller]
fn omits(json: &str, kind: OmissionKind, expected: &str) {
    let import = import(json).unwrap();
    let found = Vec::from_iter(import.omissions().iter().filter(|it| it.kind() == kind).map(ToString::to_string));
    assert!(found.iter().any(|omission| omission == expected), "{found:#?}");
}

#[test]
fn what_is_no_dump_of_a_dialect_is_refused() {
    let refusal = |json: &str| import(json).unwrap_err().message;
    let advice = "the input must be what 'llvm-tblgen --dump-json' prints";
    assert_eq!(refusal(""), format!("this is not JSON (EOF while parsing a value): {advice}"));
    assert_eq!(refusal("[]"), format!("this JSON has no '!tablegen_json_version': {advice}"));
    assert!(refusal(&SHOP[..1000]).contains("this is not JSON (EOF"));
    assert!(refusal(&"[".repeat(100_000)).contains("recursion limit"));
    assert!(refusal(r#"{"!tablegen_json_version": 2}"#).ends_with("this dump has version 2, and only 1 is known"));
    assert!(refusal(r#"{"!tablegen_json_version": 1}"#).contains("this dump has no dialect"));
    assert!(
        refusal(&shop(|dump| dump["Shop"]["name"] = json!("a\nop b")))
            .ends_with("'a op b' cannot be the name of a dialect")
    );
    let many = shop(|dump| dump["!instanceof"]["Op"] = json!(vec!["Shop_MixOp"; 9000]));
    assert!(refusal(&many).ends_with("passes the limit of 8192 ops, types and attributes"));
}

#[test]
fn one_of_several_dialects_must_be_named() {
    let json = shop(|dump| dump["Shop_WeighOp"]["opDialect"]["def"] = json!("Arith_Dialect"));
    assert_eq!(import(&json).unwrap_err().message, "this dump has several dialects, so name one: arith, shop");
    let import = crate::internal::import(json.as_bytes(), Some("shop"), &|_| None).unwrap();
    assert!(import.definition().contains("op mix") && !import.definition().contains("op weigh"));
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let odd = format!("\u{FEFF}{}", SHOP.trim_end().replace('\n', "\r\n").replace("\\n", "\\r\\n"));
    assert_eq!(import(&odd).unwrap().definition(), import(SHOP).unwrap().definition());
}

#[test]
fn text_of_the_records_stays_text() {
    let json = shop(|dump| {
        dump["Shop_MixOp"]["summary"] = json!("one\nop\u{202E}two\u{1b}[2J");
        dump["Shop_SortOp"]["assemblyFormat"] = json!("attr-dict // operands");
        dump["Shop_TakeOp"]["arguments"]["args"][0][1] = json!("a: any, b");
    });
    assert!(import(&json).unwrap().definition().contains("/// one op two [2J\nop mix"));
    omits(&json, OmissionKind::Syntax, "shop.sort: only generic syntax: it has a '/'");
    omits(&json, OmissionKind::Op, "shop.take: 'a: any, b' cannot be a field's name");
}

#[test]
fn cycles_end() {
    let json = shop(|dump| {
        let both = json!([{"def": "Loop"}, {"def": "Loop"}]);
        dump["Loop"] = json!({"kind": {"def": "PredCombinerAnd"}, "children": both, "traits": both});
        dump["Shop_Even"]["predicate"]["def"] = json!("Loop");
        dump["Shop_MixOp"]["traits"] = both;
        dump["Shop_Plan"]["baseAttr"] = json!({"def": "Shop_Plan"});
        dump["Shop_Route"]["parameters"]["args"][0][0] = json!("LabelAttr");
    });
    omits(&json, OmissionKind::Constraint, "shop.stack: $height: a condition that passes the limits of a rule");
    omits(&json, OmissionKind::Syntax, "#shop.label: kept as text: $route is a RouteAttr");
}

#[test]
fn whatever_is_imported_from_a_damaged_dump_loads() {
    fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
        let members = value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), member));
        let elements = value.as_array().into_iter().flatten().enumerate().map(|(index, it)| (index.to_string(), it));
        for (key, inner) in members.chain(elements).filter(|(key, _)| key != "!superclasses") {
            found.push(format!("{at}/{key}"));
            pointers(inner, &format!("{at}/{key}"), found);
        }
    }
    let (sound, mut all) = (serde_json::from_str(SHOP).unwrap(), Vec::new());
    pointers(&sound, "", &mut all);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut dump = sound.clone();
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| &all[random.usize(..all.len())]);
            let odd = [json!(null), json!(-1), json!("é`\"\n("), sound.pointer(from).unwrap().clone()];
            if let Some(place) = dump.pointer_mut(to) {
                *place = random.choice(odd).unwrap();
            }
        }
        _ = import(&dump.to_string());
    }
}
