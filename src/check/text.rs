//! Text that a reviewer cannot see, and placeholders that are never filled in.

use super::Inventory;
use super::clients::Sources;
use crate::catalog::MarkdownFile;
use crate::diagnostic::{Capped, Code, Diagnostic, Position, Span};
use crate::document::links::{code_spans, covers, fenced_code};
use crate::path::FilePath;
use crate::sources::{Format, Kind};
use crate::text::{TAG_CHARACTERS, summary};

const OVERRIDES: [char; 2] = ['\u{202d}', '\u{202e}'];
/// The only emoji with tag characters are the flags of England, Scotland and Wales.
const FLAGS: [&str; 3] = [
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];
/// `{file}` is left out, since prose has it too.
const PLACEHOLDERS: [&str; 4] = [
    "{input:",
    "{selection}",
    "{selectedText}",
    "{workspaceFolder}",
];

pub fn check(inventory: &Inventory, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    for &(kind, file) in &inventory.markdown {
        diagnostics.extend(invisible(file.path(), file.document.text()));
        if kind == Kind::Prompt && file.source.format == Format::Markdown {
            check_placeholders(file, &mut Capped::new(diagnostics));
        }
    }
    for source in sources
        .of_kind(Kind::Hook)
        .chain(sources.of_kind(Kind::Mcp))
    {
        if let Ok(text) = source.read(&mut Vec::new()) {
            diagnostics.extend(invisible(&source.path, &text.into_lf()));
        }
    }
}

/// The first in a file stands for all.
fn invisible(path: &FilePath, text: &str) -> Option<Diagnostic> {
    // In UTF-8, each of them starts in one of these ways.
    let starts: [&[u8]; 3] = [b"\xf3\xa0", b"\xe2\x80\xad", b"\xe2\x80\xae"];
    starts
        .iter()
        .find_map(|start| memchr::memmem::find(text.as_bytes(), start))?;
    let mut end_of_flag = 0;
    for (at, character) in text.char_indices() {
        if let Some(flag) = FLAGS.iter().find(|flag| text[at..].starts_with(**flag)) {
            end_of_flag = at + flag.len();
        }
        let what = if OVERRIDES.contains(&character) {
            "a direction override, which shows text in a different order from the one that the model reads"
        } else if TAG_CHARACTERS.contains(&character) && at >= end_of_flag {
            "invisible tag characters, which the model can read as text"
        } else {
            continue;
        };
        let message = format!("it has {what} (U+{:04X})", character as u32);
        return Some(
            Diagnostic::new(Code::InvisibleText, path, message).at(Position::of(text, at)),
        );
    }
    None
}

fn check_placeholders(prompt: &MarkdownFile, capped: &mut Capped) {
    let body = prompt.body();
    let mut bare = Vec::new();
    for start in PLACEHOLDERS {
        let all = body.match_indices(start);
        bare.extend(all.filter(|(at, _)| !body[..*at].trim_end_matches('{').ends_with('$')));
    }
    if bare.is_empty() {
        return;
    }
    let code = [fenced_code(body), code_spans(body)];
    for (at, start) in bare {
        let is_object = body[at + start.len()..].starts_with(' ') && start.ends_with(':');
        if !capped.is_full() && !is_object && !code.iter().any(|ranges| covers(ranges, at)) {
            let written = body[at..]
                .split_inclusive(['}', '\n'])
                .next()
                .unwrap_or(start);
            let message = format!(
                "`{}` has no `$` before it, so it is not filled in",
                summary(written, 60)
            );
            let span = Span::covering(prompt.document.body_start().after(&body[..at]), start);
            capped.push(Diagnostic::new(Code::PlaceholderInvalid, prompt.path(), message).at(span));
        }
    }
}
