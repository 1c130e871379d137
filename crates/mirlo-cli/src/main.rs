//! The `mirlo` command.

fn main() -> std::process::ExitCode {
    mirlo_cli::main()
}
