//! Checks what `--canonicalize` computes against mlir-opt.
//!
//! One op on random constants must fold to the same bits in both tools, or in neither. And a random expression that
//! mirlo has simplified must give what it gave before, when mlir-opt evaluates both for random arguments.

mod constants;
mod excuses;
mod expressions;
mod literals;

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;
use mirlo::transform::fold::constant;
use mirlo::{AttrKind, AttrRef, Module, OpRef, ValueKind, ValueRef};

use crate::tool;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the random numbers follow from
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many ops on constants to try; there is one expression for every ten
    #[arg(long, default_value_t = 50_000)]
    count: usize,
    /// The reference
    #[arg(long, default_value = "mlir-opt-22")]
    mlir_opt: String,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let rng = &mut Rng::with_seed(args.seed);
    let failures = check_constants(args, rng)? + check_expressions(args, rng)?;
    ensure!(failures == 0, "{failures} cases differ");
    Ok(())
}

fn check_constants(args: &Args, rng: &mut Rng) -> Result<usize> {
    let cases: Vec<String> = (0..args.count).map(|number| constants::case(rng, number)).collect();
    let (ours, theirs) = (canonicalized(&cases.concat())?, reference(args, &cases.concat(), &["--canonicalize"])?);
    let (mut folded, mut excused, mut differences) = (0, BTreeMap::<_, usize>::new(), Differences::default());
    for (case, (ours, theirs)) in cases.iter().zip(results(&ours).zip(results(&theirs))) {
        let (found, wanted) = (describe_all(ours), describe_all(theirs));
        if found == wanted {
            folded += usize::from(constant(ours.operand(0)).is_some());
        } else if let Some(excuse) = excuses::excuse(case, ours.operand(0), theirs.operand(0)) {
            *excused.entry(excuse).or_default() += 1;
        } else {
            differences.add(case, &found, &wanted);
        }
    }
    println!("{} ops on constants: {folded} fold to the same bits", cases.len());
    excused.iter().for_each(|(excuse, count)| println!("{count:6} differ as documented: {excuse}"));
    Ok(differences.report())
}

fn check_expressions(args: &Args, rng: &mut Rng) -> Result<usize> {
    let (functions, callers): (Vec<_>, Vec<_>) =
        (0..args.count / 10).map(|number| expressions::case(rng, number)).unzip();
    let mut simplified = Vec::new();
    canonicalized(&functions.concat())?.write_text(&Default::default(), &mut simplified)?;
    let simplified = String::from_utf8(simplified)?;
    let simplified = simplified.trim().trim_start_matches("module {").strip_suffix('}').unwrap_or_default();
    let evaluate = |functions: &str| {
        reference(args, &(callers.concat() + functions), &["--inline=default-pipeline=", "--canonicalize"])
    };
    let (before, after) = (evaluate(&functions.concat())?, evaluate(simplified)?);
    let (mut defined, mut differences) = (0, Differences::default());
    for ((function, caller), (before, after)) in
        functions.iter().zip(&callers).zip(results(&before).zip(results(&after)))
    {
        // What does not fold is undefined, as a division by zero is, and may become anything.
        for (before, after) in before.operands().zip(after.operands()).filter(|pair| constant(pair.0).is_some()) {
            defined += 1;
            // Which of two NaNs comes out depends on the order of the operands, which may change.
            let is_nan = |value| constant(value).and_then(AttrRef::as_f64).is_some_and(f64::is_nan);
            if describe(before) != describe(after) && !(is_nan(before) && is_nan(after)) {
                differences.add(&format!("{function}{caller}"), &describe(after), &describe(before));
            }
        }
    }
    println!("{} expressions: {defined} defined values compared before and after simplifying", functions.len());
    Ok(differences.report())
}

fn canonicalized(text: &str) -> Result<Module> {
    let mut module = Module::parse(text)?;
    module.run("canonicalize")?;
    Ok(module)
}

/// What mlir-opt makes of the text. It comes back as bytecode, since text rounds `f80` and `f128`.
fn reference(args: &Args, text: &str, passes: &[&str]) -> Result<Module> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("input.mlir"), folder.path().join("output.mlirbc"));
    fs::write(&input, text)?;
    tool::output(Command::new(&args.mlir_opt).arg(input).args(passes).args(["--emit-bytecode", "-o"]).arg(&output))?;
    Ok(Module::open(output)?)
}

/// The `return` of each function.
fn results(module: &Module) -> impl Iterator<Item = OpRef<'_>> {
    module.walk().filter(|op| op.name() == "func.return")
}

fn describe_all(op: OpRef<'_>) -> String {
    op.operands().map(describe).collect::<Vec<_>>().join(", ")
}

/// A value as a term, with the bits of its constants.
fn describe(value: ValueRef<'_>) -> String {
    match (constant(value).map(|constant| (constant, constant.kind())), value.kind()) {
        (Some((_, AttrKind::Float { bits, .. })), _) => format!("{bits:#X} : {}", value.ty()),
        (Some((_, AttrKind::Dense { data, .. })), _) => format!("{:02X?} : {}", &data[..], value.ty()),
        (Some((constant, _)), _) => constant.to_string(),
        (_, ValueKind::Result { op, .. }) => {
            format!("{}({})", value.ir().at(op).name(), describe_all(value.ir().at(op)))
        }
        _ => "argument".to_owned(),
    }
}

/// The cases that differ, by the last op before their `return`.
#[derive(Default)]
struct Differences(BTreeMap<String, Vec<String>>);

impl Differences {
    fn add(&mut self, case: &str, found: &str, wanted: &str) {
        let last = case.lines().take_while(|line| !line.contains("return")).last();
        let op = last.and_then(|line| line.split_whitespace().nth(2)).unwrap_or_default();
        self.0.entry(op.to_owned()).or_default().push(format!("{case}mirlo:    {found}\nmlir-opt: {wanted}\n"));
    }

    /// Shows the shortest few of each op, and gives the number of all.
    fn report(mut self) -> usize {
        for (op, cases) in &mut self.0 {
            cases.sort_by_key(String::len);
            println!("\n{op}: {} differ\n{}", cases.len(), cases[..cases.len().min(3)].join("\n"));
        }
        self.0.values().map(Vec::len).sum()
    }
}
