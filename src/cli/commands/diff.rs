use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::args::{Diff, FailOn, Format};
use crate::cli::io::{Io, print_bare};
use crate::cli::render::{Page, diff::markdown};
use crate::diff::compare;
use crate::workspace::Purpose;

pub fn run(io: &Io, args: &Diff) -> Result<Outcome> {
    let report = compare(io.project_alone(Purpose::Compare)?, &args.revision)?;
    if io.format == Format::Markdown {
        print_bare(&markdown(&report))?;
    } else {
        io.respond(&report, Page::diff_report)?;
    }
    Ok(match args.fail_on {
        Some(FailOn::Runs) if report.runs => Outcome::Failed,
        _ => Outcome::Done,
    })
}
