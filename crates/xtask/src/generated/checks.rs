//! What both tools must agree on for one module.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use mirlo::bytecode::{self, VERSION, WriteOptions};
use mirlo::generate::Dice;
use mirlo::text::{self, PrintOptions};
use mirlo::{Module, OpRef, OpenOptions, Value};

pub(super) const LATE_ALIAS: &str = "mlir-opt prints an alias that it cannot read";

pub(super) struct Case<'a> {
    pub(super) module: Module,
    pub(super) seed: u64,
    pub(super) mlir_opt: &'a str,
    /// Gets the latest input, and what each tool made of it.
    pub(super) scratch: &'a Path,
}

/// It gives what the tools agreed on, if there is a choice.
type Check = fn(&Case<'_>) -> Result<&'static str>;

pub(super) const CHECKS: [(&str, Check); 6] = [
    ("generic-text", |case| case.prints_alike(&LOCATED.print(&case.module)?, LOCATED)),
    ("custom-printing", |case| case.prints_alike(&LOCATED.print(&case.module)?, CUSTOM)),
    ("custom-parsing", |case| case.prints_alike(&CUSTOM.print(&case.module)?, GENERIC)),
    ("our-bytecode", |case| {
        let write = |version| bytecode::to_bytes(case.module.root(), &WriteOptions::new().version(version));
        case.prints_alike(&write(case.version()).or_else(|_| write(VERSION))?, LOCATED)
    }),
    ("their-bytecode", |case| {
        let version = format!("--emit-bytecode-version={}", case.version());
        case.prints_alike(&case.reference(&LOCATED.print(&case.module)?, &["--emit-bytecode", &version])?, LOCATED)
    }),
    ("verdict", |case| case.judges_alike()),
];

/// A way to print, as the flags of mlir-opt.
#[derive(Clone, Copy)]
struct Form(&'static [&'static str]);

const CUSTOM: Form = Form(&[]);
const GENERIC: Form = Form(&["--mlir-print-op-generic"]);
const LOCATED: Form = Form(&["--mlir-print-op-generic", "--mlir-print-debuginfo"]);

impl Form {
    fn print(self, module: &Module) -> Result<Vec<u8>> {
        let has = |end| self.0.iter().any(|flag| flag.ends_with(end));
        Ok(text::to_text(module.root(), &PrintOptions::new().generic(has("generic")).debug_info(has("debuginfo")))?)
    }
}

impl Case<'_> {
    /// Every other module takes the newest.
    fn version(&self) -> u32 {
        if self.seed.is_multiple_of(2) { VERSION } else { (self.seed / 2 % u64::from(VERSION)) as u32 }
    }

    /// Has both tools read `input` and print it.
    fn prints_alike(&self, input: &[u8], form: Form) -> Result<&'static str> {
        let ours = form.print(&OpenOptions::new().file_name("input").read(input.to_vec())?)?;
        let theirs = self.reference(input, form.0)?;
        if ours.trim_ascii_end() == theirs.trim_ascii_end() {
            return Ok("");
        }
        let reread = self.reference(&theirs, &[]);
        ensure!(!reread.is_err_and(|error| error.to_string().contains("undefined symbol alias")), LATE_ALIAS);
        for (name, contents) in [("input", input), ("mirlo", &ours), ("mlir-opt", &theirs)] {
            fs::write(self.scratch.join(name), contents)?;
        }
        let same = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
        let [ours, theirs] = [ours, theirs].map(|text| text[same.saturating_sub(40)..].escape_ascii().to_string());
        bail!("the text differs\n  mirlo:    {ours:.110}\n  mlir-opt: {theirs:.110}")
    }

    /// The generator keeps only what mirlo accepts, so this is what finds a rule that only mirlo has.
    fn judges_alike(&self) -> Result<&'static str> {
        let text = GENERIC.print(&spoiled(&self.module, &mut Dice::from_seed(self.seed)))?;
        match (Module::parse(&text), self.reference(&text, &[])) {
            (Ok(_), Ok(_)) => Ok(": valid"),
            (Err(_), Err(_)) => Ok(": invalid"),
            (Err(error), Ok(_)) => bail!("mirlo refuses: {:.240}", error.message()),
            (Ok(_), Err(error)) => Err(error),
        }
    }

    fn reference(&self, input: &[u8], flags: &[&str]) -> Result<Vec<u8>> {
        fs::write(self.scratch.join("input"), input)?;
        let mut command = Command::new(self.mlir_opt);
        command.current_dir(self.scratch).args(["input", "--allow-unregistered-dialect", "--mlir-disable-threading"]);
        // It takes far longer to explain a crash than to run.
        let output =
            command.env("LLVM_DISABLE_SYMBOLIZATION", "1").args(flags).output().context("cannot run mlir-opt")?;
        let complaints = String::from_utf8_lossy(&output.stderr);
        let complaint = complaints.lines().find(|line| line.contains("error:")).unwrap_or("it crashes");
        ensure!(output.status.success(), "mlir-opt refuses: {complaint:.400}");
        Ok(output.stdout)
    }
}

/// A copy in which one defined op has another operand, result or property, which some other op has.
fn spoiled(module: &Module, dice: &mut Dice<'_>) -> Module {
    let ops = Vec::from_iter(module.walk().filter(|op| op.definition().is_some() && op.dialect() != "builtin"));
    let mut spoiled = module.clone();
    let mut spoil = || {
        let (op, other) = (dice.pick(&ops)?, dice.pick(&ops)?);
        let earlier = Vec::from_iter(op.block()?.ops().take_while(|&it| it != op).flat_map(OpRef::results));
        let mut operands = Vec::from_iter(op.operands().map(Value::from));
        match dice.below(4) {
            0 => *operands.get_mut(dice.below(op.operands().len()))? = dice.pick(&earlier)?.id(),
            1 => _ = operands.pop()?,
            2 => spoiled.set_type(op.results().next()?.id(), dice.pick(&earlier)?.ty().id()),
            _ => {
                let mut property = |op: OpRef<'_>| dice.pick(op.properties()?.as_dictionary()?.entries());
                let (name, value) = (module.at(property(op)?.name), property(other)?.value);
                spoiled.set_property(op.id(), name, value).ok()?;
            }
        }
        spoiled.set_operands(op.id(), &operands);
        Some(())
    };
    (0..20).find_map(|_| spoil());
    spoiled
}
