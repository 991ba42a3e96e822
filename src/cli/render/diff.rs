//! What `diff` found, as text and as Markdown.

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::diff::{ChangeType, Difference, Kind, Report};
use crate::text::{counted, one_line};

impl Page {
    pub fn diff_report(&mut self, report: &Report) {
        for changes in report.changes.chunk_by(|a, b| a.kind == b.kind) {
            self.heading(title(changes[0].kind));
            for change in changes {
                let style = match change.change {
                    ChangeType::Added => GREEN,
                    ChangeType::Changed | ChangeType::Widened => YELLOW,
                    ChangeType::Removed => RED,
                };
                let verb = format!("{:<9}", verb(change));
                self.line(2, &[(style, &verb), (PLAIN, &change.path)]);
                if !change.text.is_empty() {
                    self.line(11, &[(PLAIN, &change.text)]);
                }
                match &change.earlier {
                    Some(same) if *same == change.text => self.line(11, &[(DIM, HIDDEN_CHANGE)]),
                    Some(earlier) => self.line(11, &[(DIM, &format!("was {earlier}"))]),
                    None => {}
                }
            }
        }
        self.gap();
        self.line(0, &[(BOLD, &verdict(report))]);
        self.line(0, &[(PLAIN, &tokens(report))]);
        for notice in &report.notices {
            self.paragraph(0, YELLOW, notice);
        }
    }
}

const HIDDEN_CHANGE: &str = "a value that is not shown has changed";

pub fn markdown(report: &Report) -> String {
    let mut lines = vec![
        format!("### AI config since {}", code(&report.revision)),
        format!("\n**{}** {}", verdict(report), tokens(report)),
    ];
    for changes in report.changes.chunk_by(|a, b| a.kind == b.kind) {
        lines.push(format!("\n#### {}\n", title(changes[0].kind)));
        for change in changes {
            let mut line = format!("- {} {}", verb(change), code(&change.path));
            if !change.text.is_empty() {
                line += &format!(": {}", code(&change.text));
            }
            match &change.earlier {
                Some(same) if *same == change.text => line += &format!(" ({HIDDEN_CHANGE})"),
                Some(earlier) => line += &format!(" (was {})", code(earlier)),
                None => {}
            }
            lines.push(line);
        }
    }
    lines.extend(
        report
            .notices
            .iter()
            .map(|notice| format!("\n{}", code(notice))),
    );
    lines.join("\n")
}

/// A code span, in which a file's text cannot become a link, an image or HTML.
fn code(text: &str) -> String {
    let text = one_line(text);
    let longest_run = text
        .split(|own| own != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    if longest_run == 0 {
        return format!("`{text}`");
    }
    let fence = "`".repeat(longest_run + 1);
    format!("{fence} {text} {fence}")
}

fn title(kind: Kind) -> &'static str {
    match kind {
        Kind::Hook => "Hooks",
        Kind::Script => "Files that hooks and servers use",
        Kind::Server => "MCP servers",
        Kind::Plugin => "Plugins",
        Kind::Agent => "Agents",
        Kind::Rule => "Permission rules",
        Kind::Setting => "Settings",
    }
}

fn verb(change: &Difference) -> &'static str {
    match change.change {
        ChangeType::Added => "added",
        ChangeType::Changed => "changed",
        ChangeType::Removed => "removed",
        ChangeType::Widened => "widened",
    }
}

fn verdict(report: &Report) -> String {
    match report.changes.iter().filter(|change| change.runs).count() {
        0 => "Nothing new would run.".to_owned(),
        count => format!("{} would run something new.", counted(count, "change")),
    }
}

fn tokens(report: &Report) -> String {
    let (before, after) = (report.tokens.before, report.tokens.after);
    let change = match after as i64 - before as i64 {
        0 => "as before".to_owned(),
        change => format!("{change:+}"),
    };
    format!("The config adds about {after} tokens to every request ({change}).")
}
