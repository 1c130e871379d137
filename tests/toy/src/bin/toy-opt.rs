//! `mirlo opt` with the toy dialect and its lowering.

use std::process::ExitCode;

use mirlo::transform::Pass;
use mirlo_cli::OptTool;

const LOWER: Pass = Pass::new("toy-to-arith", "Lower toy to arith", |ir, op, _| toy::lower::to_arith().run(ir, op));

fn main() -> ExitCode {
    OptTool::new("toy-opt").dialect(toy::dialect()).pass(LOWER).main()
}
