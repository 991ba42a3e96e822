//! Responses as text for people and for CI systems.

pub mod ci;
mod entries;
mod findings;
mod hook_runs;
mod report;

use owo_colors::Style;

pub use entries::Listed;

use crate::diagnostic::{Diagnostic, Severity};
use crate::text::{escape_controls, one_line};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = Style::new().green();
pub const YELLOW: Style = Style::new().yellow();
pub const RED: Style = Style::new().red();

pub type Span<'a> = (Style, &'a str);

/// Text for stdout, coloured where that is wanted. Whatever is put on it has its control characters escaped.
pub struct Page {
    pub text: String,
    width: usize,
    is_coloured: bool,
}

impl Page {
    pub fn new() -> Self {
        Self {
            text: String::new(),
            is_coloured: anstream::AutoStream::choice(&std::io::stdout())
                != anstream::ColorChoice::Never,
            width: crate::sys::terminal::width().map_or(80, |columns| columns.clamp(40, 120)),
        }
    }

    pub fn line(&mut self, indent: usize, spans: &[Span]) {
        self.text += &" ".repeat(indent);
        for (style, text) in spans {
            self.text += &if self.is_coloured { *style } else { PLAIN }
                .style(escape_controls(text))
                .to_string();
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// One blank line, except at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, title: &str) {
        self.gap();
        self.line(0, &[(BOLD, title)]);
    }

    pub fn paragraph(&mut self, indent: usize, style: Style, text: &str) {
        self.hanging(&[(PLAIN, &" ".repeat(indent))], style, text);
    }

    /// `text` wrapped to the width, to the right of `lead`.
    pub fn hanging(&mut self, lead: &[Span], style: Style, text: &str) {
        let indent: usize = lead.iter().map(|(_, text)| text.chars().count()).sum();
        let options = textwrap::Options::new(self.width.saturating_sub(indent).max(20))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(&one_line(text), options).iter().enumerate() {
            let (indent, lead) = if index == 0 {
                (0, lead)
            } else {
                (indent, &[][..])
            };
            self.line(indent, &[lead, &[(style, line)]].concat());
        }
    }

    /// With its own line breaks.
    pub fn verbatim(&mut self, indent: usize, text: &str) {
        text.lines()
            .for_each(|line| self.line(indent, &[(PLAIN, &line.replace('\t', "    "))]));
    }

    pub fn markdown(&mut self, text: &str) {
        text.lines().for_each(|line| {
            self.line(
                0,
                &[(
                    if line.starts_with('#') { BOLD } else { PLAIN },
                    &line.replace('\t', "    "),
                )],
            )
        });
    }

    /// Diagnostics in brief, the worst first. `check` shows them with their source.
    pub fn problems(&mut self, diagnostics: &[Diagnostic]) {
        let mut sorted: Vec<&Diagnostic> = diagnostics.iter().collect();
        sorted.sort_by_key(|found| found.severity);
        if !sorted.is_empty() {
            self.heading("Problems");
        }
        for found in sorted {
            let style = match found.severity {
                Severity::Error => RED,
                Severity::Warning => YELLOW,
                Severity::Note => DIM,
            };
            self.hanging(
                &[
                    (PLAIN, "  "),
                    (style, &format!("{:<8}", found.severity.name())),
                ],
                PLAIN,
                &format!("{}:{}", found.path, found.position.line),
            );
            self.paragraph(10, PLAIN, &found.message);
            self.paragraph(10, DIM, &format!("fix: {}", found.help));
        }
    }
}
