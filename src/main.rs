use std::process::ExitCode;

fn main() -> ExitCode {
    jumpseat::cli::run()
}
