//! The `*** Begin Patch` format, as far as telling what it does to each file.
//!
//! It accepts more than either host does: a file that a host would change must never go unseen.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Add,
    Update,
    Delete,
    /// The destination of a move. Its source is the `Update` before it.
    MoveTo,
}

#[derive(Debug, PartialEq)]
pub struct Change {
    pub action: Action,
    pub path: String,
    pub old: String,
    pub new: String,
    /// The patch's lines, from this change's header.
    lines: Range<usize>,
}

const HEADERS: [(&str, Action); 4] = [
    ("*** Add File:", Action::Add),
    ("*** Update File:", Action::Update),
    ("*** Delete File:", Action::Delete),
    ("*** Move to:", Action::MoveTo),
];

/// As JavaScript trims, which is how the hosts do.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| (c.is_whitespace() && c != '\u{85}') || c == '\u{feff}')
}

pub fn parse(patch: &str) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    // An indented header may be a context line to one host and a header to the other, so the lines after it
    // count for both changes.
    let mut open: Vec<usize> = Vec::new();
    let mut certain: Vec<usize> = Vec::new();
    for (number, line) in patch.lines().enumerate() {
        let header = HEADERS
            .iter()
            .find_map(|(mark, action)| Some((*action, trim(trim(line).strip_prefix(mark)?))));
        let Some((action, path)) = header else {
            open.iter()
                .for_each(|&index| changes[index].take_line(number, line));
            continue;
        };
        if line.starts_with('*') {
            certain.truncate(usize::from(action == Action::MoveTo));
            certain.push(changes.len());
            open.clone_from(&certain);
        } else {
            open = certain.iter().copied().chain([changes.len()]).collect();
        }
        changes.push(Change {
            action,
            path: path.to_owned(),
            old: String::new(),
            new: String::new(),
            lines: number..number + 1,
        });
    }
    changes
}

impl Change {
    fn take_line(&mut self, number: usize, line: &str) {
        let (texts, content): (&mut [&mut String], _) = match line.split_at_checked(1) {
            Some(("+", content)) => (&mut [&mut self.new], content),
            Some(("-", content)) => (&mut [&mut self.old], content),
            Some((" ", content)) if self.action != Action::Add => {
                (&mut [&mut self.old, &mut self.new], content)
            }
            _ => return,
        };
        texts
            .iter_mut()
            .for_each(|text| text.extend([content, "\n"]));
        self.lines.end = number + 1;
    }

    /// `patch` with this change at another path and, for a new file, with other content.
    pub fn rewrite(&self, patch: &str, path: &str, content: Option<&str>) -> Option<String> {
        let (mark, _) = HEADERS.iter().find(|(_, action)| *action == self.action)?;
        if path.contains(['\n', '\r']) || (content.is_some() && self.action != Action::Add) {
            return None;
        }
        let mut lines: Vec<String> = patch.lines().map(str::to_owned).collect();
        lines[self.lines.start] = format!("{mark} {path}");
        if let Some(content) = content {
            lines.splice(
                self.lines.start + 1..self.lines.end,
                content.lines().map(|line| format!("+{line}")),
            );
        }
        Some(lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_move_is_two_changes_with_the_same_lines() {
        let changes = parse(
            "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n same\n-old\n+new\n*** End Patch",
        );
        let seen: Vec<_> = changes
            .iter()
            .map(|c| (c.action, &*c.path, &*c.old, &*c.new))
            .collect();
        assert_eq!(
            seen,
            [
                (Action::Update, "a", "same\nold\n", "same\nnew\n"),
                (Action::MoveTo, "b", "same\nold\n", "same\nnew\n")
            ]
        );
    }

    #[test]
    fn lines_after_an_indented_header_count_for_both_readings() {
        let changes = parse("*** Update File: a\n@@\n *** Add File: b\n+secret\n");
        assert_eq!(
            changes.iter().map(|c| &*c.new).collect::<Vec<_>>(),
            ["secret\n", "secret\n"]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_file_is_found(
            files in prop::collection::vec((0..3_usize, "[a-z./é]{1,8}( [a-z])?", "( |\t|\u{feff})?", "\\PC{0,12}"), 1..6),
            end in "\n|\r\n",
        ) {
            let sections: String = files.iter()
                .map(|(action, path, indent, line)| format!("{indent}{} {path} {end}+*** Add File: {line}{end}", HEADERS[*action].0))
                .collect();
            let changes = parse(&format!("*** Begin Patch{end}{sections}*** End Patch"));
            let expected: Vec<_> = files.iter().map(|(action, path, ..)| (HEADERS[*action].1, path)).collect();
            prop_assert_eq!(changes.iter().map(|change| (change.action, &change.path)).collect::<Vec<_>>(), expected);
        }

        #[test]
        fn rewritten_content_stays_content(content in "((\\*\\*\\* Delete File: x|[ +a-z-]{0,5})\n){0,4}") {
            let patch = "*** Begin Patch\n*** Add File: a\n+1\n+2\n*** Delete File: b\n*** End Patch";
            let changes = parse(&parse(patch)[0].rewrite(patch, "c", Some(&content)).unwrap());
            prop_assert_eq!(changes.iter().map(|c| (&*c.path, &*c.new)).collect::<Vec<_>>(), [("c", &*content), ("b", "")]);
        }
    }
}
