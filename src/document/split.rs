//! Finding where a Markdown file's front matter and body are.

use std::ops::Range;

use super::repair::key_of;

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

pub fn split(text: &str) -> Layout {
    let (start, displaced_by, fence) = skip_preamble(text);
    let mut lines = lines_from(text, start);
    let Some((_, "---", yaml_start)) = lines
        .next()
        .map(|(start, line, end)| (start, line.trim(), end))
    else {
        return Layout::NoHeader;
    };
    let margin = &text[text[..start].rfind('\n').map_or(0, |newline| newline + 1)..start];
    let closing =
        lines.find(|(_, line, _)| line.strip_prefix(margin).unwrap_or(line).trim_end() == "---");
    let inside = &text[yaml_start..closing.map_or(text.len(), |(start, ..)| start)];
    let mut content = inside
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_key = |line: &str| key_of(line).is_some() || line.starts_with('{');
    // A leading `---` with prose after it is a horizontal rule.
    match (closing, content.next()) {
        (None, Some(first)) if is_key(first) => Layout::Unclosed,
        (None, _) => Layout::NoHeader,
        (Some(_), Some(first)) if !is_key(first) && !content.any(is_key) => Layout::NoHeader,
        (Some((yaml_end, _, body_start)), _) => {
            let body = fence.map_or(body_start..text.len(), |fence| {
                unfenced(text, body_start, fence)
            });
            Layout::Header {
                yaml: yaml_start..yaml_end,
                body,
                displaced_by,
            }
        }
    }
}

/// Skips blank lines, HTML comments and the opening of a code fence.
fn skip_preamble(text: &str) -> (usize, Option<&'static str>, Option<&str>) {
    let mut rest = text.trim_start();
    let mut displaced_by = (rest.len() < text.len()).then_some("blank space");
    while let Some((_, after)) = rest
        .strip_prefix("<!--")
        .and_then(|comment| comment.split_once("-->"))
    {
        rest = after.trim_start();
        displaced_by = Some("a comment");
    }
    let ticks = rest.len() - rest.trim_start_matches(['`', '~']).len();
    let fence = (ticks >= 3).then(|| &rest[..ticks]);
    if fence.is_some() {
        rest = rest
            .split_once('\n')
            .map_or("", |(_, after)| after)
            .trim_start();
        displaced_by = Some("a code fence");
    }
    (text.len() - rest.len(), displaced_by, fence)
}

/// The body without the closing fence, which follows either the header or the whole file.
fn unfenced(text: &str, start: usize, fence: &str) -> Range<usize> {
    match lines_from(text, start).next() {
        Some((_, line, end)) if line.trim() == fence => end..text.len(),
        _ => {
            start
                ..text
                    .trim_end()
                    .strip_suffix(fence)
                    .map_or(text.len(), |body| body.len().max(start))
        }
    }
}

/// Each line from `start`, with the offsets of its start and of the next line.
fn lines_from(text: &str, start: usize) -> impl Iterator<Item = (usize, &str, usize)> {
    text[start..]
        .split_inclusive('\n')
        .scan(start, |offset, line| {
            let start = *offset;
            *offset += line.len();
            Some((start, line, *offset))
        })
}
