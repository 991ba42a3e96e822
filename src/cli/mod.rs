//! Arguments in, a response and an exit code out. The only module that prints.

mod args;
mod commands;
#[cfg(test)]
mod generated;
mod io;
mod render;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use serde_json::json;

use args::{Agent, Cli, Command, Format, Hook, Mcp, Opencode, Prompt, Skill, Sysprompt};
use io::Io;

use crate::diagnostic::Refusal;

/// How a subcommand that could do its work came out.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Done,
    /// It found errors, or an expectation did not hold.
    Failed,
}

pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage(&error),
    };
    let errors_as_json = cli.global.format.map_or_else(
        || !std::io::stdout().is_terminal(),
        |format| format == Format::Json,
    );
    match dispatch(cli) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::FAILURE,
        Err(error) => {
            let refusal = error.downcast().unwrap_or_else(|error| Refusal {
                code: "failed",
                message: format!("{error:#}"),
            });
            io::tell(&format!("jumpseat: {refusal}"));
            refuse(&refusal, errors_as_json)
        }
    }
}

fn dispatch(Cli { global, command }: Cli) -> anyhow::Result<Outcome> {
    use commands::*;
    let prefers_text = matches!(
        command,
        Command::Check(_)
            | Command::Diff(_)
            | Command::Doctor
            | Command::Install(_)
            | Command::Uninstall(_)
            | Command::Trust(_)
            | Command::Log(_)
            | Command::Sysprompt(Sysprompt::Base(_))
            | Command::Mcp(Mcp::SetInput(_))
            | Command::Hook(Hook::Test(_))
    );
    let when_piped = if prefers_text {
        Format::Text
    } else {
        Format::Json
    };
    let io = &Io::new(global, when_piped);
    check_format(io.format, &command)?;
    let done = match command {
        Command::Check(args) => return check::run(io, &args),
        Command::Cost(args) => return cost::run(io, &args),
        Command::Diff(args) => return diff::run(io, &args),
        Command::Doctor => return doctor::run(io),
        Command::Hook(Hook::Run(args)) => return hook::run(io, args),
        Command::Hook(Hook::Test(args)) => return hook_test::run(io, &args),
        Command::Hook(Hook::List) => hook::list(io),
        Command::Inspect(args) => inspect::run(io, &args),
        Command::Context(args) => context::run(io, &args),
        Command::Sysprompt(Sysprompt::Base(args)) => sysprompt::base(io, &args),
        Command::InstructionsFor(args) => instructions_for::run(io, args),
        Command::Prompt(Prompt::List) => prompt::list(io),
        Command::Prompt(Prompt::Resolve(args)) => prompt::resolve(io, args),
        Command::Skill(Skill::List) => skill::list(io),
        Command::Skill(Skill::Show(args)) => skill::show(io, args),
        Command::Agent(Agent::List) => agent::list(io),
        Command::Agent(Agent::Show(args)) => agent::show(io, args),
        Command::Mcp(Mcp::List) => mcp::list(io),
        Command::Mcp(Mcp::SetInput(args)) => mcp::set_input(io, &args),
        Command::Sysprompt(Sysprompt::Transform(args)) => sysprompt::transform(io, args),
        Command::Opencode(Opencode::Plugin { part }) => io::print_bare(part.code()),
        Command::Opencode(Opencode::Handler(handler)) => opencode::handle(io, handler),
        Command::Opencode(Opencode::Unknown(words)) => opencode::unknown(io, &words),
        Command::Install(args) => install::install(io, &args),
        Command::Uninstall(args) => install::uninstall(io, &args),
        Command::Trust(args) => trust::run(io, &args),
        Command::Log(args) => log::run(io, &args),
        Command::Completions { shell } => completions::run(shell),
    };
    done.map(|()| Outcome::Done)
}

fn check_format(format: Format, command: &Command) -> Result<(), Refusal> {
    let is_check = matches!(command, Command::Check(_));
    let is_test = matches!(command, Command::Hook(Hook::Test(_)));
    let owners = match format {
        Format::Github if !is_check && !is_test => "`check` and `hook test`",
        Format::Sarif if !is_check => "`check`",
        Format::Junit if !is_test => "`hook test`",
        Format::Markdown if !matches!(command, Command::Diff(_)) => "`diff`",
        _ => return Ok(()),
    };
    Err(Refusal::bad_request(format!(
        "that format is only for {owners}; use `--format json` or `--format text`"
    )))
}

/// `--help` and `--version` come here too.
fn usage(error: &clap::Error) -> ExitCode {
    let _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    let said = error.to_string();
    let cause = said
        .split("\n\n")
        .next()
        .and_then(|first| first.strip_prefix("error: "))
        .unwrap_or("a subcommand is missing");
    let refusal = Refusal {
        code: "usage",
        message: format!("{}; see `jumpseat --help`", crate::text::one_line(cause)),
    };
    refuse(&refusal, !std::io::stdout().is_terminal())
}

fn refuse(refusal: &Refusal, as_json: bool) -> ExitCode {
    if as_json {
        let _ = io::print_json(&json!({"error": refusal}));
    }
    ExitCode::from(2)
}
