//! Finding where a Markdown file's front matter and body are.

use std::ops::Range;

use super::repair::{is_filler, key_of};

#[derive(Debug, PartialEq)]
pub enum Layout {
    NoHeader,
    /// A header starts and never ends.
    Unclosed,
    Header {
        yaml: Range<usize>,
        body: Range<usize>,
        /// What comes before the opening `---`, if anything does.
        displaced_by: Option<&'static str>,
    },
}

/// What stands before the place where a header may open.
struct Preamble<'a> {
    end: usize,
    /// Its last part, in words.
    description: Option<&'static str>,
    /// The backticks or tildes of a code fence that it opens.
    fence: Option<&'a str>,
}

struct Line<'a> {
    /// With its line break.
    text: &'a str,
    start: usize,
    end: usize,
}

pub fn split(text: &str) -> Layout {
    let preamble = preamble(text);
    let opening = line_at(text, preamble.end);
    if opening.text.trim() != "---" {
        return Layout::NoHeader;
    }
    // A leading `---` with prose after it is a horizontal rule.
    let Some(closing) = closing_line(text, &opening) else {
        return match content_lines(&text[opening.end..]).next() {
            Some(first) if looks_like_yaml(first) => Layout::Unclosed,
            _ => Layout::NoHeader,
        };
    };
    let yaml = opening.end..closing.start;
    if is_prose(&text[yaml.clone()]) {
        return Layout::NoHeader;
    }
    let body = match preamble.fence {
        Some(fence) => unfenced(text, closing.end, fence),
        None => closing.end..text.len(),
    };
    Layout::Header {
        yaml,
        body,
        displaced_by: preamble.description,
    }
}

/// Blank lines, HTML comments and the opening of a code fence, as in `<!-- x -->\n~~~yaml\n`.
fn preamble(text: &str) -> Preamble<'_> {
    let mut rest = text.trim_start();
    let mut description = None;
    if rest.len() < text.len() {
        description = Some("blank space");
    }
    while let Some(comment) = rest.strip_prefix("<!--")
        && let Some((_, after)) = comment.split_once("-->")
    {
        rest = after.trim_start();
        description = Some("a comment");
    }
    let mut fence = None;
    let fence_length = rest.len() - rest.trim_start_matches(['`', '~']).len();
    if fence_length >= 3 {
        fence = Some(&rest[..fence_length]);
        rest = rest[line_at(rest, 0).end..].trim_start();
        description = Some("a code fence");
    }
    Preamble {
        end: text.len() - rest.len(),
        description,
        fence,
    }
}

/// The next `---` that is not indented, or is indented as the opening one is.
fn closing_line<'a>(text: &'a str, opening: &Line) -> Option<Line<'a>> {
    let margin = text[..opening.start]
        .rsplit('\n')
        .next()
        .unwrap_or_default();
    let mut offset = opening.end;
    while offset < text.len() {
        let line = line_at(text, offset);
        let unindented = line.text.strip_prefix(margin).unwrap_or(line.text);
        if unindented.trim_end() == "---" {
            return Some(line);
        }
        offset = line.end;
    }
    None
}

/// An empty header is not prose.
fn is_prose(text: &str) -> bool {
    let mut has_content = false;
    for line in content_lines(text) {
        if looks_like_yaml(line) {
            return false;
        }
        has_content = true;
    }
    has_content
}

fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !is_filler(line))
}

fn looks_like_yaml(line: &str) -> bool {
    key_of(line).is_some() || line.starts_with('{')
}

/// The body without the closing fence, which follows either the header or the whole file.
fn unfenced(text: &str, start: usize, fence: &str) -> Range<usize> {
    let first = line_at(text, start);
    if first.text.trim() == fence {
        return first.end..text.len();
    }
    match text.trim_end().strip_suffix(fence) {
        Some(before_fence) => start..before_fence.len().max(start),
        None => start..text.len(),
    }
}

/// From `start` to the end of its line. Empty at the end of `text`.
fn line_at(text: &str, start: usize) -> Line<'_> {
    let end = match text[start..].find('\n') {
        Some(newline) => start + newline + 1,
        None => text.len(),
    };
    Line {
        text: &text[start..end],
        start,
        end,
    }
}
