//! `check`'s findings, each with its line of source.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;

use super::{BOLD, Page};
use crate::check::Findings;
use crate::diagnostic::{Diagnostic, Position, Severity};
use crate::document::read;
use crate::text::{counted, escape_controls};
use crate::workspace::Workspace;

/// Laying out a line costs its length, so a finding further along is given without its source.
const LAST_SHOWN_COLUMN: usize = 4000;
/// In bytes, and more than a terminal has room for.
const SHOWN_AFTER: usize = 400;

impl Page {
    pub fn findings(&mut self, workspace: &Workspace, findings: &Findings) {
        let renderer = if self.is_coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .term_width(self.width);
        let render_file = |in_one_file: &[Diagnostic]| {
            let file = workspace.locate(&in_one_file[0].path);
            let last_line = in_one_file
                .iter()
                .map(|found| found.position.line)
                .max()
                .unwrap_or(0);
            // A link out of the project must not put another file's text into a CI log. A finding past the first
            // line shows that a loader has already admitted the file.
            let may_show =
                last_line > 1 || workspace.reads_user_files() || workspace.may_follow(&file);
            let source = may_show.then(|| read(&file).ok()).flatten();
            let lines: Vec<&str> = source
                .iter()
                .flat_map(|text| text.content.lines())
                .take(last_line)
                .collect();
            in_one_file
                .iter()
                .map(|found| {
                    annotated(
                        &renderer,
                        found,
                        lines.get(found.position.line - 1).copied(),
                    ) + "\n\n"
                })
                .collect::<String>()
        };
        self.text.par_extend(
            findings
                .diagnostics
                .par_chunk_by(|a, b| a.path == b.path)
                .map(render_file),
        );
        self.line(0, &[(BOLD, &summary(findings))]);
    }
}

pub fn summary(findings: &Findings) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| counted(findings.count(severity), severity.name()));
    format!(
        "Checked {}: {}.",
        counted(findings.files, "file"),
        counts.join(", ")
    )
}

fn annotated(renderer: &Renderer, found: &Diagnostic, line: Option<&str>) -> String {
    let level = match found.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let [message, help, path] =
        [&found.message, &found.help, &found.path].map(|text| escape_controls(text));
    let title = level.primary_title(message).id(found.code.name());
    let group = match line
        .filter(|line| !line.trim().is_empty() && found.position.column <= LAST_SHOWN_COLUMN)
    {
        Some(line) => {
            let start = line
                .char_indices()
                .nth(found.position.column - 1)
                .map_or(line.len(), |(offset, _)| offset);
            let line = &line[..line.floor_char_boundary(start + SHOWN_AFTER)];
            let length = line[start..]
                .find([' ', ','])
                .filter(|length| *length > 0)
                .unwrap_or(line.len() - start);
            title.element(
                Snippet::source(line)
                    .line_start(found.position.line)
                    .path(path)
                    .annotation(AnnotationKind::Primary.span(start..start + length)),
            )
        }
        None if found.position == Position::default() => title.element(Origin::path(path)),
        None => title.element(
            Origin::path(path)
                .line(found.position.line)
                .char_column(found.position.column),
        ),
    };
    renderer.render(&[group.element(Level::HELP.message(help))])
}
