//! The files that an `@path` in an instruction names. Each becomes an instruction of its own, just
//! after the one that names it, so budgets and repeats treat it as any other.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Instruction, Tie};
use crate::catalog::{Catalog, Entry, Item, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::DiskError;
use crate::document::links::{Link, imports};
use crate::path::normalize;
use crate::secrets::Secrets;
use crate::sources::{Format, Source, by_setting, is_git_ignored};
use crate::workspace::{Scope, Workspace};

const DEPTH_LIMIT: usize = 8;
/// Of all the `@path`s that are looked for.
const IMPORT_LIMIT: usize = 200;

struct Importer<'a> {
    workspace: &'a Workspace,
    secrets: Secrets<'a>,
    entries: Vec<Entry<Instruction>>,
    /// The real files that apply everywhere, or in the sub-project beside each.
    seen: HashSet<(PathBuf, Option<String>)>,
    looked_for: usize,
    diagnostics: &'a mut Vec<Diagnostic>,
}

pub fn add(workspace: &Workspace, catalog: &mut Catalog<Instruction>) {
    let mut importer = Importer {
        workspace,
        secrets: Secrets::of(workspace),
        entries: Vec::with_capacity(catalog.entries.len()),
        seen: HashSet::new(),
        looked_for: 0,
        diagnostics: &mut catalog.diagnostics,
    };
    for instruction in catalog.entries.iter().filter_map(Entry::active) {
        let source = &instruction.file.source;
        // A file that imports AGENTS.md needs its text when OpenCode's copy is dropped.
        if source.format.has_imports() && source.format != Format::AgentsMd {
            importer.seen.insert((
                source.resolved.real().to_owned(),
                instruction.only_in.clone(),
            ));
        }
    }
    for entry in std::mem::take(&mut catalog.entries) {
        importer.add_with_imports(entry, 0);
    }
    catalog.entries = importer.entries;
}

impl Importer<'_> {
    fn add_with_imports(&mut self, entry: Entry<Instruction>, depth: usize) {
        let mut imported = Vec::new();
        if let Some(holder) = entry
            .active()
            .filter(|holder| holder.file.source.format.has_imports())
        {
            for link in imports(holder.file.body(), holder.file.document.body_start()) {
                self.looked_for += 1;
                if self.looked_for == IMPORT_LIMIT + 1 {
                    self.report(
                        holder,
                        &link,
                        Code::LinkLimit,
                        "is the first past the limit of 200 imports",
                    );
                }
                if self.looked_for > IMPORT_LIMIT {
                    break;
                }
                imported.extend(self.import(holder, &link, depth));
            }
        }
        self.entries.push(entry);
        for entry in imported {
            self.add_with_imports(entry, depth + 1);
        }
    }

    fn import(
        &mut self,
        holder: &Instruction,
        link: &Link,
        depth: usize,
    ) -> Option<Entry<Instruction>> {
        let importer = &holder.file.source;
        let is_in_home = link.target.starts_with("~/");
        if is_in_home && !self.workspace.reads_user_files() {
            return None;
        }
        let written = self.workspace.env.with_home(&link.target);
        let path = self
            .workspace
            .path(normalize(&importer.path.folder().join(written)));
        let fs = if importer.root.fs.is_confined() {
            importer.root.fs.clone()
        } else {
            self.workspace.fs_for(path.full())
        };
        let resolved = match fs.resolve(path.full()) {
            Ok(resolved) if resolved.is_folder() => return None,
            Ok(resolved) => resolved,
            Err(DiskError::Outside) => {
                self.report(
                    holder,
                    link,
                    Code::OutsideProject,
                    "is outside the project, which is not trusted",
                );
                return None;
            }
            // Any other word with a dot is more likely a decorator or a package.
            Err(_) => {
                // A project's file may name a personal one, which not everyone has.
                let is_optional = is_in_home && importer.root.scope == Scope::Project;
                if link.target.ends_with(".md")
                    && !is_optional
                    && !link.is_stand_in()
                    && !is_git_ignored(self.workspace, path.full())
                {
                    self.report(holder, link, Code::LinkBroken, "does not exist");
                }
                return None;
            }
        };
        if let Some(cause) = self.secrets.why_withheld(path.full(), resolved.real()) {
            self.report(holder, link, Code::LinkSecret, cause);
            return None;
        }
        if !self
            .seen
            .insert((resolved.real().to_owned(), holder.only_in.clone()))
        {
            return None;
        }
        if depth >= DEPTH_LIMIT {
            self.report(holder, link, Code::LinkLimit, "is more than 8 imports deep");
            return None;
        }
        let source = Source {
            name: path.file_name().to_owned(),
            path,
            format: Format::Imported,
            root: importer.root.clone(),
            resolved,
        };
        if let Some(reason) = by_setting(self.workspace, &source.path, source.root.scope) {
            return Some(Entry::left_out(&source, Status::Skipped, reason));
        }
        match Instruction::load(&source, self.workspace, self.diagnostics) {
            Ok(mut entries) => {
                let mut entry = entries.pop()?;
                entry.reason = Some(format!("{} imports it", importer.path));
                if importer.format == Format::AgentsMd || holder.tie == Tie::Imported {
                    entry.item.as_mut()?.tie = Tie::Imported;
                }
                Some(entry)
            }
            Err(diagnostic) => {
                self.report(
                    holder,
                    link,
                    Code::LinkBroken,
                    &format!("cannot be used: {}", diagnostic.message),
                );
                None
            }
        }
    }

    fn report(&mut self, holder: &Instruction, link: &Link, code: Code, cause: &str) {
        let message = format!("`@{}` {cause}, so it is not imported", link.target);
        self.diagnostics
            .push(Diagnostic::new(code, holder.file.path(), message).at(link.span));
    }
}
