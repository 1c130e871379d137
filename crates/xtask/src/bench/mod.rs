//! `cargo xtask bench`: times the `mirlo` command on large inputs, and races upstream's tools where they are installed.

mod inputs;
mod jobs;
mod models;
mod program;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use self::inputs::{Input, Inputs};
use self::jobs::{JOBS, Job};
use crate::{tool, workspace_root};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The jobs to run; by default all
    #[arg(value_parser = JOBS.map(|job| job.name))]
    jobs: Vec<String>,
    /// About how many ops a large program has. The other inputs grow with it
    #[arg(long, default_value_t = 500_000)]
    ops: usize,
    /// How often each tool runs each job
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Also run mirlo on inputs of ten times the size, and tell how its cost grows
    #[arg(long)]
    tenfold: bool,
    /// The binary to time; by default a release build, which is made first
    #[arg(long)]
    mirlo: Option<PathBuf>,
    /// What follows `mlir-opt` and `mlir-translate` in the names of the rivals
    #[arg(long, default_value = "-22", allow_hyphen_values = true)]
    suffix: String,
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mirlo = args.mirlo.clone().map_or_else(build, |path| Ok(std::path::absolute(path)?))?;
    let (inputs, larger) = (Inputs::new(&mirlo, args.ops)?, Inputs::new(&mirlo, 10 * args.ops)?);
    println!("| job | input | upstream | mirlo | faster | upstream | mirlo | smaller | time at 10× | memory at 10× |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for job in JOBS.iter().filter(|job| args.jobs.is_empty() || args.jobs.iter().any(|name| name == job.name)) {
        let (ours, theirs) = race(args, &mirlo, job, &inputs).with_context(|| format!("in the job '{}'", job.name))?;
        let grown = (args.tenfold && job.input.grows()).then(|| {
            let (file, out) = (larger.file(job.input)?, larger.scratch("out"));
            median((0..args.rounds.min(3)).map(|_| measure(&mut job.mirlo(&mirlo, &file), &out)))
        });
        let grown = grown.transpose()?;
        let cell = |cost: Option<Cost>, show: &dyn Fn(Cost) -> String| cost.map(show).unwrap_or_default();
        let (time, memory) = (|cost: Cost| duration(cost.seconds), |cost: Cost| format!("{:.0} MiB", cost.mebibytes));
        let faster = |other: Cost| format!("{:.1}×", other.seconds / ours.seconds);
        let smaller = |other: Cost| format!("{:.1}×", other.mebibytes / ours.mebibytes);
        let cells = [
            format!("`{}`", job.name),
            size(inputs.file(job.input)?.metadata()?.len()),
            cell(theirs, &time),
            time(ours),
            cell(theirs, &faster),
            cell(theirs, &memory),
            memory(ours),
            cell(theirs, &smaller),
            cell(grown, &faster),
            cell(grown, &smaller),
        ];
        println!("| {} |", cells.join(" | "));
    }
    Ok(())
}

fn build() -> Result<PathBuf> {
    let (root, mut cargo) = (workspace_root(), Command::new(env!("CARGO")));
    cargo.current_dir(root).args(["build", "--release", "--package", "mirlo-cli", "--target-dir", "target"]);
    ensure!(cargo.status()?.success(), "the release build failed");
    Ok(root.join("target/release/mirlo"))
}

/// The costs of mirlo and of its rival. They take turns, so that a slow spell of the machine hits both.
fn race(args: &Args, mirlo: &Path, job: &Job, inputs: &Inputs) -> Result<(Cost, Option<Cost>)> {
    let (file, our_output, their_output) = (inputs.file(job.input)?, inputs.scratch("ours"), inputs.scratch("theirs"));
    let rival = job.rival().map(|name| format!("{name}{}", args.suffix));
    let rival = rival.filter(|name| tool::output(Command::new(name).arg("--version")).is_ok());
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..args.rounds * if job.input == Input::Tiny { 10 } else { 1 } {
        ours.push(measure(&mut job.mirlo(mirlo, &file), &our_output));
        theirs.extend(rival.iter().map(|rival| measure(&mut job.upstream(rival, &file), &their_output)));
    }
    let costs = (median(ours)?, rival.is_some().then(|| median(theirs)).transpose()?);
    if rival.is_some() {
        job.check(&format!("mlir-opt{}", args.suffix), &our_output, &their_output)?;
    }
    Ok(costs)
}

/// Runs `command` with its output going to a new file.
fn measure(command: &mut Command, out: &Path) -> Result<Cost> {
    _ = std::fs::remove_file(out);
    command.stdout(File::create(out)?);
    let start = Instant::now();
    let usage = command.spawn()?.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(usage.status.success(), "{command:?} failed");
    Ok(Cost { seconds, mebibytes: usage.rusage.maxrss as f64 / f64::from(1 << 20) })
}

fn median(costs: impl IntoIterator<Item = Result<Cost>>) -> Result<Cost> {
    let mut costs = costs.into_iter().collect::<Result<Vec<_>>>()?;
    let mut of = |part: fn(&Cost) -> f64| {
        costs.sort_by(|a, b| part(a).total_cmp(&part(b)));
        part(&costs[costs.len() / 2])
    };
    Ok(Cost { seconds: of(|cost| cost.seconds), mebibytes: of(|cost| cost.mebibytes) })
}

fn duration(seconds: f64) -> String {
    if seconds < 0.1 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes / 1000) } else { format!("{:.0} MB", bytes as f64 / 1e6) }
}
