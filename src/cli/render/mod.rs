//! Responses as text for people and for CI systems.

mod check;
pub mod ci;
mod cost;
pub mod diff;
mod entries;
mod hook_runs;
pub mod hook_tests;
pub mod junit;
mod log;
mod report;
pub mod sarif;

use owo_colors::Style;

pub use entries::{HookWithInput, Listed};

use crate::diagnostic::{Diagnostic, Severity};
use crate::text::{escape_controls, one_line};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = Style::new().green();
pub const YELLOW: Style = Style::new().yellow();
pub const RED: Style = Style::new().red();

pub type Styled<'a> = (Style, &'a str);

/// Text for stdout, coloured where that is wanted. Whatever is put on it has its control
/// characters escaped.
pub struct Page {
    pub text: String,
    width: usize,
    is_coloured: bool,
}

impl Page {
    pub fn new() -> Self {
        let colours = anstream::AutoStream::choice(&std::io::stdout());
        let width = crate::sys::terminal::width().unwrap_or(80);
        Self {
            text: String::new(),
            width: width.clamp(40, 120),
            is_coloured: colours != anstream::ColorChoice::Never,
        }
    }

    /// For text that goes inside another format.
    pub fn plain() -> Self {
        Self {
            text: String::new(),
            width: 120,
            is_coloured: false,
        }
    }

    /// An empty page of the same width, to try text on.
    fn blank(&self) -> Self {
        Self {
            text: String::new(),
            ..*self
        }
    }

    fn height(&self) -> usize {
        self.text.lines().count()
    }

    pub fn line(&mut self, indent: usize, spans: &[Styled]) {
        self.text += &" ".repeat(indent);
        for (style, text) in spans {
            let style = if self.is_coloured { *style } else { PLAIN };
            self.text += &style.style(escape_controls(text)).to_string();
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
    pub fn hanging(&mut self, lead: &[Styled], style: Style, text: &str) {
        let indent: usize = lead.iter().map(|(_, text)| text.chars().count()).sum();
        let options = textwrap::Options::new(self.width.saturating_sub(indent).max(20))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(&one_line(text), options).iter().enumerate() {
            if index == 0 {
                let mut spans = lead.to_vec();
                spans.push((style, line));
                self.line(0, &spans);
            } else {
                self.line(indent, &[(style, line)]);
            }
        }
    }

    /// With its own line breaks.
    pub fn verbatim(&mut self, indent: usize, text: &str) {
        for line in text.lines() {
            self.line(indent, &[(PLAIN, &expand_tabs(line))]);
        }
    }

    pub fn markdown(&mut self, text: &str) {
        for line in text.lines() {
            let style = if line.starts_with('#') { BOLD } else { PLAIN };
            self.line(0, &[(style, &expand_tabs(line))]);
        }
    }

    /// Diagnostics in brief, the worst first. `check` shows them with their source.
    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        if diagnostics.is_empty() {
            return;
        }
        self.heading("Problems");
        let mut sorted: Vec<&Diagnostic> = diagnostics.iter().collect();
        sorted.sort_by_key(|diagnostic| diagnostic.severity);
        for diagnostic in sorted {
            let style = match diagnostic.severity {
                Severity::Error => RED,
                Severity::Warning => YELLOW,
                Severity::Note => DIM,
            };
            let severity = format!("{:<8}", diagnostic.severity.name());
            let place = format!("{}:{}", diagnostic.path, diagnostic.span.line);
            self.hanging(&[(PLAIN, "  "), (style, &severity)], PLAIN, &place);
            self.paragraph(10, PLAIN, &diagnostic.message);
            self.paragraph(10, DIM, &format!("fix: {}", diagnostic.help));
        }
    }
}

fn expand_tabs(line: &str) -> String {
    line.replace('\t', "    ")
}
