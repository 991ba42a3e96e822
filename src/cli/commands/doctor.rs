use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::io::Io;
use crate::cli::render::{BOLD, GREEN, PLAIN, Page, RED, YELLOW};
use crate::doctor::{self, Health, Report};
use crate::project::Project;

pub fn run(io: &Io) -> Result<Outcome> {
    let report = doctor::examine(&Project::new(io.workspace()?))?;
    io.respond(&report, render)?;
    let mut checks = report.checks.iter();
    if checks.any(|check| check.status == Health::Error) {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}

fn render(page: &mut Page, report: &Report) {
    for check in &report.checks {
        let mark = match check.status {
            Health::Ok => (GREEN, "✓ "),
            Health::Warning => (YELLOW, "! "),
            Health::Error => (RED, "✗ "),
        };
        page.hanging(
            &[mark, (BOLD, &format!("{:<15}", check.name))],
            PLAIN,
            &check.message,
        );
        if let Some(fix) = &check.fix {
            page.line(17, &[(BOLD, "fix: "), (PLAIN, fix)]);
        }
    }
}
