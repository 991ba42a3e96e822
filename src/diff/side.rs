//! All that `diff` compares, of one revision.

use std::collections::{BTreeSet, HashMap};

use super::other_clients::{self, Item};
use crate::approval::{Disk, Files, Part};
use crate::cost;
use crate::diagnostic::Severity;
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::sysprompt::Model;
use crate::text::some_of;
use crate::tools::Host;
use crate::workspace::Workspace;

pub struct Side {
    /// The project, its sub-projects and the plugins that it publishes.
    pub projects: Vec<Project>,
    pub disk: Disk,
    pub other_clients_items: Vec<Item>,
    pub tokens: usize,
}

impl Side {
    /// Paths are given as they would be in a checkout at `root`, so that both sides have the same.
    pub fn read(workspace: Workspace, root: &str) -> Self {
        let own_root = with_slashes(&workspace.root);
        let project = Project::new(workspace);
        let cost = cost::report(&project, &[], &Model::default(), Host::default());
        let mut projects = project.subtrees();
        projects.insert(0, project);
        let (mut disk, mut other_clients_items) = (Disk::default(), Vec::new());
        for project in &mut projects {
            let found = Disk::read(project, &[], &[], None);
            for part in found.parts {
                if Part::find(&disk.parts, part.key()).is_none() {
                    disk.parts.push(part.moved_to(root));
                }
            }
            disk.server_lines.extend(found.server_lines);
            other_clients_items.extend(other_clients::find(project));
        }
        for item in &mut other_clients_items {
            let files = item.files.iter();
            let moved =
                files.map(|(file, digest)| (file.replacen(&own_root, root, 1), digest.clone()));
            item.files = moved.collect();
        }
        Self {
            projects,
            disk,
            other_clients_items,
            tokens: cost.every_request.size.tokens,
        }
    }

    /// A file that has only moved brings nothing new.
    pub fn follow_renames(&mut self, renames: &HashMap<String, String>) {
        let of_parts = self.disk.parts.iter_mut().map(|part| &mut part.path);
        for path in of_parts.chain(
            self.other_clients_items
                .iter_mut()
                .map(|item| &mut item.path),
        ) {
            if let Some(new_path) = renames.get(path) {
                path.clone_from(new_path);
            }
        }
    }

    /// The files that its hooks and servers reach.
    pub fn files(&self) -> Files {
        let mut files = Files::from_iter(self.disk.parts.iter().flat_map(Part::files));
        files.extend(
            self.other_clients_items
                .iter()
                .flat_map(|item| item.files.clone()),
        );
        files
    }

    pub fn notice_of_broken_files(&self) -> Option<String> {
        let mut broken = BTreeSet::new();
        for project in &self.projects {
            let lists = [&project.hooks().diagnostics, &project.servers().diagnostics];
            let errors = lists
                .into_iter()
                .flatten()
                .filter(|own| own.severity == Severity::Error);
            broken.extend(errors.map(|error| error.path.shown()));
        }
        let names = some_of(&Vec::from_iter(broken.iter().copied()));
        (!broken.is_empty()).then(|| {
            format!("Config that fails to load counts as absent: {names}. Run `jumpseat check`.")
        })
    }
}
