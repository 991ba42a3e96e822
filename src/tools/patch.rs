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

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub action: Action,
    pub path: String,
    pub old: String,
    pub new: String,
    /// The patch's lines, from this change's header.
    lines: Range<usize>,
}

impl Action {
    const ALL: [Self; 4] = [Self::Add, Self::Update, Self::Delete, Self::MoveTo];

    /// How its header starts.
    fn mark(self) -> &'static str {
        match self {
            Self::Add => "*** Add File:",
            Self::Update => "*** Update File:",
            Self::Delete => "*** Delete File:",
            Self::MoveTo => "*** Move to:",
        }
    }
}

/// As JavaScript trims, which is how the hosts do.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| (c.is_whitespace() && c != '\u{85}') || c == '\u{feff}')
}

/// This gives an `Update` of `a.txt` and a `MoveTo` of `b.txt`, both with the last two lines:
///
/// ```text
/// *** Update File: a.txt
/// *** Move to: b.txt
/// -old
/// +new
/// ```
pub fn parse(patch: &str) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    // The indexes of the changes that take the next line: one file, or both ends of a move.
    let mut open: Vec<usize> = Vec::new();
    // An indented header may be a context line to one host and a header to the other, so the lines
    // after it count for its change as well as for the open ones.
    let mut indented: Option<usize> = None;
    for (number, line) in patch.lines().enumerate() {
        let Some(change) = Change::from_header(number, line) else {
            for &index in open.iter().chain(&indented) {
                changes[index].take_line(number, line);
            }
            continue;
        };
        if line.starts_with('*') {
            if change.action == Action::MoveTo {
                // The source of the move stays open.
                open.truncate(1);
            } else {
                open.clear();
            }
            open.push(changes.len());
            indented = None;
        } else {
            indented = Some(changes.len());
        }
        changes.push(change);
    }
    changes
}

impl Change {
    fn from_header(number: usize, line: &str) -> Option<Self> {
        let line = trim(line);
        for action in Action::ALL {
            if let Some(path) = line.strip_prefix(action.mark()) {
                return Some(Self {
                    action,
                    path: trim(path).to_owned(),
                    old: String::new(),
                    new: String::new(),
                    lines: number..number + 1,
                });
            }
        }
        None
    }

    fn take_line(&mut self, number: usize, line: &str) {
        match line.split_at_checked(1) {
            Some(("+", content)) => push_line(&mut self.new, content),
            Some(("-", content)) => push_line(&mut self.old, content),
            Some((" ", content)) if self.action != Action::Add => {
                push_line(&mut self.old, content);
                push_line(&mut self.new, content);
            }
            _ => return,
        }
        self.lines.end = number + 1;
    }

    /// `patch` with this change at another path and, for a new file, with other content.
    pub fn rewrite(&self, patch: &str, path: &str, content: Option<&str>) -> Option<String> {
        if path.contains(['\n', '\r']) || (content.is_some() && self.action != Action::Add) {
            return None;
        }
        let own = self.lines_in(patch)?;
        let mut lines: Vec<String> = patch.lines().map(str::to_owned).collect();
        lines[own.start] = format!("{} {path}", self.action.mark());
        if let Some(content) = content {
            let added = content.lines().map(|line| format!("+{line}"));
            lines.splice(own.start + 1..own.end, added);
        }
        Some(lines.join("\n"))
    }

    /// Its lines in the patch as that is now. Changes share the lines after an indented header, so
    /// rewriting a later change can move the end of this one.
    fn lines_in(&self, patch: &str) -> Option<Range<usize>> {
        let same = parse(patch).into_iter().find(|change| {
            change.lines.start == self.lines.start
                && change.action == self.action
                && change.path == self.path
        })?;
        Some(same.lines)
    }
}

fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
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

    #[test]
    fn changes_that_share_lines_can_both_be_rewritten() {
        let patch = "*** Add File: a\n *** Add File: b\n+1\n+2\n+3\n*** Delete File: c";
        let changes = parse(patch);
        let patch = changes[1].rewrite(patch, "b", Some("B")).unwrap();
        assert_eq!(
            changes[0].rewrite(&patch, "a", Some("A")).unwrap(),
            "*** Add File: a\n+A\n*** Add File: b\n+B\n*** Delete File: c"
        );
    }

    #[test]
    fn a_change_that_is_no_longer_in_the_patch_is_not_rewritten() {
        let changes = parse("*** Delete File: a\n*** Delete File: b");
        assert_eq!(changes[1].rewrite("*** Delete File: a", "c", None), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_file_is_found(
            files in prop::collection::vec((0..3_usize, "[a-z./é]{1,8}( [a-z])?", "( |\t|\u{feff})?", "\\PC{0,12}"), 1..6),
            end in "\n|\r\n",
        ) {
            let sections: String = files.iter()
                .map(|(action, path, indent, line)| format!("{indent}{} {path} {end}+*** Add File: {line}{end}", Action::ALL[*action].mark()))
                .collect();
            let changes = parse(&format!("*** Begin Patch{end}{sections}*** End Patch"));
            let expected: Vec<_> = files.iter().map(|(action, path, ..)| (Action::ALL[*action], path)).collect();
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
