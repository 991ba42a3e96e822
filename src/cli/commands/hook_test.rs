use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::args::{Format, HookTest};
use crate::cli::io::{Io, print_bare};
use crate::cli::render::{Page, ci, hook_tests, junit};
use crate::diagnostic::{Diagnostic, Refusal, Severity};
use crate::hook_test::{self, Suite};
use crate::project::Project;
use crate::workspace::{Purpose, Workspace};

pub fn run(io: &Io, args: &HookTest) -> Result<Outcome> {
    let here = io.workspace()?;
    let mut named = Vec::new();
    for file in &args.files {
        named.push(here.path(here.absolute(file)));
    }
    let project = Project::new(beside_the_hooks(&here)?.with_purpose(Purpose::TestHooks));
    let suite = Suite::named(&project, &named)?;
    if !suite.diagnostics.is_empty() {
        match io.format {
            Format::Github => print_bare(&ci::annotations(&suite.diagnostics).join("\n"))?,
            Format::Junit => print_bare(&junit::report(&[], &suite.diagnostics))?,
            _ => {}
        }
        return Err(refusal(&suite.diagnostics).into());
    }
    let report = hook_test::test(&project, suite, args.clients.list())?;
    if report.cases.is_empty() {
        let message =
            "every case is for other clients, so nothing was tested; name one with `--as`";
        return Err(Refusal::bad_request(message).into());
    }
    match io.format {
        Format::Github => print_bare(&hook_tests::github(&report))?,
        Format::Junit => print_bare(&junit::report(&report.cases, &report.diagnostics))?,
        _ => io.respond(&report, Page::hook_tests)?,
    }
    // A hook that did not load is off, whatever the cases say.
    let mut diagnostics = report.diagnostics.iter();
    if report.failed > 0 || diagnostics.any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}

/// A case's paths must not depend on the subfolder in which the command is typed.
fn beside_the_hooks(here: &Workspace) -> Result<Workspace> {
    let mut folders = here.project_folders().into_iter();
    let nearest = folders.find(|folder| folder.join(".github/hooks").is_dir());
    Workspace::open(here.env.clone(), Some(nearest.unwrap_or(&here.root)))
}

/// `faults` is not empty.
fn refusal(faults: &[Diagnostic]) -> Refusal {
    let Diagnostic {
        code,
        path,
        span,
        message,
        help,
        ..
    } = &faults[0];
    let mut message = format!("{path}:{}:{}: {message} ({help})", span.line, span.column);
    if faults.len() > 1 {
        message += &format!(
            "; `jumpseat check` shows this and {} more",
            faults.len() - 1
        );
    }
    Refusal {
        code: code.name(),
        message,
    }
}
