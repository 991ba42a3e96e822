//! `check`'s diagnostics, each with its line of source.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::{BOLD, DIM, Page};
use crate::check::{Report, is_withheld};
use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::text::{counted, escape_controls};
use crate::threads;
use crate::workspace::Workspace;

/// Laying out a line costs its length, so a diagnostic further along is given without its source.
const LAST_SHOWN_COLUMN: usize = 4000;
/// In bytes, and more than a terminal has room for.
const SHOWN_AFTER: usize = 400;

impl Page {
    pub fn check_report(&mut self, workspace: &Workspace, report: &Report, with_notes: bool) {
        let mut shown = report.diagnostics.clone();
        shown.retain(|diagnostic| with_notes || diagnostic.severity != Severity::Note);
        let renderer = if self.is_coloured {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        let renderer = renderer.term_width(self.width);
        let by_file: Vec<&[Diagnostic]> = shown.chunk_by(|a, b| a.path == b.path).collect();
        for text in threads::map(&by_file, |in_file| {
            render_file(&renderer, workspace, in_file)
        }) {
            self.text += &text;
        }
        self.line(0, &[(BOLD, &summary(report))]);
        if shown.len() < report.diagnostics.len() {
            self.line(0, &[(DIM, "`--notes` shows the notes.")]);
        }
    }
}

pub fn summary(report: &Report) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| counted(report.count(severity), severity.name()));
    let files = counted(report.files, "file");
    let mut summary = format!("Checked {files}: {}.", counts.join(", "));
    if let Some(fixed) = report.fixed {
        summary = format!("Fixed {}. {summary}", counted(fixed, "finding"));
    }
    if let Some(earlier) = report.earlier.filter(|count| *count > 0) {
        summary += &format!(
            " Left out {} already present in the `--since` revision.",
            counted(earlier, "finding")
        );
    }
    if report.fixable() > 0 {
        summary += &format!(" {} fixable with `--fix`.", report.fixable());
    }
    summary
}

/// `diagnostics` are of one file, and there is at least one.
fn render_file(renderer: &Renderer, workspace: &Workspace, diagnostics: &[Diagnostic]) -> String {
    // The `ScopedFs` keeps a link out of the project from putting another file's text into a CI log.
    let file = diagnostics[0].path.full();
    let source = match workspace.fs_for(file).read(file) {
        Ok(text) => text.into_lf(),
        Err(_) => String::new(),
    };
    let last_line = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.span.line)
        .max();
    let lines: Vec<&str> = source.lines().take(last_line.unwrap_or(0)).collect();
    let mut text = String::new();
    for diagnostic in diagnostics {
        let index = diagnostic.span.line - 1;
        let is_shown = !is_withheld(&diagnostic.path, &lines, index)
            && !diagnostic.code.name().starts_with("mcp-");
        let line = if is_shown { lines[index] } else { "" };
        text += &annotated(renderer, diagnostic, line);
        text += "\n\n";
    }
    text
}

fn annotated(renderer: &Renderer, diagnostic: &Diagnostic, line: &str) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let span = diagnostic.span;
    let path = escape_controls(diagnostic.path.shown());
    let title = level
        .primary_title(escape_controls(&diagnostic.message))
        .id(diagnostic.code.name());
    let group = if span == Span::default() {
        title.element(Origin::path(path))
    } else if line.trim().is_empty() || span.column > LAST_SHOWN_COLUMN {
        title.element(Origin::path(path).line(span.line).char_column(span.column))
    } else {
        let start = offset_of(line, span.column);
        let line = &line[..line.floor_char_boundary(start + SHOWN_AFTER)];
        let end = if span.end_line == span.line {
            offset_of(line, span.end_column)
        } else {
            line.len()
        };
        let snippet = Snippet::source(line).line_start(span.line).path(path);
        title.element(snippet.annotation(AnnotationKind::Primary.span(start..end)))
    };
    let help = Level::HELP.message(escape_controls(&diagnostic.help));
    let concerns = Level::NOTE
        .with_name("concerns")
        .message(client_titles(diagnostic));
    renderer.render(&[group.element(concerns).element(help)])
}

pub fn client_titles(diagnostic: &Diagnostic) -> String {
    let titles = diagnostic.clients.iter().map(|client| client.title());
    Vec::from_iter(titles).join(", ")
}

fn offset_of(line: &str, column: usize) -> usize {
    match line.char_indices().nth(column - 1) {
        Some((offset, _)) => offset,
        None => line.len(),
    }
}
