//! Inlining the files that a prompt links to.

use std::path::{Path, PathBuf};

use super::splice::{Replacement, splice};
use crate::catalog::MarkdownFile;
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::disk::{DiskError, Door};
use crate::document::links::{Link, links};
use crate::path::{FilePath, normalize};
use crate::text::Tag;
use crate::workspace::Workspace;

const DEPTH_LIMIT: usize = 5;
const SIZE_LIMIT: usize = 100_000;
/// So that links to empty files cannot multiply without end.
const LEAST_COST: usize = 64;
/// Links that stay as written cost no bytes, but each costs a look at the disk.
pub const LINK_LIMIT: usize = 2000;
/// A longer file is past `SIZE_LIMIT` even as UTF-16 with CRLF.
const LONGEST_READ: u64 = 4 * SIZE_LIMIT as u64 + 2;
const REFERENCE: Tag = Tag("referenced_file");

/// A file that holds links.
pub struct Holder<'a> {
    path: &'a FilePath,
    real: &'a Path,
    /// The door that it came through. What it links to gets no wider one.
    door: &'a Door,
}

impl<'a> Holder<'a> {
    pub fn of(file: &'a MarkdownFile) -> Self {
        Self {
            path: file.path(),
            real: file.source.resolved.real(),
            door: &file.source.root.door,
        }
    }

    /// The file that a link names, if that exists.
    pub fn target(&self, workspace: &Workspace, link: &str) -> Option<PathBuf> {
        let mut candidates = Vec::new();
        // As on GitHub, a leading `/` can mean the project root.
        let without_variable = link.strip_prefix("${workspaceFolder}").unwrap_or(link);
        if let Some(from_root) = without_variable.strip_prefix('/') {
            candidates.push(normalize(&workspace.root.join(from_root)));
        }
        candidates.push(beside(self.path.full(), link));
        // A file that is a symlink has links that were written for where it really is.
        if self.real != self.path.full() {
            candidates.push(beside(self.real, link));
        }
        candidates.into_iter().find(|file| file.exists())
    }

    /// Where a link that leads nowhere points.
    pub fn missing_target(&self, link: &str) -> PathBuf {
        beside(self.path.full(), link)
    }
}

fn beside(file: &Path, link: &str) -> PathBuf {
    normalize(&file.parent().unwrap_or(file).join(link))
}

/// Why a link is not inlined.
struct NotInlined {
    code: Code,
    cause: &'static str,
}

const MISSING: NotInlined = NotInlined {
    code: Code::LinkBroken,
    cause: "does not exist",
};
const OUTSIDE: NotInlined = NotInlined {
    code: Code::OutsideProject,
    cause: "is outside the project, which is not trusted",
};
const UNREADABLE: NotInlined = NotInlined {
    code: Code::FileUnreadable,
    cause: "cannot be read",
};
const TOO_LARGE: NotInlined = NotInlined {
    code: Code::LinkLimit,
    cause: "would take the references past 100 KB",
};
const TOO_DEEP: NotInlined = NotInlined {
    code: Code::LinkLimit,
    cause: "is more than 5 references deep",
};
const TOO_MANY: NotInlined = NotInlined {
    code: Code::LinkLimit,
    cause: "is the first past the limit of 2,000 links",
};

pub struct Inliner<'a> {
    workspace: &'a Workspace,
    /// The real files that are being inlined, from the prompt down.
    chain: Vec<PathBuf>,
    spent: usize,
    links_seen: usize,
    pub inlined: Vec<FilePath>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Inliner<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            chain: Vec::new(),
            spent: 0,
            links_seen: 0,
            inlined: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    /// Each link in a prompt's body that can be inlined, with the tag that takes its place.
    pub fn inline_links_of(&mut self, prompt: &MarkdownFile) -> Vec<Replacement> {
        let start = prompt.document.body_start();
        self.replacements(prompt.body(), start, &Holder::of(prompt))
    }

    fn replacements(&mut self, text: &str, start: Position, holder: &Holder) -> Vec<Replacement> {
        let mut replacements = Vec::new();
        self.chain.push(holder.real.to_owned());
        for link in links(text, start) {
            self.links_seen += 1;
            if self.links_seen > LINK_LIMIT {
                if self.links_seen == LINK_LIMIT + 1 {
                    self.report(holder, &link, &TOO_MANY);
                }
                break;
            }
            match self.tag_for(&link, holder) {
                Ok(Some(text)) => replacements.push(Replacement {
                    bytes: link.bytes,
                    text,
                }),
                Ok(None) => {}
                Err(not_inlined) => self.report(holder, &link, &not_inlined),
            }
        }
        self.chain.pop();
        replacements
    }

    fn report(&mut self, holder: &Holder, link: &Link, not_inlined: &NotInlined) {
        let message = format!("`{}` {}, and stays a link", link.target, not_inlined.cause);
        let diagnostic = Diagnostic::new(not_inlined.code, holder.path, message);
        self.diagnostics.push(diagnostic.at(link.span));
    }

    /// `None` for what is rightly left as a link: a cycle, a folder or a binary file.
    fn tag_for(&mut self, link: &Link, holder: &Holder) -> Result<Option<String>, NotInlined> {
        let target = holder.target(self.workspace, &link.target).ok_or(MISSING)?;
        let door = self.narrowed(holder.door, &target);
        let resolved = match door.resolve(&target) {
            Ok(resolved) if self.chain.iter().any(|real| real == resolved.real()) => {
                return Ok(None);
            }
            Ok(resolved) => resolved,
            Err(DiskError::Outside) => return Err(OUTSIDE),
            Err(_) => return Err(MISSING),
        };
        let text = match resolved.read_up_to(LONGEST_READ) {
            Ok(text) if text.is_binary() => return Ok(None),
            Ok(text) => text,
            Err(DiskError::NotRegular) => return Ok(None),
            Err(DiskError::TooLarge) => return Err(TOO_LARGE),
            Err(_) => return Err(UNREADABLE),
        };
        if self.chain.len() > DEPTH_LIMIT {
            return Err(TOO_DEEP);
        }
        let path = self.workspace.path(target);
        let about_encoding = text.encoding_diagnostic(&path);
        let text = text.into_lf();
        let cost = text.len().max(LEAST_COST);
        if self.spent + cost > SIZE_LIMIT {
            return Err(TOO_LARGE);
        }
        self.spent += cost;
        if !self.inlined.contains(&path) {
            self.inlined.push(path.clone());
            self.diagnostics.extend(about_encoding);
        }

        let mut nested = Vec::new();
        if path.shown().ends_with(".md") || path.shown().ends_with(".markdown") {
            let holder = Holder {
                path: &path,
                real: resolved.real(),
                door: &self.narrowed(&door, resolved.real()),
            };
            nested = self.replacements(&text, Position::default(), &holder);
        }
        let body = splice(&text, nested, |plain| REFERENCE.defuse(plain));
        Ok(Some(
            REFERENCE.wrap_defused(&[("path", path.shown())], &body),
        ))
    }

    /// The user's own prompt may link into a project that is not trusted, and from there on that
    /// project's door holds.
    fn narrowed(&self, door: &Door, path: &Path) -> Door {
        if door.is_confined() {
            door.clone()
        } else {
            self.workspace.door_for(path)
        }
    }
}
