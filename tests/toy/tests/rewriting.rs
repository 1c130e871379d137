//! What docs/rewriting.md shows.

use std::io::Write;
use std::process::{Command, Stdio};

use mirlo::dialects::arith;
use mirlo::transform::Driver;
use mirlo::{Decline, Module, OpenOptions, Pattern, Registry, Rewriter};

const GUIDE: &str = include_str!("../../../docs/rewriting.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = GUIDE.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(own, _)| *own == language).map(|(_, code)| code).collect()
}

/// The exit status, and what was printed.
fn toy_opt(arguments: &[&str], input: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toy-opt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn times_two(rw: &mut Rewriter, op: arith::Mulf) -> Result<(), Decline> {
    if rw.splat::<f64>(op.rhs(rw)) != Some(2.0) {
        return Err(Decline::because("the factor is not 2"));
    }
    let x = op.lhs(rw);
    let sum = arith::addf(rw, x, x)?; // the type is inferred, the location inherited
    rw.replace(op, [sum]);
    Ok(())
}

#[test]
fn a_pattern_applies_or_says_why_not() -> Result<(), mirlo::Error> {
    let mut module = Module::parse(
        "func.func @f(%x: f32) -> f32 {
           %two = arith.constant 2.0 : f32
           %y = arith.mulf %two, %x : f32
           %z = arith.mulf %y, %x : f32
           return %z : f32
         }",
    )?;
    let patterns = [Pattern::new(times_two)];
    module.rewrite(&patterns)?;
    module.run("cse,symbol-dce")?;
    let names: Vec<_> = module.walk().skip(2).map(|op| op.name().to_string()).collect();
    assert_eq!(names, ["arith.addf", "arith.mulf", "func.return"]);

    let mut reasons = Vec::new();
    let driver = Driver::walk(&patterns).on_decline(|op, pattern, reason| {
        reasons.push(format!("{}: {} declined, as {reason}", op.location(), pattern.name()));
    });
    module.rewrite_with(driver)?;
    assert_eq!(reasons, ["<input>:4:17: times_two declined, as the factor is not 2"]);
    Ok(())
}

#[test]
fn the_lowering_gives_what_the_guide_shows() -> Result<(), mirlo::Error> {
    let [input, output] = blocks("mlir")[..] else { panic!("the guide shows an input and its output") };
    let expected = squeezed(&format!("module {{ {output} }}"));
    let (status, printed) = toy_opt(&["--toy-to-arith"], input);
    assert_eq!((status, squeezed(&printed)), (Some(0), expected.clone()));
    let (status, printed) = toy_opt(&["--pass-pipeline=builtin.module(func.func(toy-to-arith))"], input);
    assert_eq!((status, squeezed(&printed)), (Some(0), expected));

    let mut registry = Registry::clone(&mirlo::default_registry());
    registry.add(toy::dialect());
    let mut module = OpenOptions::new().registry(registry.into()).parse(input)?;
    module.convert(&toy::lower::to_arith())?;
    assert!(module.walk().all(|op| op.dialect() != "toy"));
    Ok(())
}

#[test]
fn a_failure_reads_as_the_guide_shows() {
    let input = "func.func @f(%x: i8, %q: !toy.queue<i8, 4>) {
  %y = toy.add %x, %x saturate : i8
  %z = toy.pop %q : <i8, 4>
  return
}";
    assert_eq!(toy_opt(&["--toy-to-arith"], input), (Some(1), blocks("text")[0].to_owned()));
}

#[test]
fn the_tool_has_its_own_flags_and_those_of_mirlo() {
    let (status, help) = toy_opt(&["--help"], "");
    assert!(status == Some(0) && ["Usage: toy-opt", "--toy-to-arith", "--cse"].iter().all(|it| help.contains(it)));

    let (status, report) = toy_opt(&["--toy-to-arith", "-cse", "--mlir-timing"], "");
    let rows: Vec<_> = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!((status, rows), (Some(0), vec!["Parser", "toy-to-arith", "Verifier", "cse", "Output", "Total"]));
}

/// Each block of code in the guide stands in this crate, so none can rot.
#[test]
fn the_guide_shows_this_code() {
    let files = [include_str!("../src/toy.dialect"), include_str!("../src/lower.rs"), include_str!("rewriting.rs")];
    let sources = squeezed(&files.concat()) + &squeezed(include_str!("../src/bin/toy-opt.rs"));
    let shown = [blocks("rust"), blocks("dialect")].concat();
    assert!(shown.len() >= 6);
    for code in shown {
        assert!(sources.contains(&squeezed(code)), "{code}");
    }
}
