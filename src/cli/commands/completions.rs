use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::args::Cli;
use crate::cli::io::print_bare;

pub fn run(shell: Shell) -> Result<()> {
    print_bare(&script(shell))
}

pub fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jumpseat", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
