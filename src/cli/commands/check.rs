use anyhow::{Result, ensure};
use serde_json::json;

use crate::check::check;
use crate::cli::Outcome;
use crate::cli::args::{Check, Format};
use crate::cli::io::{Io, print_bare, print_json};
use crate::cli::render::{BOLD, DIM, PLAIN, ci};
use crate::diagnostic::{Code, Refusal, Severity};
use crate::threads;

pub fn run(io: &Io, args: &Check) -> Result<Outcome> {
    if let Some(name) = &args.explain {
        return explain(io, name).map(|()| Outcome::Done);
    }
    ensure!(
        threads::start(),
        "cannot start a thread; raise the limit on processes or memory"
    );
    let workspace = io.workspace()?.for_check(!args.user);
    let findings = check(&workspace, &args.paths)?;
    match io.format {
        Format::Github => print_bare(&ci::github(&findings))?,
        Format::Sarif => print_json(&ci::sarif(&findings))?,
        Format::Json | Format::Text => io.respond(&findings, |page, findings| {
            page.findings(&workspace, findings)
        })?,
    }
    let failures = findings.count(Severity::Error)
        + if args.strict {
            findings.count(Severity::Warning)
        } else {
            0
        };
    Ok(if failures > 0 {
        Outcome::Failed
    } else {
        Outcome::Done
    })
}

fn explain(io: &Io, name: &str) -> Result<()> {
    let code = Code::named(name).ok_or_else(|| {
        Refusal::unknown_name(
            "code",
            name,
            Code::names(),
            "docs/check-codes.md lists them",
        )
    })?;
    io.respond(
        &json!({"code": code, "severity": code.severity(), "meaning": code.meaning(), "help": code.fix()}),
        |page, _| {
            page.line(0, &[(BOLD, name), (DIM, &format!(" ({})", code.severity().name()))]);
            page.paragraph(0, PLAIN, code.meaning());
            page.paragraph(0, PLAIN, &format!("Fix: {}", code.fix()));
        },
    )
}
