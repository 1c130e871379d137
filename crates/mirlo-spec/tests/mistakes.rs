//! Each mistake that a definition can have, with its message. A `§` marks where the error must point.

#[track_caller]
fn check(marked: &str, message: &str) {
    let marked = if marked.contains("dialect") { marked.to_owned() } else { format!("dialect d\n{marked}") };
    let error = mirlo_spec::check(marked.replace('§', "")).unwrap_err();
    let before = marked.split('§').next().unwrap();
    let place =
        (before.len(), before.matches('\n').count() as u32 + 1, before.rsplit('\n').next().unwrap().len() as u32 + 1);
    assert_eq!((error.message(), (error.offset(), error.line(), error.column())), (message, place), "{marked}");
}

#[test]
fn tokens_and_layout() {
    check("§op a // no dialect", "expected 'dialect', found 'op'");
    check("dialect §a.b", "'a.b' cannot be the name of a dialect");
    check("dialect d §op a", "expected the end of the line, found 'op'");
    check(
        "§opp a",
        "expected 'op', 'type', 'attr', 'enum', 'flags', 'let', 'use', 'open', 'inherit', 'amend', 'codes', 'constants' or 'extend', found 'opp'",
    );
    check("op a §@", "this character has no meaning in a definition");
    check("op a\n  format §`x", "this is not closed on its line");
    check("op a (x: any §y: any)", "expected ',' or ')', found 'y'");
    check("op a\n  props§\n  traits pure", "expected a field's name");
    check("let Ab = any §any", "expected the end of this 'let', found 'any'");
    assert_eq!(mirlo_spec::check(b"dialect d\n\xFF").unwrap_err().to_string(), "2:1: this is not UTF-8");
}

#[test]
fn names() {
    check("op a, §a", "'a' is declared twice");
    check("enum Ab as #e { x }\nattr §e", "'e' is declared twice");
    check("let Ab = any\nenum §Ab as i32 { x }", "'Ab' is declared twice");
    check("let §T = any", "'T' must be a capitalised word, as one letter is a type variable");
    check("op a (x: any) -> (§x: any)", "'a' has something called 'x' already");
    check("op a\n  verify §a.b", "'a.b' cannot be the name of a Rust item");
    check("use §Ab", "expected 'dialect.Enum'");
    check("open §ops", "expected 'types' or 'attrs', found 'ops'");
    check("open attrs\nop a (x: §!d.kept)", "'d.kept' is not declared above this");
    check(
        "op a\n  props x: string\n  native §x as varint",
        "a varint holds an i8, i16, i32 or i64, an enum that is one, or an array of one",
    );
}

#[test]
fn enums() {
    check("enum Ab as §f32 { x }", "expected 'i8', 'i16', 'i32', 'i64' or '#mnemonic', found 'f32'");
    check("enum Ab as i8 { §x=128 }", "the value of 'x' does not fit in 8 signed bits");
    check("enum Ab as i8 { x §y=0 }", "'y' repeats the name or the value of another case");
    check("enum Ab as i8 { §}", "expected a case, found '}'");
    check("flags Ab as i8 §joined \"+\" { x }", "flags are joined by ',' or '|'");
}

#[test]
fn inheriting() {
    check("inherit §e", "the text of 'e' is not at hand: give it to 'Generator::base'");
    check("op a\namend §a", "no op 'a' is inherited");
    let message = |heir: &str| {
        let base = b"dialect e\ntype t\nop a, b (x: !e.t)";
        mirlo_spec::parse(format!("dialect d\n{heir}").as_bytes(), Some(base), None).unwrap_err().to_string()
    };
    assert_eq!(message("inherit f"), "2:9: the text of 'f' is not at hand: give it to 'Generator::base'");
    assert_eq!(message("inherit e\n  without op c"), "3:14: 'e' has no op 'c'");
    assert_eq!(message("inherit e\n  op a (x: flaot)"), "3:12: 'flaot' is not a rule for types");
    assert_eq!(
        message("inherit e\n  without type t"),
        "2:9: in the text of this dialect, 3:13: 'd.t' is not declared above this"
    );
    assert_eq!(message("inherit e\namend b without infer"), "3:17: expected 'verify' or 'verify_types', found 'infer'");
}

#[test]
fn codes() {
    let pair = |codes: &str| format!("attr a (x: i64, y: any?)\n  format params\ncodes {codes}");
    check("codes §#a = 0", "'a' is not declared above this");
    check(&pair("#a = 0, §#a = 0"), "the code 0 is taken");
    check(&pair("§#a = -1"), "a code cannot be negative");
    check(&pair("#a = 0 §(y)"), "'x' must be stored once");
    check(&pair("#a = 0 (§flagged(x))"), "'x' cannot be stored as 'flagged'");
    check("attr a : float\ncodes §#a = 0", "'a' has a type, so it can only be stored as text");
}

#[test]
fn rules() {
    check("op a\n  props p: §list(any)", "only a parameter can be a 'list': use 'array'");
    check("op a (x: §flaot)", "'flaot' is not a rule for types");
    check("op a (x: §vector(any, any))", "'vector' with 2 arguments is not a rule for types");
    check("op a (x: §1..2)", "expected a rule for types");
    check("op a\n  props p: §tensor", "'tensor' is not a rule for attributes");
    check("op a\n  props p: §!e.t", "expected a rule for attributes; for a type, write 'type(...)'");
    check("op a (x: §!d.t)", "'d.t' is not declared above this");
    check("op a (x: with_element(§any, i1))", "expected a type variable, such as 'T'");
    check("op §a (x: with_element(T, i1))", "no operand, result or property sets the variable 'T'");
    check("op a (x: T) where T: vector(U), U: §T", "a variable's rule cannot depend on itself");
    check("op a (x: T) where T: §U | U | U | U | U", "a variable's rule may name others up to a limit of 4 times");
    check("op a (x: T) where T: i1, §T: i8", "this variable has a rule already");
    check("op a (x: A & B & C & D & E & F & G & H & §I)", "there are more type variables than the limit of 8");
}

#[test]
fn limits() {
    let deep = format!("dialect d\nop a (x: {}any{})", "(".repeat(100_000), ")".repeat(100_000));
    assert!(mirlo_spec::check(deep).unwrap_err().message().contains("limit"));
    let doubling: String = (0..64).map(|level| format!("let Ab{} = Ab{level} | Ab{level}\n", level + 1)).collect();
    assert!(
        mirlo_spec::check(format!("dialect d\nlet Ab0 = any\n{doubling}")).unwrap_err().message().contains("limit")
    );
}

#[test]
fn defaults() {
    check("op a\n  props p: i8 = §128", "128 is out of range for the property's type");
    check("enum Ab as i8 { x }\nop a\n  props p: Ab = §y", "'Ab' has no case 'y'");
    check("op a\n  props p: affine_map = §1", "this cannot be the default of such a property");
    check("op a\n  props p: bool = §1", "this cannot be the default of such a property");
}

#[test]
fn clauses() {
    check("op a\n  traits §puer", "there is no trait 'puer'");
    check("op a\n  traits pure\n  §traits symbol", "'a' has 'traits' already");
    check("type t\n  §traits pure", "expected 'format', 'syntax', 'inline', 'verify' or 'alias', found 'traits'");
    check("type t (x: i32)§", "'t' has parameters, so it needs a 'format' or a 'syntax'");
    check("op a\n  syntax s\n  §format attr-dict", "there can be a 'format' or a 'syntax', not both");
    check("op a\n  §names \"x\"", "there are more names than result groups");
    check("op a\n  regions r: block*, §s: block", "only the last region or successor can be variadic");
    check("op a\n  props p: any\n  effects read(§p)", "an effect is on an operand or a result");
    check("op a\n  effects §reed", "expected 'read', 'write', 'allocate' or 'free'");
}

#[test]
fn formats() {
    let format = |format: &str| format!("op a (x: any, y: i1*) -> (r: any)\n  props p: i32?\n  {format}");
    let types = "attr-dict type($x) type($r)";
    for (text, message) in [
        ("§format $x $y type($x) type($r)", "an op's format needs one 'attr-dict', outside any group"),
        (&format!("§format $x {types}"), "the format lacks '$y'"),
        (&format!("§format operands $y {types}"), "the format has 'y', or its type, twice"),
        ("§format $x $y attr-dict type($x)", "the type of 'r' does not follow from the format: add 'type($r)'"),
        ("format §$z", "'a' has nothing called 'z'"),
        ("format §$r", "a result has no text of its own: write 'type(...)' of it"),
        ("format type(§$p)", "only operands and results have types"),
        ("format §`a b`", "a literal is one keyword or one piece of punctuation"),
        ("format §$y^", "an anchor belongs in an optional group"),
        ("format §(`a` $y)?", "an optional group needs an anchor: put '^' after what may be absent"),
        ("format (`a` §$x^)?", "an anchor must be something that can be absent"),
        ("format ($y^ §$p^)?", "an optional group has only one anchor"),
        ("format §(attr-dict $y^)?", "an optional group starts with a literal, a variable or a type"),
        ("format oilist(§$p)", "a clause of 'oilist' is a keyword and at least one variable"),
        ("format §functional-type($x)", "'functional-type' takes inputs and results"),
        ("format §regions", "'regions' needs exactly one such field: name each with '$'"),
        (
            "format custom<§DynamicIndexList>($y, $p)",
            "'DynamicIndexList' takes an operand group and a 'dense_array(i64)'",
        ),
    ] {
        check(&format(text), message);
    }
    check(
        "op a (x: i1*, y: i1*)\n  §format operands attr-dict",
        "the text must tell the size of each group: name each with '$'",
    );
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean = "dialect d\n\n/// Does it.\nop a (x: i1)\n  format $x\n    attr-dict\n";
    let generate = |text: &str| {
        let code = mirlo_spec::Generator::new().generate(text).unwrap();
        code.lines().filter(|line| !line.contains("embedded")).collect::<String>()
    };
    for saved in
        [clean.replace('\n', "\r\n"), format!("\u{FEFF}{clean}"), clean.trim_end().into(), clean.replace("  ", "\t")]
    {
        assert_eq!(generate(&saved), generate(clean));
    }
}
