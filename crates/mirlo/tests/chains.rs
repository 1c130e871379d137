//! `canonicalize` on long chains, which must end within the driver's limit of rewrites and leave valid IR.

#![cfg(feature = "default")]

use mirlo::Module;

/// How many ops called `name` are left of a function with a thousand `link`s, in which `#` counts up and `@` is ahead.
fn left(start: &str, link: &str, end: &str, name: &str) -> usize {
    let numbered = |text: &str, at: usize| text.replace('#', &at.to_string()).replace('@', &(at + 1).to_string());
    let links: String = (0..1000).map(|at| numbered(link, at) + "\n").collect();
    let end = numbered(end, 1000);
    let mut module = Module::parse(format!("func.func @f({start}) {{\n{links}{end}\nreturn\n}}")).unwrap();
    module.run("canonicalize").unwrap();
    module.walk().filter(|op| op.name() == name).count()
}

#[test]
fn sizes_of_updated_tensors() {
    let link = "%t@ = tensor.insert %x into %t#[%i] : tensor<?xf32>
                %d# = tensor.dim %t@, %i : tensor<?xf32>
                \"my.use\"(%d#) : (index) -> ()";
    assert_eq!(left("%t0: tensor<?xf32>, %x: f32, %i: index", link, "", "tensor.dim"), 1000);
}

#[test]
fn sums() {
    let link = "%c# = arith.constant # : i32\n%x@ = arith.addi %c#, %x# : i32";
    assert_eq!(left("%x0: i32", link, "\"my.use\"(%x#) : (i32) -> ()", "arith.addi"), 1);
}

#[test]
fn blocks() {
    let link = "cf.cond_br %c, ^relay#, ^next#\n^relay#:\ncf.br ^next#\n^next#:\n\"my.work\"() : () -> ()";
    assert_eq!(left("%c: i1", link, "", "cf.br") + left("%c: i1", link, "", "cf.cond_br"), 0);
}

#[test]
fn maps_that_double() {
    let link = "%x@ = affine.apply affine_map<(d0) -> (d0 floordiv 2 + d0 mod 3)>(%x#)";
    let count = left("%x0: index", link, "\"my.use\"(%x#) : (index) -> ()", "affine.apply");
    assert!((100..500).contains(&count), "{count}");
}
