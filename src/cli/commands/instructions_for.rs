use anyhow::Result;

use crate::cli::args::InstructionsFor;
use crate::cli::io::Io;
use crate::cli::render::{BOLD, DIM, PLAIN, Page};
use crate::instructions::{self, Request, Response};

pub fn run(io: &Io, args: InstructionsFor) -> Result<()> {
    let (workspace, mut request) = io.request::<Request>(!args.paths.is_empty())?;
    request.paths.extend(args.paths);
    request.explain |= args.explain;
    io.respond(&instructions::lookup(&workspace, &request), render)
}

fn render(page: &mut Page, response: &Response) {
    for instruction in &response.instructions {
        let patterns = if instruction.always {
            "always on".to_owned()
        } else {
            instruction.apply_to.join(", ")
        };
        page.gap();
        page.line(
            0,
            &[
                (BOLD, &instruction.path),
                (
                    DIM,
                    &format!(" ({})", instruction.matched.as_ref().unwrap_or(&patterns)),
                ),
            ],
        );
        page.verbatim(2, &instruction.content);
    }
    for delivery in response.deliveries.iter().flatten() {
        page.heading(&format!("Step {}", delivery.id));
        page.verbatim(2, &delivery.text);
    }
    if page.text.is_empty() {
        page.line(0, &[(PLAIN, "No instructions apply.")]);
    }
    if let Some(unmatched @ [_, ..]) = response.unmatched.as_deref() {
        page.heading("Not applied");
        for file in unmatched {
            page.line(2, &[(PLAIN, &file.path)]);
            page.paragraph(4, DIM, &file.reason);
        }
    }
    page.problems(&response.diagnostics);
}
