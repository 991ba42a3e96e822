use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use crate::check::fix::{Plan, fix};
use crate::check::{Selection, check, check_since};
use crate::cli::Outcome;
use crate::cli::args::{Check, Format};
use crate::cli::io::{Io, print_bare, print_exactly, print_json, tell};
use crate::cli::render::{BOLD, DIM, PLAIN, Page, ci, sarif};
use crate::diagnostic::{Code, Refusal, Severity};
use crate::project::Project;
use crate::sys::paths::real_path;
use crate::text::counted;
use crate::workspace::{Purpose, Workspace};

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
    let mut workspace = if args.user {
        io.workspace()?.with_purpose(Purpose::CheckWithUser)
    } else {
        io.project_alone(Purpose::CheckProject)?
    };
    if let Some(file) = &args.config {
        workspace = with_policy(&workspace, file)?;
    }
    let project = Project::new(workspace);
    let clients = args.clients.iter().flat_map(|choice| choice.clients());
    let selection = Selection {
        paths: args.paths.clone(),
        clients: clients.copied().collect(),
    };
    if args.diff {
        return diff(io, &project, &selection);
    }
    let report = match &args.since {
        Some(revision) => check_since(&project, &selection, revision)?,
        None if args.fix => fix(&project.workspace, selection)?,
        None => check(&project, &selection)?,
    };
    match io.format {
        Format::Github => print_bare(&ci::github(&report))?,
        Format::Sarif => print_json(&sarif::report(&project.workspace, &report))?,
        _ => io.respond(&report, |page, report| {
            page.check_report(&project.workspace, report, args.notes);
        })?,
    }
    let fails_on_warnings = args.strict && report.count(Severity::Warning) > 0;
    if report.count(Severity::Error) > 0 || fails_on_warnings {
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}

/// A fault in the policy is a refusal, since as a finding `--since` or a path could hide it.
fn with_policy(workspace: &Workspace, file: &Path) -> Result<Workspace, Refusal> {
    let Ok(real) = real_path(file) else {
        return Err(Refusal {
            code: "missing-path",
            message: format!("`{}` does not exist; correct `--config`", file.display()),
        });
    };
    let policy = workspace.path(real);
    let workspace = workspace.with_policy(policy.clone());
    let mut faults = workspace.settings().diagnostics.iter();
    if let Some(fault) = faults.find(|found| found.path == policy) {
        return Err(Refusal {
            code: fault.code.name(),
            message: format!(
                "{policy}:{}: {}; correct the policy",
                fault.span.line, fault.message
            ),
        });
    }
    Ok(workspace)
}

fn diff(io: &Io, project: &Project, selection: &Selection) -> Result<Outcome> {
    let plan = Plan::of(&project.workspace, selection)?;
    let diff = plan.diff();
    if io.format == Format::Json {
        print_json(&json!({"diff": diff, "fixable": plan.count()}))?;
    } else if !diff.is_empty() {
        print_exactly(&diff)?;
    }
    tell(&format!(
        "jumpseat: --fix would fix {}",
        counted(plan.count(), "finding")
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
