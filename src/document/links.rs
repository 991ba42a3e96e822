//! What Markdown refers to: links to local files, `#file:path`, `@path` and `` !`cmd` ``.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag};

use crate::diagnostic::{Edit, Position, Span};

/// So that a text full of `@` is read in linear time.
const PATH_LIMIT: usize = 256;
const FILE_MARK: &str = "#file:";
/// Punctuation that ends the sentence around `#file:path`, and is no part of the path.
const SENTENCE_ENDS: [char; 11] = ['.', ',', ';', ':', '!', '?', ')', ']', '*', '"', '\''];

#[derive(Debug, PartialEq)]
pub struct Link {
    /// In the text that was given.
    pub bytes: Range<usize>,
    /// In the file.
    pub span: Span,
    /// Decoded, and without its anchor.
    pub target: String,
}

impl Link {
    /// Prose about links is full of stand-ins, such as `path/to/file.md` and `{name}.md`.
    pub fn is_stand_in(&self) -> bool {
        let target = &self.target;
        target.contains(['{', '<', '$', '[', '*', '%'])
            || target.contains("...")
            || target.contains("path/to")
    }

    /// Makes it lead to `target`. `None` for a link whose path is defined elsewhere in `markdown`.
    pub fn leading_to(&self, markdown: &str, target: &str) -> Option<Edit> {
        let written = &markdown[self.bytes.clone()];
        let after_mark = match written.strip_prefix(FILE_MARK) {
            Some(rest) => rest,
            None => written
                .strip_suffix(')')?
                .rsplit_once("](")
                .map(|(label, _)| &written[label.len() + "](".len()..])?,
        };
        let path = after_mark.trim_start_matches([' ', '<', '"', '\'']);
        let mut ends = path.char_indices().map(|(at, own)| at + own.len_utf8());
        let end =
            ends.find(|end| percent_decode_str(&path[..*end]).decode_utf8_lossy() == self.target)?;
        let start = written.len() - path.len();
        let bytes = start..start + end;
        let mut text = String::new();
        for character in target.chars() {
            // What the link holds as it is needs no encoding there.
            if " ()#?".contains(character) && !path[..end].contains(character) {
                text += &format!("%{:02X}", character as u32);
            } else {
                text.push(character);
            }
        }
        Some(Edit::within(
            written,
            Position {
                line: self.span.line,
                column: self.span.column,
            },
            bytes,
            text,
        ))
    }

    fn new(bytes: Range<usize>, target: String) -> Self {
        Self {
            bytes,
            span: Span::default(),
            target,
        }
    }
}

/// The links of `markdown`, which stands at `start` in its file, in the order written. URLs, images
/// and anything in code are left out.
pub fn links(markdown: &str, start: Position) -> Vec<Link> {
    let mut links = Vec::new();
    if !may_have_local_link(markdown) {
        return links;
    }
    // Where `#file:` means nothing.
    let mut opaque: Vec<Range<usize>> = Vec::new();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Link {
                link_type,
                dest_url,
                ..
            }) => {
                if link_type != LinkType::Email
                    && let Some(target) = local_target(&dest_url)
                {
                    links.push(Link::new(bytes.clone(), target));
                }
            }
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) | Event::Code(_) => {}
            _ => continue,
        }
        let is_nested = opaque.last().is_some_and(|outer| bytes.end <= outer.end);
        if !is_nested {
            opaque.push(bytes);
        }
    }
    for offset in memchr::memmem::find_iter(markdown.as_bytes(), FILE_MARK) {
        if !covers(&opaque, offset) {
            links.extend(file_mention(markdown, offset));
        }
    }
    links.sort_by_key(|link| link.bytes.start);
    set_spans(&mut links, markdown, start);
    links
}

/// Most files link only to the web, and parsing Markdown costs far more than this search.
fn may_have_local_link(markdown: &str) -> bool {
    let mut after_labels = markdown.split(']').skip(1);
    let is_local = |rest: &str| {
        let destination = rest.strip_prefix(['(', ':']).map(str::trim_start);
        destination.is_some_and(|own| {
            !["https:", "http:", "#"]
                .iter()
                .any(|start| own.starts_with(start))
        })
    };
    markdown.contains(FILE_MARK) || after_labels.any(is_local)
}

/// Each `@path` outside code, as Copilot CLI finds them: `docs/a.md` in `See (@docs/a.md).`
pub fn imports(markdown: &str, start: Position) -> Vec<Link> {
    let mut imports = Vec::new();
    for (offset, _) in markdown.match_indices('@') {
        let starts_a_word = markdown[..offset]
            .chars()
            .next_back()
            .is_none_or(|before| !before.is_alphanumeric() && !"/\\@".contains(before));
        if !starts_a_word {
            continue;
        }
        let word = markdown[offset + 1..markdown.floor_char_boundary(offset + PATH_LIMIT)]
            .split(|c: char| c.is_whitespace() || "()[]<>\"'*`“”‘’".contains(c))
            .next()
            .unwrap_or_default();
        let path = word.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        let has_suffix = path
            .rsplit('/')
            .next()
            .is_some_and(|name| name.rfind('.').is_some_and(|dot| dot > 0));
        // The home folder's other files are programs' settings, which hold tokens.
        let is_in_reach = match path.strip_prefix("~/") {
            Some(in_home) => in_home.ends_with(".md"),
            None => !path.starts_with(['~', '/']),
        };
        if has_suffix && is_in_reach && !path.contains('#') {
            imports.push(Link::new(offset..offset + 1 + path.len(), path.to_owned()));
        }
    }
    if imports.is_empty() {
        return imports;
    }
    let mut code = Vec::new();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        if matches!(
            event,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) | Event::Code(_)
        ) {
            code.push(bytes);
        }
    }
    imports.retain(|import| !covers(&code, import.bytes.start));
    set_spans(&mut imports, markdown, start);
    imports
}

fn set_spans(links: &mut [Link], markdown: &str, start: Position) {
    let mut position = start;
    let mut offset = 0;
    for link in links {
        position = position.after(&markdown[offset..link.bytes.start]);
        offset = link.bytes.start;
        link.span = Span::covering(position, &markdown[link.bytes.clone()]);
    }
}

pub fn fenced_code(markdown: &str) -> Vec<Range<usize>> {
    let mut fences = Vec::new();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event {
            fences.push(bytes);
        }
    }
    fences
}

pub fn code_spans(markdown: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        if let Event::Code(_) = event {
            spans.push(bytes);
        }
    }
    spans
}

/// The commands that Claude runs before it sends a text: `` !`cmd` ``, and a fence marked with `!`.
pub fn shell_commands(markdown: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for (offset, mark) in markdown.match_indices("!`") {
        let starts_a_word = markdown[..offset]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace);
        let rest = &markdown[offset + mark.len()..];
        let command = rest.split(['`', '\n']).next().unwrap_or_default();
        if starts_a_word && !command.is_empty() && rest[command.len()..].starts_with('`') {
            commands.push(command.to_owned());
        }
    }
    for (offset, mark) in markdown.match_indices("```!\n") {
        let first_line = markdown[offset + mark.len()..].lines().next();
        commands.extend(first_line.map(str::to_owned));
    }
    commands
}

/// Whether one of `ranges`, which are in order and apart, holds `offset`.
pub fn covers(ranges: &[Range<usize>], offset: usize) -> bool {
    let first_not_before = ranges.partition_point(|range| range.end <= offset);
    ranges
        .get(first_not_before)
        .is_some_and(|range| range.contains(&offset))
}

/// `#file:a.md` or `#file:"a b.md"`, at `offset`.
fn file_mention(markdown: &str, offset: usize) -> Option<Link> {
    let path_start = offset + FILE_MARK.len();
    let rest = &markdown[path_start..];
    let (path, length) = match rest.chars().next()? {
        quote @ ('"' | '\'') => {
            let path = rest[1..].split([quote, '\n']).next()?;
            let is_closed = rest[1 + path.len()..].starts_with(quote);
            (path, 1 + path.len() + usize::from(is_closed))
        }
        _ => {
            let word = rest.split(|c: char| c.is_whitespace() || c == '#').next()?;
            let path = word.trim_end_matches(SENTENCE_ENDS);
            (path, path.len())
        }
    };
    Some(Link::new(offset..path_start + length, local_target(path)?))
}

fn local_target(destination: &str) -> Option<String> {
    let path = destination.split(['#', '?']).next()?;
    let first_part = path.split('/').next()?;
    let is_url = first_part.contains(':') || path.starts_with("//");
    if path.is_empty() || is_url {
        return None;
    }
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
}
