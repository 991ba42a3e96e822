//! Inlining the files that a prompt links to: breadth first, so that its own links come first, and
//! each file once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Holder;
use crate::catalog::MarkdownFile;
use crate::diagnostic::{Code, Diagnostic, Position, Span};
use crate::disk::{DiskError, ScopedFs};
use crate::document::Document;
use crate::document::links::{Link, links};
use crate::path::{FilePath, is_markdown};
use crate::secrets::Secrets;
use crate::sources::{Source, claude_variables};
use crate::text::{Tag, counted};
use crate::workspace::Workspace;

const USUAL_DEPTH: usize = 5;
/// So that links to empty files cannot multiply without end.
const LEAST_COST: usize = 64;
/// Links that stay as written cost no bytes, but each costs a look at the disk.
pub const LINK_LIMIT: usize = 2000;
const REFERENCE: Tag = Tag("referenced_file");

/// What became of a prompt's links.
#[derive(Default)]
pub struct References {
    /// Each file's text in its tag.
    pub tags: Vec<String>,
    pub inlined: Vec<FilePath>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The prompt, or a file that is inlined.
struct Node {
    path: FilePath,
    real: PathBuf,
    /// What it links to gets no wider one.
    fs: ScopedFs,
    /// Without its front matter.
    text: String,
    text_start: Position,
    /// `None` for the prompt.
    origin: Option<Origin>,
}

/// The link that brings a file in.
#[derive(Clone)]
struct Origin {
    holder: usize,
    depth: usize,
    /// The prompt's own link that leads there.
    span: Span,
}

/// Why a link is not inlined.
enum NotInlined {
    Fault(Code, &'static str),
    PastLimit(Limit),
    /// A folder, a binary file, or one that the model has anyway.
    Rightly,
}

#[derive(Clone, Copy)]
enum Limit {
    Size,
    Depth,
    Links,
}

const MISSING: NotInlined = NotInlined::Fault(Code::LinkBroken, "does not exist");
const OUTSIDE: NotInlined = NotInlined::Fault(
    Code::OutsideProject,
    "is outside the project, which is not trusted",
);
const UNREADABLE: NotInlined = NotInlined::Fault(Code::FileUnreadable, "cannot be read");

/// A link that a limit has left as written.
struct Excess {
    limit: Limit,
    target: String,
    span: Span,
}

struct Inliner<'a> {
    workspace: &'a Workspace,
    prompt: &'a Source,
    secrets: Secrets<'a>,
    in_system_prompt: &'a HashSet<PathBuf>,
    /// In the order in which they were reached.
    nodes: Vec<Node>,
    /// Real files.
    seen: HashSet<PathBuf>,
    room: usize,
    excess: Vec<Excess>,
    diagnostics: Vec<Diagnostic>,
}

/// `in_system_prompt` are real files.
pub fn inline(
    workspace: &Workspace,
    prompt: &MarkdownFile,
    in_system_prompt: &HashSet<PathBuf>,
) -> References {
    let real = prompt.source.resolved.real().to_owned();
    let mut inliner = Inliner {
        workspace,
        prompt: &prompt.source,
        secrets: Secrets::of(workspace),
        in_system_prompt,
        seen: HashSet::from([real.clone()]),
        nodes: vec![Node {
            path: prompt.path().clone(),
            real,
            fs: prompt.source.root.fs.clone(),
            text: prompt.body().to_owned(),
            text_start: prompt.document.body_start(),
            origin: None,
        }],
        room: workspace.settings().budgets().references,
        excess: Vec::new(),
        diagnostics: Vec::new(),
    };
    inliner.follow_links();
    inliner.report_excess(prompt.path());
    let mut references = References {
        diagnostics: inliner.diagnostics,
        ..References::default()
    };
    for Node { path, text, .. } in inliner.nodes.into_iter().skip(1) {
        let tag = REFERENCE.wrap(&[("path", path.shown())], &text);
        references.tags.push(tag);
        references.inlined.push(path);
    }
    references
}

/// The text after the front matter, and where it starts. A header that cannot be read may be text.
fn without_header(path: &FilePath, text: String) -> (String, Position) {
    if is_markdown(path.full())
        && let Ok(document) = Document::parse(text.clone(), path, &mut Vec::new())
    {
        return (document.body().to_owned(), document.body_start());
    }
    (text, Position::default())
}

impl Inliner<'_> {
    fn follow_links(&mut self) {
        let mut links_seen = 0;
        let mut holder = 0;
        while let Some(node) = self.nodes.get(holder) {
            let above = node.origin.clone();
            let mut found = Vec::new();
            if above.is_none() || is_markdown(node.path.full()) {
                found = links(&node.text, node.text_start);
            }
            for link in found {
                let origin = Origin {
                    holder,
                    depth: above.as_ref().map_or(1, |above| above.depth + 1),
                    span: above.as_ref().map_or(link.span, |above| above.span),
                };
                links_seen += 1;
                if links_seen > LINK_LIMIT {
                    return self.leave(link, &origin, NotInlined::PastLimit(Limit::Links));
                }
                if let Err(why) = self.add(&link, &origin) {
                    self.leave(link, &origin, why);
                }
            }
            holder += 1;
        }
    }

    fn add(&mut self, link: &Link, origin: &Origin) -> Result<(), NotInlined> {
        let set_depth = self.workspace.settings().reference_depth();
        let is_too_deep = origin.depth > set_depth.unwrap_or(USUAL_DEPTH);
        if is_too_deep && set_depth.is_some() {
            return Err(NotInlined::Rightly);
        }
        let node = &self.nodes[origin.holder];
        let holder = Holder {
            path: &node.path,
            real: &node.real,
        };
        let written = claude_variables::fill(self.workspace, self.prompt, &link.target);
        let target = holder.target(self.workspace, &written).ok_or(MISSING)?;
        let fs = self.narrowed(&node.fs, &target);
        let resolved = match fs.resolve(&target) {
            Ok(resolved) => resolved,
            Err(DiskError::Outside) => return Err(OUTSIDE),
            Err(_) => return Err(MISSING),
        };
        let real = resolved.real().to_owned();
        if resolved.is_folder()
            || self.in_system_prompt.contains(&real)
            || !self.seen.insert(real.clone())
        {
            return Err(NotInlined::Rightly);
        }
        if let Some(cause) = self.secrets.why_withheld(&target, &real) {
            return Err(NotInlined::Fault(Code::LinkSecret, cause));
        }
        // A longer file is past the budget even as UTF-16 with CRLF.
        let longest = (self.workspace.settings().budgets().references as u64)
            .saturating_mul(4)
            .saturating_add(2);
        let text = match resolved.read_up_to(longest) {
            Ok(text) if text.is_binary() => return Err(NotInlined::Rightly),
            Ok(text) => text,
            Err(DiskError::NotRegular) => return Err(NotInlined::Rightly),
            Err(DiskError::TooLarge) => return Err(NotInlined::PastLimit(Limit::Size)),
            Err(_) => return Err(UNREADABLE),
        };
        if is_too_deep {
            return Err(NotInlined::PastLimit(Limit::Depth));
        }
        let path = self.workspace.path(target);
        let about_encoding = text.encoding_diagnostic(&path);
        let (text, text_start) = without_header(&path, text.into_lf());
        self.room = self
            .room
            .checked_sub(text.len().max(LEAST_COST))
            .ok_or(NotInlined::PastLimit(Limit::Size))?;
        self.diagnostics.extend(about_encoding);
        self.nodes.push(Node {
            path,
            fs: self.narrowed(&fs, &real),
            real,
            text,
            text_start,
            origin: Some(origin.clone()),
        });
        Ok(())
    }

    fn leave(&mut self, link: Link, origin: &Origin, why: NotInlined) {
        match why {
            NotInlined::Fault(code, cause) => {
                let message = format!("`{}` {cause}, and stays a link", link.target);
                let holder = &self.nodes[origin.holder].path;
                self.diagnostics
                    .push(Diagnostic::new(code, holder, message).at(link.span));
            }
            NotInlined::PastLimit(limit) => self.excess.push(Excess {
                limit,
                target: link.target,
                span: origin.span,
            }),
            NotInlined::Rightly => {}
        }
    }

    /// Once, on the prompt: the files that it links to are not at fault.
    fn report_excess(&mut self, prompt: &FilePath) {
        let Some(first) = self.excess.first() else {
            return;
        };
        let cause = match first.limit {
            Limit::Size => format!(
                "would take the references past their budget of {} bytes",
                self.workspace.settings().budgets().references
            ),
            Limit::Depth => format!("is more than {USUAL_DEPTH} references deep"),
            Limit::Links => "is the first past the limit of 2,000 links".to_owned(),
        };
        let mut message = format!("`{}` {cause}, and stays a link", first.target);
        if self.excess.len() > 1 {
            message += &format!(", like {}", counted(self.excess.len() - 1, "other file"));
        }
        self.diagnostics
            .push(Diagnostic::new(Code::LinkLimit, prompt, message).at(first.span));
    }

    /// The user's own prompt may link into a project that is not trusted, and from there on that
    /// project's `ScopedFs` holds.
    fn narrowed(&self, fs: &ScopedFs, path: &Path) -> ScopedFs {
        if fs.is_confined() {
            fs.clone()
        } else {
            self.workspace.fs_for(path)
        }
    }
}
