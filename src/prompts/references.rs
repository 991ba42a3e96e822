//! Inlining the files that a prompt links to.

use std::cmp::Ordering;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::links::links;
use crate::document::{Document, ReadError, read_start};
use crate::text::Tag;
use crate::workspace::{Workspace, normalize};

const DEPTH_LIMIT: usize = 5;
const SIZE_LIMIT: usize = 100_000;
/// So that links to empty files cannot multiply without end.
const LEAST_COST: usize = 64;
/// Links that stay as written cost no bytes, but each costs a look at the disk.
pub const LINK_LIMIT: usize = 2000;
/// A longer file is past `SIZE_LIMIT` even as UTF-16 with CRLF.
const LONGEST_READ: u64 = 4 * SIZE_LIMIT as u64 + 2;
const REFERENCE: Tag = Tag("referenced_file");

pub struct Inliner<'a> {
    workspace: &'a Workspace,
    /// The files being inlined, from the prompt down, with their links resolved.
    chain: Vec<PathBuf>,
    spent: usize,
    links_seen: usize,
    pub inlined: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A file that holds links.
pub struct Holder<'a> {
    file: &'a Path,
    real: &'a Path,
}

impl<'a> Holder<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self {
            file: &document.file,
            real: &document.real,
        }
    }

    /// The file that a link names: `Ok` if it exists. As on GitHub, a leading `/` can mean the project root.
    pub fn target(&self, workspace: &Workspace, link: &str) -> Result<PathBuf, PathBuf> {
        let rooted = link
            .strip_prefix("${workspaceFolder}")
            .unwrap_or(link)
            .strip_prefix('/');
        let beside = |file: &Path| normalize(&file.parent().unwrap_or(file).join(link));
        // A file that is a symlink has links that were written for where it really is.
        let really_beside = (self.real != self.file).then(|| beside(self.real));
        let candidates = [
            rooted.map(|path| normalize(&workspace.root.join(path))),
            Some(beside(self.file)),
            really_beside,
        ];
        candidates
            .into_iter()
            .flatten()
            .find(|file| file.exists())
            .ok_or_else(|| beside(self.file))
    }
}

impl<'a> Inliner<'a> {
    pub fn new(workspace: &'a Workspace, prompt: &Document) -> Self {
        Self {
            workspace,
            chain: vec![prompt.real.clone()],
            spent: 0,
            links_seen: 0,
            inlined: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    /// Each link of `text` that can be inlined, with its tag. `text` starts at `start` in the file `holder`.
    pub fn tags(
        &mut self,
        text: &str,
        holder: &Holder,
        start: Position,
    ) -> Vec<(Range<usize>, String)> {
        let (mut tags, mut position, mut offset) = (Vec::new(), start, 0);
        for link in links(text) {
            (position, offset) = (
                position.after(&text[offset..link.range.start]),
                link.range.start,
            );
            self.links_seen += 1;
            let inlined = match self.links_seen.cmp(&(LINK_LIMIT + 1)) {
                Ordering::Less => self.inline(
                    &holder
                        .target(self.workspace, &link.target)
                        .unwrap_or_else(|missing| missing),
                    holder.file,
                ),
                Ordering::Equal => Err((
                    Code::LinkLimit,
                    "is the first past the limit of 2,000 links",
                )),
                Ordering::Greater => break,
            };
            match inlined {
                Ok(tag) => tags.extend(tag.map(|tag| (link.range, tag))),
                Err((code, why)) => {
                    let message = format!("`{}` {why}, and stays a link", link.target);
                    self.diagnostics.push(
                        Diagnostic::new(code, &self.workspace.show(holder.file), message)
                            .at(position),
                    );
                }
            }
        }
        tags
    }

    /// `None` for what is rightly left as a link: a cycle, a folder or a binary file.
    fn inline(
        &mut self,
        file: &Path,
        holder: &Path,
    ) -> Result<Option<String>, (Code, &'static str)> {
        let real = fs::canonicalize(file).map_err(|_| (Code::LinkBroken, "does not exist"))?;
        let is_users_own = !holder.starts_with(&self.workspace.root)
            || holder.starts_with(&self.workspace.env.copilot_home);
        if !is_users_own && !self.workspace.may_reach(&real) {
            return Err((
                Code::OutsideProject,
                "is outside the project, which is not trusted",
            ));
        }
        if self.chain.contains(&real) {
            return Ok(None);
        }
        let too_large = (Code::LinkLimit, "would take the references past 100 KB");
        let text = match read_start(&real, LONGEST_READ) {
            Ok(text) if !text.content.contains('\0') => text.content,
            Ok(_) | Err(ReadError::NotRegular) => return Ok(None),
            Err(ReadError::TooLarge) => return Err(too_large),
            Err(ReadError::Io(_)) => return Err((Code::FileUnreadable, "cannot be read")),
        };
        if self.chain.len() > DEPTH_LIMIT {
            return Err((Code::LinkLimit, "is more than 5 references deep"));
        }
        self.spent = Some(self.spent + text.len().max(LEAST_COST))
            .filter(|total| *total <= SIZE_LIMIT)
            .ok_or(too_large)?;
        let path = self.workspace.show(file);
        if !self.inlined.contains(&path) {
            self.inlined.push(path.clone());
        }
        self.chain.push(real.clone());
        let is_markdown = file
            .extension()
            .is_some_and(|extension| extension == "md" || extension == "markdown");
        let nested = if is_markdown {
            self.tags(&text, &Holder { file, real: &real }, Position::default())
        } else {
            Vec::new()
        };
        self.chain.pop();
        Ok(Some(REFERENCE.wrap_defused(
            &[("path", &path)],
            &splice(&text, nested, |plain| REFERENCE.defuse(plain)),
        )))
    }
}

/// Replaces each range in one pass, so that no replacement is looked at again. `keep` gives the text between them.
pub fn splice(
    text: &str,
    mut edits: Vec<(Range<usize>, String)>,
    keep: impl Fn(&str) -> String,
) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut spliced, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            spliced += &keep(&text[done..range.start]);
            spliced += &replacement;
            done = range.end;
        }
    }
    spliced + &keep(&text[done..])
}
