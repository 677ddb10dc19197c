//! The `twincheck` command.

fn main() -> std::process::ExitCode {
    twincheck::run_cli(twincheck::registry())
}
