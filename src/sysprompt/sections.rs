//! The sections of the text that OpenCode puts into its system prompt. Neither host names them, so
//! each is known by its first words.

use super::markers::BOUNDARY_MARKER;
use crate::size::Item;
use crate::workspace::Workspace;

const FILE_START: &str = "Instructions from: ";
const SKILLS_END: &str = "</available_skills>";
const WORKTREE_ADVICE: &str = "When you create a worktree outside the current working directory and \
                               intend to use it as your primary working directory, consider using `execute`";

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Base,
    Environment,
    /// An AGENTS.md, or a file in `instructions` of OpenCode's config.
    File,
    Skills,
    /// OpenCode 2's list of the tools that only a script of `execute` can call.
    CodeMode,
    McpNotes,
    Other,
}

const FIRST_WORDS: [(&str, Topic); 9] = [
    (BOUNDARY_MARKER.trim_ascii_start(), Topic::Environment),
    ("# Your Model", Topic::Environment),
    ("Today's date: ", Topic::Environment),
    ("Here is some useful information about", Topic::Environment),
    (FILE_START, Topic::File),
    ("Skills provide specialized instructions", Topic::Skills),
    ("# Code Mode\n\nThe tools listed below", Topic::CodeMode),
    (WORKTREE_ADVICE, Topic::CodeMode),
    ("<mcp_instructions>", Topic::McpNotes),
];

struct Section<'a> {
    topic: Topic,
    text: &'a str,
}

/// `first` is the topic of the text before any known line.
fn sections(text: &str, first: Topic) -> Vec<Section<'_>> {
    let mut starts = vec![(0, first)];
    let mut at = 0;
    let mut has_list = false;
    for line in text.split_inclusive('\n') {
        let mut known = FIRST_WORDS.iter();
        if let Some((_, topic)) = known.find(|(start, _)| text[at..].starts_with(start)) {
            starts.push((at, *topic));
            has_list = false;
        }
        at += line.len();
        has_list |= line.starts_with("- ");
        // These two can be left out, so they must not take along the unknown text that follows.
        let has_ended = match starts.last() {
            Some((_, Topic::Skills)) => line.starts_with(SKILLS_END),
            Some((_, Topic::CodeMode)) if line.starts_with(WORKTREE_ADVICE) => true,
            Some((_, Topic::CodeMode)) => has_list && line.trim().is_empty(),
            _ => false,
        };
        if has_ended {
            starts.push((at, Topic::Other));
        }
    }
    let ends = starts.iter().skip(1).map(|(end, _)| *end);
    let mut sections = Vec::new();
    for (&(start, topic), end) in starts.iter().zip(ends.chain([text.len()])) {
        let text = &text[start..end];
        sections.push(Section { topic, text });
    }
    sections
}

pub fn without(text: &str, topic: Topic) -> String {
    let mut kept = String::new();
    for section in sections(text, Topic::Other) {
        // A project's own text may have such a line, and no list after it.
        let is_hosts = match section.topic {
            Topic::Skills => section.text.contains(SKILLS_END),
            _ => section.text.contains("`execute`"),
        };
        if section.topic != topic || !is_hosts {
            kept += section.text;
        }
    }
    kept
}

pub fn sizes(workspace: &Workspace, text: &str, first: Topic) -> Vec<Item> {
    let mut items = Vec::new();
    for Section { topic, text } in sections(text, first) {
        let name = match topic {
            Topic::Base => "OpenCode's base prompt",
            Topic::Environment => "the environment",
            Topic::Skills => "OpenCode's list of skills",
            Topic::CodeMode => "the tools inside `execute`",
            Topic::McpNotes => "the notes of MCP servers",
            Topic::Other if text.trim().is_empty() => continue,
            Topic::Other => "other text in the system prompt",
            Topic::File => {
                let first_line = text.lines().next().unwrap_or_default();
                let path = first_line.trim_start_matches(FILE_START);
                items.push(Item::of_text(workspace.path(path), text));
                continue;
            }
        };
        items.push(Item::of_text(name, text));
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_a_list_out_keeps_the_text_around_it() {
        let code = "# Code Mode\n\nThe tools listed below need `execute`.\n\n- db (1 tool)\n  - tools.db.q()\n\n";
        let skills =
            "Skills provide specialized instructions.\n<available_skills>\n</available_skills>\n";
        let own = "Instructions from: /AGENTS.md\n# Code Mode\nNever `execute`.\n# Code Modern\n\
                   Skills provide specialized instructions, we say.\n";
        let text = format!("{code}Unknown.\n{skills}Added.\n{own}");
        let kept = without(&without(&text, Topic::Skills), Topic::CodeMode);
        assert_eq!(kept, format!("Unknown.\nAdded.\n{own}"));
    }
}
