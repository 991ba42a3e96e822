use anyhow::Result;

use crate::cli::args::InstructionsFor;
use crate::cli::io::{Input, Io};
use crate::cli::render::{BOLD, DIM, PLAIN, Page};
use crate::instructions::{self, Request, Response};

pub fn run(io: &Io, args: InstructionsFor) -> Result<()> {
    let (project, mut request) = io.request::<Request>(Input::unless_given(&args.paths))?;
    request.paths.extend(args.paths);
    request.explain |= args.explain;
    let touched = instructions::Touched::by(&project.workspace, &request);
    let response = instructions::lookup(
        &project.workspace,
        project.instructions(),
        &request,
        &touched,
    );
    io.respond(&response, render)
}

fn render(page: &mut Page, response: &Response) {
    for instruction in &response.instructions {
        let why = match &instruction.matched {
            Some(pattern) => pattern.clone(),
            None if instruction.always => "always on".to_owned(),
            None if instruction.apply_to.is_empty() => "all of its sub-project".to_owned(),
            None => instruction.apply_to.join(", "),
        };
        let explains = response.unmatched.is_some();
        if !explains {
            page.gap();
        }
        page.line(
            0,
            &[
                (BOLD, instruction.path.shown()),
                (DIM, &format!(" ({why})")),
            ],
        );
        if !explains {
            page.verbatim(2, instruction.content);
        }
    }
    for delivery in response.deliveries.iter().flatten() {
        page.heading(&format!("Step {}", delivery.id));
        page.verbatim(2, &delivery.text);
    }
    if page.text.is_empty() {
        page.line(0, &[(PLAIN, "No instructions apply.")]);
    }
    let unmatched = response.unmatched.as_deref().unwrap_or_default();
    if !unmatched.is_empty() {
        page.heading("Not applied");
    }
    for file in unmatched {
        page.line(2, &[(PLAIN, file.path.shown())]);
        page.paragraph(4, DIM, &file.reason);
    }
    page.diagnostics(&response.diagnostics);
}
