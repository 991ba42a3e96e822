//! The references in Markdown: links to local files, and `#file:path`.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};

#[derive(Debug, PartialEq)]
pub struct Link {
    pub range: Range<usize>,
    /// Decoded, and without its anchor.
    pub target: String,
}

/// In the order written. URLs, images and anything in code are left out.
pub fn links(markdown: &str) -> Vec<Link> {
    let mut found = Vec::new();
    let mut opaque = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                ..
            }) => {
                let target = local_target(&dest_url).filter(|_| link_type != LinkType::Email);
                found.extend(target.map(|target| Link {
                    range: range.clone(),
                    target,
                }));
                opaque.push(range);
            }
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) | Event::Code(_) => {
                opaque.push(range)
            }
            _ => {}
        }
    }
    opaque.dedup_by(|inner, outer| inner.end <= outer.end);
    found.extend(file_mentions(markdown).filter(|link| !covers(&opaque, link.range.start)));
    found.sort_by_key(|link| link.range.start);
    found
}

pub fn fenced_code(markdown: &str) -> Vec<Range<usize>> {
    let is_fence = |event: &Event| {
        matches!(
            event,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))
        )
    };
    Parser::new(markdown)
        .into_offset_iter()
        .filter(|(event, _)| is_fence(event))
        .map(|(_, range)| range)
        .collect()
}

/// Whether one of `ranges`, which are in order and apart, holds `offset`.
pub fn covers(ranges: &[Range<usize>], offset: usize) -> bool {
    ranges
        .get(ranges.partition_point(|range| range.end <= offset))
        .is_some_and(|range| range.contains(&offset))
}

fn file_mentions(markdown: &str) -> impl Iterator<Item = Link> {
    const MARK: &str = "#file:";
    memchr::memmem::find_iter(markdown.as_bytes(), MARK).filter_map(|start| {
        let rest = &markdown[start + MARK.len()..];
        let quote = rest
            .chars()
            .next()
            .filter(|first| matches!(first, '"' | '\''));
        let (path, length) = match quote {
            Some(quote) => rest[1..]
                .split([quote, '\n'])
                .next()
                .map(|path| (path, path.len() + 2))?,
            None => {
                let word = rest.split(|c: char| c.is_whitespace() || c == '#').next()?;
                let path =
                    word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '*', '"', '\'']);
                (path, path.len())
            }
        };
        Some(Link {
            range: start..markdown.len().min(start + MARK.len() + length),
            target: local_target(path)?,
        })
    })
}

fn local_target(destination: &str) -> Option<String> {
    let path = destination.split(['#', '?']).next()?;
    let has_scheme = path
        .split('/')
        .next()
        .is_some_and(|first| first.contains(':'))
        || path.starts_with("//");
    (!path.is_empty() && !has_scheme)
        .then(|| percent_decode_str(path).decode_utf8_lossy().into_owned())
}

/// False only when `links` would find none. Far cheaper than parsing, and most files link only to URLs.
pub fn may_have_links(markdown: &str) -> bool {
    let is_local = |destination: &str| {
        !["http://", "https://", "#"]
            .iter()
            .any(|start| destination.trim_start().starts_with(start))
    };
    let starts_line = |at: usize| {
        markdown[markdown.floor_char_boundary(at.saturating_sub(1000))..at]
            .rsplit_once('[')
            .is_some_and(|(before, _)| {
                before.trim_end_matches([' ', '>']).ends_with('\n') || before.is_empty()
            })
    };
    let may_be_link = |at: usize| match markdown[at + 1..].split_at_checked(1) {
        Some(("(", destination)) => is_local(destination),
        Some((":", destination)) => is_local(destination) && starts_line(at),
        _ => false,
    };
    memchr::memchr_iter(b']', markdown.as_bytes()).any(may_be_link)
        || file_mentions(markdown).next().is_some()
}
