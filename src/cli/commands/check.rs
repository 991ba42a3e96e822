use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use crate::check::check;
use crate::check::fix::{Plan, fix};
use crate::cli::Outcome;
use crate::cli::args::{Check, Format};
use crate::cli::io::{Io, print_bare, print_exactly, print_json, tell};
use crate::cli::render::{BOLD, DIM, PLAIN, Page, ci};
use crate::diagnostic::{Code, Refusal, Severity};
use crate::project::Project;
use crate::text::counted;
use crate::workspace::Purpose;

#[derive(Serialize)]
struct Explanation {
    code: Code,
    severity: Severity,
    meaning: &'static str,
    help: &'static str,
}

pub fn run(io: &Io, args: &Check) -> Result<Outcome> {
    if let Some(name) = &args.explain {
        explain(io, name)?;
        return Ok(Outcome::Done);
    }
    let purpose = if args.user {
        Purpose::CheckWithUser
    } else {
        Purpose::CheckProject
    };
    let project = Project::new(io.workspace()?.with_purpose(purpose));
    if args.diff {
        return diff(io, &project, args);
    }
    let report = if args.fix {
        fix(&project.workspace, &args.paths)?
    } else {
        check(&project, &args.paths)?
    };
    match io.format {
        Format::Github => print_bare(&ci::github(&report))?,
        Format::Sarif => print_json(&ci::sarif(&report))?,
        Format::Json | Format::Text | Format::Junit => io.respond(&report, |page, report| {
            page.check_report(&project.workspace, report, args.notes);
        })?,
    }
    let fails_on_warnings = args.strict && report.count(Severity::Warning) > 0;
    if report.count(Severity::Error) > 0 || fails_on_warnings {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}

fn diff(io: &Io, project: &Project, args: &Check) -> Result<Outcome> {
    let plan = Plan::of(&project.workspace, &args.paths)?;
    let diff = plan.diff();
    if io.format == Format::Json {
        print_json(&json!({"diff": diff, "fixable": plan.count}))?;
    } else if !diff.is_empty() {
        print_exactly(&diff)?;
    }
    tell(&format!(
        "jumpseat: --fix would fix {}",
        counted(plan.count, "finding")
    ));
    Ok(if diff.is_empty() {
        Outcome::Done
    } else {
        Outcome::Failed
    })
}

fn explain(io: &Io, name: &str) -> Result<()> {
    let Some(code) = Code::named(name) else {
        let next_step = "docs/check-codes.md lists them";
        return Err(Refusal::unknown_name("code", name, Code::names(), next_step).into());
    };
    let explanation = Explanation {
        code,
        severity: code.severity(),
        meaning: code.meaning(),
        help: code.help(),
    };
    io.respond(&explanation, render_explanation)
}

fn render_explanation(page: &mut Page, explanation: &Explanation) {
    let severity = format!(" ({})", explanation.severity.name());
    page.line(0, &[(BOLD, explanation.code.name()), (DIM, &severity)]);
    page.paragraph(0, PLAIN, explanation.meaning);
    page.paragraph(0, PLAIN, &format!("Fix: {}", explanation.help));
}
